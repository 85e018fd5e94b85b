"""The whole block as Markdown: for the Homebrewery's V3 renderer, for GM Binder, and plain."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from statblock.exporters import common
from statblock.exporters.markdown import pages
from statblock.exporters.markdown.heights import COLUMN
from statblock.exporters.markdown_text import ON_A_PAGE
from statblock.exporters.portable import Portable
from statblock.exporters.target import Exporter, FieldMap, LeftOut, Noted
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import STORED_FIELDS
from statblock.model.prose import plain
from statblock.model.slug import slug
from statblock.wording import left_out
from statblock.wording.block import Block, Line, PrintedEntry
from statblock.wording.exported_phases import page_block
from statblock.wording.exports import SCORE_ROWS
from statblock.wording.statistics import field_lines

_escaped, _paragraphs = ON_A_PAGE.escaped, ON_A_PAGE.paragraphs


def _in_braces(block: str, wide: bool) -> str:
    return ("{{monster,frame,wide" if wide else "{{monster,frame") + f"\n{block}\n\n" + "}}"


def _in_a_quotation(block: str, wide: bool) -> str:
    rules = "___\n___" if wide else "___"
    return "\n".join([rules, *(f"> {line}".rstrip() for line in block.split("\n"))])


class Dialect(Struct, frozen=True):
    """How one tool marks a block. The defaults are GM Binder's, whose text is plain Markdown."""

    statistic: str = "- **{label}** {value}"
    gap: str = "\n\n"
    """Between entries."""
    frame: Callable[[str, bool], str] = _in_a_quotation
    """Takes a block's Markdown, and whether it spans both columns."""
    page_break: str = "\\pagebreak"
    column_break: str = "\\columnbreak"
    room: float = 0.85 * COLUMN
    """The height to fill. Heights are the Homebrewery's, so any other tool needs some to spare."""


def _passages(monster: Portable, dialect: Dialect) -> list[str]:
    """Returns the statistics, then each entry. A heading stays with what follows it."""
    block = page_block(monster.voices)
    written = [_statistics(block, dialect)]
    for section in block.sections:
        texts = [ON_A_PAGE.prose(section.introduction), *map(_entry, section.entries)]
        texts = list(filter(None, texts))
        if texts and section.heading:
            texts[0] = f"### {_escaped(section.heading)}\n\n{texts[0]}"
        elif texts:
            written[-1] += "\n\n___"
        written += texts
    for line in field_lines(monster.voice, "tags", "source"):
        written[-1] += f"{dialect.gap}*{line.label}:* {_escaped(plain(line.text))}"
    return written


def _joined(texts: Sequence[str], dialect: Dialect) -> str:
    written = texts[0]
    for text in texts[1:]:
        has_own_space = text.startswith("#") or written.endswith("___")
        written += ("\n\n" if has_own_space else dialect.gap) + text
    return written


def _lore(monster: Portable) -> list[str]:
    texts = _paragraphs(monster.block.lore)
    return [f"### {_escaped(monster.block.name)}\n\n{texts[0]}", *texts[1:]] if texts else []


def _statistics(block: Block, dialect: Dialect) -> str:
    def lines(lines: Sequence[Line]) -> str:
        return "\n".join(
            dialect.statistic.format(label=_escaped(line.label), value=ON_A_PAGE.inline(line.text))
            for line in lines
        )

    title = f"## {_escaped(block.name)}"
    if block.subtitle:
        title += f"\n*{_escaped(block.subtitle)}*"
    head = (*block.head[:1], *filter(None, [block.initiative]), *block.head[1:])
    scores = ON_A_PAGE.table(list(_score_rows(block)), ":---:")
    return "\n\n___\n\n".join((title, lines(head), scores, lines(block.details)))


def _score_rows(block: Block) -> Iterator[list[str]]:
    scores = block.scores
    if block.style == "2014":
        yield [each.label.upper() for each in scores]
        yield [f"{each.score} ({each.modifier})" for each in scores]
    else:
        score, modifier, save = (f"**{label}**" for label in SCORE_ROWS)
        yield ["", *(each.label.upper() for each in scores)]
        yield [score, *(str(each.score) for each in scores)]
        yield [modifier, *(each.modifier for each in scores)]
        yield [save, *(_escaped(each.save) for each in scores)]


def _entry(entry: PrintedEntry) -> str:
    # The indent tells an entry's later paragraphs from new entries and from lore.
    texts = _paragraphs(entry.prose, "&emsp;")
    stop = "" if entry.name.endswith((".", "!", "?")) else "."
    opener = f"***{_escaped(entry.name)}{stop}***" if entry.name else "-"
    if texts and entry.prose[0].kind == "text":
        texts[0] = f"{opener} {texts[0]}"
    elif entry.name:
        texts.insert(0, opener)
    return "\n\n".join(texts)


def _document(dialect: Dialect, monsters: Sequence[Portable], title: str) -> dict[str, str]:
    framer = pages.Framer(partial(_joined, dialect=dialect), dialect.frame, dialect.room)
    items = [pages.title(f"# {_escaped(title.strip())}")] if title.strip() else []
    for monster in monsters:
        items += framer.frames(_passages(monster, dialect))
        items += pages.lore(_lore(monster), dialect.room)
    texts = pages.fill(items, dialect.room, dialect.column_break)
    return {f"{slug(title)}.md": f"\n\n{dialect.page_break}\n\n".join(texts) + "\n"}


def _plain(monsters: Sequence[Portable], _title: str) -> dict[str, str]:
    files = {}
    for monster in monsters:
        texts = (*_passages(monster, Dialect()), *_lore(monster))
        files[f"{slug(monster.block.name)}.md"] = "\n\n".join(texts) + "\n"
    return files


# Whatever the block prints is text here, so a new field needs no row.
_PRINTED = (*STORED_FIELDS.keys() - {"image", "map"}, *SECTION_HEADINGS)
MAPPING = FieldMap(*common.PICTURES, Noted(_PRINTED))


def _paged(dialect: Dialect) -> Exporter:
    def overflows(monster: Portable) -> bool:
        return pages.is_too_tall((*_passages(monster, dialect), *_lore(monster)), dialect.room)

    mapping = FieldMap(*MAPPING.rows, LeftOut((), left_out.TOO_TALL, overflows))
    return Exporter(mapping, partial(_document, dialect))


HOMEBREWERY = _paged(
    Dialect("**{label}** :: {value}", "\n\n:\n\n", _in_braces, "\\page", "\\column", 0.985 * COLUMN)
)
GM_BINDER = _paged(Dialect())
PLAIN = Exporter(MAPPING, _plain)
