"""A monster as passages of Markdown, between which a page may break."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from statblock.exporters.markdown_writing.text import escaped, inline, paragraphs, table
from statblock.exporters.portable import Portable, PortableEntry, lost_pictures
from statblock.wording.block import Block, Line


class Dialect(Struct, frozen=True):
    statistic: str = "- **{label}** {value}"
    gap: str = "\n\n"
    """Between entries."""


def passages(monster: Portable, dialect: Dialect) -> list[str]:
    """The statistics, then each entry. A heading stays with what follows it."""
    written = [_statistics(monster.block, dialect)]
    for section in monster.sections:
        texts = ["\n\n".join(paragraphs(section.introduction)), *map(_entry, section.entries)]
        texts = list(filter(None, texts))
        if texts and section.heading:
            texts[0] = f"### {escaped(section.heading)}\n\n{texts[0]}"
        elif texts:
            written[-1] += "\n\n___"
        written += texts
    credits = {"Tags": ", ".join(monster.monster.tags), "Source": monster.block.source}
    if lines := [f"*{label}:* {escaped(words)}" for label, words in credits.items() if words]:
        written[-1] = dialect.gap.join((written[-1], *lines))
    return written


def joined(texts: Sequence[str], dialect: Dialect) -> str:
    written = texts[0]
    for text in texts[1:]:
        has_own_space = text.startswith("#") or written.endswith("___")
        written += ("\n\n" if has_own_space else dialect.gap) + text
    return written


def lore(monster: Portable) -> list[str]:
    texts = paragraphs(monster.block.lore)
    if not texts:
        return []
    return [f"### {escaped(monster.block.name)}\n\n{texts[0]}", *texts[1:]]


def pictures(monsters: Sequence[Portable]) -> list[tuple[str, str]]:
    return [(each.monster.name, what) for each in monsters for what in lost_pictures(each.monster)]


def _statistics(block: Block, dialect: Dialect) -> str:
    def lines(lines: Sequence[Line]) -> str:
        return "\n".join(
            dialect.statistic.format(label=escaped(line.label), value=inline(line.text))
            for line in lines
        )

    title = f"## {escaped(block.name)}" + f"\n*{escaped(block.subtitle)}*" * bool(block.subtitle)
    head = (*block.head[:1], *filter(None, [block.initiative]), *block.head[1:])
    scores = table(list(_score_rows(block)), ":---:")
    return "\n\n___\n\n".join((title, lines(head), scores, lines(block.details)))


def _score_rows(block: Block) -> Iterator[list[str]]:
    scores = block.scores
    if block.style == "2014":
        yield [each.label.upper() for each in scores]
        yield [f"{each.score} ({each.modifier})" for each in scores]
    else:
        yield ["", *(each.label.upper() for each in scores)]
        yield ["**Score**", *(str(each.score) for each in scores)]
        yield ["**Mod**", *(each.modifier for each in scores)]
        yield ["**Save**", *(escaped(each.save) for each in scores)]


def _entry(entry: PortableEntry) -> str:
    # The indent tells an entry's later paragraphs from new entries and from lore.
    texts = paragraphs(entry.prose, "&emsp;")
    title = entry.title
    opener = f"***{escaped(title)}{'.' * (title[-1] not in '.!?')}***" if title else "-"
    if texts and entry.prose[0].kind == "text":
        texts[0] = f"{opener} {texts[0]}"
    elif title:
        texts.insert(0, opener)
    return "\n\n".join(texts)
