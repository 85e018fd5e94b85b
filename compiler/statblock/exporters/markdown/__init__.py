"""The whole block as Markdown: for the Homebrewery's V3 renderer, for GM Binder, and plain."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from statblock.exporters import common, story
from statblock.exporters.markdown import dialects, pages
from statblock.exporters.markdown.dialects import Dialect
from statblock.exporters.markdown.documents import Content, Title, contents_of, lore_of
from statblock.exporters.markdown.flow import flow
from statblock.exporters.markdown_text import ON_A_PAGE
from statblock.exporters.portable import Portable
from statblock.exporters.target import Exporter, FieldMap, Files, LeftOut, Noted
from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import STORED_FIELDS
from statblock.model.prose import plain
from statblock.model.slug import slug
from statblock.wording import left_out
from statblock.wording.block import Block, Line, PrintedEntry
from statblock.wording.book import PrintedBook
from statblock.wording.exported_phases import page_block
from statblock.wording.exports import HOSTING_ADVICE, SCORE_ROWS
from statblock.wording.plain_paragraphs import as_plain_paragraphs
from statblock.wording.statistics import field_lines

_escaped, _paragraphs = ON_A_PAGE.escaped, ON_A_PAGE.paragraphs
# How many marks a heading has: in a chapter, and in lore, which is under the monster's name.
_IN_A_CHAPTER, _IN_LORE = 2, 4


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


def _lore_title(monster: Portable) -> str:
    return f"### {_escaped(monster.block.name)}"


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
    rows = list(_score_rows(block))
    scores = ON_A_PAGE.table(rows, [":---:"] * len(rows[0]))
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


def _frames(monster: Portable, dialect: Dialect) -> list[pages.Ways]:
    framer = pages.Framer(partial(_joined, dialect=dialect), dialect.frame, dialect.room)
    widths = common.widths(monster)
    width = "wide" if "wide" in widths else "narrow" if widths else None
    return list(framer.frames(_passages(monster, dialect), width))


def _on_pages(dialect: Dialect, contents: Iterable[Content], title: str, lore_first: bool) -> Files:
    items: list[pages.Ways] = []
    files: Files = {}
    for each in contents:
        if isinstance(each, Title):
            items.append(pages.title(f"# {_escaped(each.words)}"))
        elif isinstance(each, Portable):
            prose, frames = lore_of(each), _frames(each, dialect)
            lore = [[it] for it in flow(prose, dialect, _IN_LORE, _lore_title(each))]
            items += (*lore, *frames) if lore_first else (*frames, *lore)
            files |= story.picture_files(prose)
        else:
            items += ([it] for it in flow(each, dialect, _IN_A_CHAPTER))
            files |= story.picture_files(each)
    texts = pages.fill(items, dialect.room, dialect.column_break)
    return {f"{slug(title)}.md": f"\n\n{dialect.page_break}\n\n".join(texts) + "\n", **files}


def _document(dialect: Dialect, monsters: Sequence[Portable], title: str) -> Files:
    heading = [Title(title.strip())] if title.strip() else []
    return _on_pages(dialect, [*heading, *monsters], title, lore_first=False)


def _book(dialect: Dialect, monsters: Sequence[Portable], title: str, book: PrintedBook) -> Files:
    return _on_pages(dialect, contents_of(book, monsters), title, book.opens_with == "lore")


def _plain(monsters: Sequence[Portable], _title: str) -> Files:
    files: Files = {}
    for monster in monsters:
        prose = lore_of(monster)
        lore = ON_A_PAGE.story(prose, _IN_LORE)
        texts = (*_passages(monster, Dialect()), *([_lore_title(monster), lore] if lore else []))
        files[f"{slug(monster.block.name)}.md"] = "\n\n".join(texts) + "\n"
        files |= story.picture_files(prose)
    return files


def _plain_book(monsters: Sequence[Portable], title: str, book: PrintedBook) -> Files:
    """Adds a file with the book's prose, and a link where each monster stands."""
    files, texts = _plain(monsters, title), []
    for each in contents_of(book, monsters):
        if isinstance(each, Title):
            texts.append(f"# {_escaped(each.words)}")
        elif isinstance(each, Portable):
            texts.append(f"- [{_escaped(each.block.name)}]({slug(each.block.name)}.md)")
        else:
            texts.append(ON_A_PAGE.story(each, _IN_A_CHAPTER))
            files |= story.picture_files(each)
    # No monster's file has two hyphens in a row.
    return files | {f"{slug(book.title)}--book.md": "\n\n".join(filter(None, texts)) + "\n"}


# Whatever the block prints is text here, so a new field needs no row.
_PRINTED = (*STORED_FIELDS.keys() - {"width"}, *SECTION_HEADINGS)
_ROWS = (*common.PINS_AND_LATER_PICTURES, Noted(_PRINTED))


def _paged(dialect: Dialect) -> Exporter:
    def overflows(monster: Portable) -> bool:
        lore = _paragraphs(tuple(as_plain_paragraphs(lore_of(monster))))
        return pages.is_too_tall((*_passages(monster, dialect), *lore), dialect.room)

    def is_widened(monster: Portable) -> bool:
        return "narrow" in common.widths(monster) and _frames(monster, dialect)[0][0].is_wide

    mapping = FieldMap(
        *_ROWS,
        LeftOut("width", left_out.NARROW, is_widened),
        LeftOut((), left_out.TOO_TALL, overflows),
    )
    write, write_book = partial(_document, dialect), partial(_book, dialect)
    return Exporter(mapping, write, write_book=write_book, picture_advice=HOSTING_ADVICE)


HOMEBREWERY = _paged(dialects.HOMEBREWERY)
GM_BINDER = _paged(dialects.GM_BINDER)
PLAIN = Exporter(FieldMap(*_ROWS, *common.PAGE_LAYOUT), _plain, write_book=_plain_book)
