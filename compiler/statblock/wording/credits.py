"""Words a book's credits, its copyright page, and the statements that an SRD asks for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from statblock.model.book import Book, Chapter, Content
from statblock.model.encounter import Encounter
from statblock.model.english import listed
from statblock.model.monster import Monster
from statblock.model.prose import Paragraph, Prose, Run, plain_prose
from statblock.model.table import RollTable
from statblock.rules.phases import every_phase
from statblock.wording.references import stories_of

_PAGE_NUMBER = re.compile(r",? (?:page|p\.) ?[0-9]+")
_MOST_NAMES_IN_A_CREDIT = 40

_NAMES_AN_SRD = re.compile(
    r"(?:(?P<before>[\w&.]{1,40})[ -])?\b(?:SRD|Systems? Reference Document)(?![a-z])"
    r"(?:[ (-]{0,3}v?(?P<after>[0-9]{1,4}(?:\.[0-9]){0,2})\b)?|\b5e Core Rules",
    re.IGNORECASE,
)
_EDITIONS = {"5": "5.1", "5e": "5.1", "2014": "5.1", "5.5": "5.2", "5.5e": "5.2", "2024": "5.2"}
_OF_WIZARDS = {"", "the", "from", "of", "on", "in", "and", "d&d", "dnd", "wotc", "wizards", "coast"}
_LICENCE = "https://creativecommons.org/licenses/by/4.0/legalcode"
_SRD_5_2 = (
    "This work includes material from the System Reference Document {0} (“SRD {0}”) by Wizards of "
    "the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD {0} is licensed under the "
    f"Creative Commons Attribution 4.0 International License, available at {_LICENCE}."
)
_STATEMENTS = {
    "5.1": "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) "
    "by Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    f"the Creative Commons Attribution 4.0 International License available at {_LICENCE}.",
    "5.2": _SRD_5_2.format("5.2"),
    "5.2.1": _SRD_5_2.format("5.2.1"),
}


def srd_statements(book: Book, monsters: Sequence[Monster]) -> Prose:
    """Returns the statement of each SRD that a monster's source names, unless the book has it."""
    sources = {each.source for monster in monsters for each in every_phase(monster)}
    editions = {edition for source in sources for edition in _editions(source)}
    written = " ".join((book.copyright, book.source, plain_prose(book.prose()))).replace("\n", " ")
    return tuple(
        Paragraph((Run(statement),), "line")
        for edition, statement in _STATEMENTS.items()
        if edition in editions
        and not (f"The SRD {edition} is licensed under" in written and _LICENCE in written)
    )


def _editions(source: str) -> set[str]:
    """Returns the editions that a source names. A bare "SRD" is 5.1, and another game's is none."""
    stated: set[str] = set()
    is_named = False
    for found in _NAMES_AN_SRD.finditer(source):
        before, after = (found["before"] or "").lower(), found["after"] or ""
        editions = (_EDITIONS.get(each, each) for each in (after, before))
        stated.update([each for each in editions if each in _STATEMENTS][:1])
        is_named |= not after and (before in _OF_WIZARDS or before.endswith("."))
    return stated or ({"5.1"} if is_named else set())


def copyright_page(book: Book) -> Prose:
    if not book.copyright:
        return ()
    # "Bestiary" and "of the Marsh" are one phrase.
    title = (" " if book.subtitle[:1].islower() else ": ").join(
        filter(None, (book.title, book.subtitle))
    )
    runs = (Run(title, bold=True), Run(book.author), Run(book.copyright))
    return tuple(Paragraph((run,), "line") for run in runs if run.text)


def credit_lines(
    book: Book,
    monsters: Sequence[Monster],
    tables: Sequence[RollTable],
    encounters: Sequence[Encounter],
    with_copyright: bool,
) -> Prose:
    lines = [("By", book.author), ("This book", book.source)]
    lines += [("Copyright", book.copyright)] if with_copyright else []
    lines += _monster_sources(monsters)
    for named in (encounters, tables):
        by_source: dict[str, list[str]] = {}
        for each in named:
            by_source.setdefault(each.source, []).append(each.name)
        lines += ((listed(names), source) for source, names in by_source.items())
    lines += _picture_credits(book, monsters, encounters)
    phases = (each for monster in monsters for each in every_phase(monster))
    if any(each.parts or len(each.hit_points.pools) > 1 for each in phases):
        lines.append(("Rules", "Multipart bodies and paragon pools follow ideas by The Angry GM."))
    if book.made_with:
        lines.append(("Typesetting", "Made with statblock."))
    return _labelled(lines)


def encounter_credits(encounter: Encounter) -> Prose:
    """Returns the sources of an encounter and its monsters, and the statements that they need."""
    monsters = [replace(each.monster, name=each.name) for each in encounter.kinds]
    lines = [("Source", encounter.source), *_monster_sources(monsters)]
    if {source for _, source in lines} == {encounter.source}:
        del lines[1:]
    written = Book(
        source=encounter.source, chapters=(Chapter(contents=(Content(encounter.prose),)),)
    )
    return (*_labelled(lines), *srd_statements(written, monsters))


def _monster_sources(monsters: Sequence[Monster]) -> Iterator[tuple[str, str]]:
    by_source: dict[str, list[str]] = {}
    for monster in monsters:
        sources = (
            _PAGE_NUMBER.sub("", each.source) for each in every_phase(monster) if each.source
        )
        for source in dict.fromkeys(sources):
            by_source.setdefault(source, []).append(monster.name)
    for source, names in by_source.items():
        is_short = len(names) <= _MOST_NAMES_IN_A_CREDIT
        whom = listed(names) if is_short else f"{len(names):,} monsters"
        yield "Every monster" if len(names) == len(monsters) > 1 else whom, source


def _labelled(lines: Iterable[tuple[str, str]]) -> Prose:
    return tuple(
        Paragraph((Run(f"{label}:", bold=True), Run(f" {words}")), "line")
        for label, words in lines
        if words
    )


def _picture_credits(
    book: Book, monsters: Sequence[Monster], encounters: Sequence[Encounter]
) -> list[tuple[str, str]]:
    """Returns a line for each credit, with the names of the places where its pictures stand."""
    places = [
        (chapter.title or book.title, each.prose)
        for chapter in book.chapters
        for each in chapter.contents
    ]
    places += (
        (monster.name, stories_of(phase)) for monster in monsters for phase in every_phase(monster)
    )
    places += ((each.name, each.prose) for each in encounters)
    by_credit: dict[str, dict[str, None]] = {}
    for name, prose in places:
        for figure in (each.figure for each in prose if each.figure and each.figure.credit):
            by_credit.setdefault(figure.credit, {})[name] = None
    return [
        (
            f"Art for {listed(list(names))}"
            if len(by_credit) > 1 and len(names) <= _MOST_NAMES_IN_A_CREDIT
            else "Art",
            credit,
        )
        for credit, names in by_credit.items()
    ]
