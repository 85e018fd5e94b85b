"""Words `[[Name]]` and `{page Name}`: as links in a book, and as plain sentences elsewhere."""

import re
from collections.abc import Callable, Container, Iterator, Mapping

from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.prose import Paragraph, Prose, Run, Text, joined, plain
from statblock.model.slug import slug
from statblock.rules.phases import with_each_phase

Anchors = Mapping[str, str]
"""By the slug of each name that can be referred to, the id of its place in the book."""

_UNNUMBERED = "00"
_WORD_FOR_PAGE = re.compile(r"(?<!\w)(?:page|pg\.?|p\.)\s?$", re.IGNORECASE)
# What leads up to that word, where the sentence is whole without either.
_ASIDE = re.compile(r"(?:\s*(?P<bracket>\()|,\s)(?:see\s)?(?:on\s|at\s)?$", re.IGNORECASE)
_END_OF_A_CLAUSE = re.compile(r"[,.;:!?)]|$")
_END_OF_A_SENTENCE = re.compile(r"[.!?]\s+(?=[A-Z])")


def with_each_text(prose: Prose, change: Callable[[Text], Text]) -> Prose:
    """Returns the prose after the same change to each paragraph and cell that refers to a name."""

    def changed(paragraph: Paragraph) -> Paragraph:
        rows = tuple(tuple(map(change, row)) for row in paragraph.rows)
        return replace(paragraph, runs=change(paragraph.runs), rows=rows)

    return tuple(changed(each) if any(references((each,))) else each for each in prose)


def with_each_story(monster: Monster, change: Callable[[Text], Text]) -> Monster:
    """Returns the monster after that change to the lore, secrets and captions of each phase."""

    def changed(phase: Monster) -> Monster:
        if not any(references(stories_of(phase))):
            return phase
        stories = {name: getattr(phase, name) for name in ("lore", "secrets", "pictures")}
        return replace(phase, **{name: with_each_text(it, change) for name, it in stories.items()})

    return with_each_phase(monster, changed)


def stories_of(phase: Monster) -> Prose:
    return (*phase.pictures, *phase.lore, *phase.secrets)


def references(prose: Prose) -> Iterator[Run]:
    """Yields the runs that refer to a name or to its page."""
    for paragraph in prose:
        for text in (paragraph.runs, *(cell for row in paragraph.rows for cell in row)):
            yield from (run for run in text if run.refers_to or run.page_of)


def named(known: Container[str], text: Text) -> Text:
    """Takes the brackets off the names whose slugs are known."""
    return tuple(
        replace(run, text=run.refers_to) if run.refers_to and slug(run.refers_to) in known else run
        for run in text
    )


def linked(anchors: Anchors, text: Text) -> Text:
    """Makes each reference to a place in the book a link: its `link` is "#" and the place's id."""

    def link(run: Run) -> Run:
        name = run.refers_to or run.page_of
        if not name or slug(name) not in anchors:
            return run
        return replace(run, text=run.refers_to or _UNNUMBERED, link=f"#{anchors[slug(name)]}")

    runs: list[Run] = []
    for run in map(link, text):
        # The word for "page" joins its number's link, so that no line breaks between them.
        word = _WORD_FOR_PAGE.search(runs[-1].text) if run.page_of and runs else None
        if word and anchor_of(run) and not runs[-1].link:
            last = runs.pop()
            runs += [replace(last, text=last.text[: word.start()])] if word.start() else []
            runs.append(Run(word[0], last.italic, last.bold, link=run.link))
        runs.append(run)
    return tuple(runs)


def anchor_of(run: Run) -> str:
    """Returns the id of the place in the book that the run leads to, or ""."""
    return run.link[1:] if run.link.startswith("#") else ""


def pages_wanted(prose: Prose) -> set[str]:
    """Returns the ids of the places whose page numbers the prose prints."""
    return {anchor_of(run) for run in references(prose) if run.page_of and anchor_of(run)}


def with_page_numbers(prose: Prose, pages: Mapping[str, int | str]) -> Prose:
    """Fills in the page numbers, given by id. Until then, two zeros keep the room of each."""

    def numbered(run: Run) -> Run:
        page = pages.get(anchor_of(run)) if run.page_of else None
        return run if page is None else replace(run, text=str(page))

    return with_each_text(prose, lambda text: tuple(map(numbered, text)))


def without_pages(text: Text) -> Text:
    """Rewords every page number, for where there are no pages."""
    return _reworded(text, lambda run: bool(run.page_of))


def without_unknown_pages(text: Text) -> Text:
    """Rewords the page numbers that no book will fill in."""
    return _reworded(text, lambda run: bool(run.page_of) and not anchor_of(run))


def _reworded(text: Text, is_due: Callable[[Run], bool]) -> Text:
    if not any(map(is_due, text)):
        return text
    done: list[Run] = []
    rest = list(reversed(text))
    while rest:
        run = rest.pop()
        if is_due(run):
            _reword(done, run, rest)
        else:
            done.append(run)
    return joined(done)


def _reword(done: list[Run], page: Run, rest: list[Run]) -> None:
    """Drops an aside that gives the page of a name just said. Otherwise the name stands in."""
    before, after = plain(tuple(done[-8:]))[-300:], rest[-1].text if rest else ""
    name = replace(page, text=page.page_of, refers_to=page.page_of, page_of="")
    word = _WORD_FOR_PAGE.search(before)
    if not word:
        done.append(name)
        return
    leading = before[: word.start()]
    aside = _ASIDE.search(leading)
    was_said = f"-{slug(page.page_of)}" in f"-{slug(_END_OF_A_SENTENCE.split(leading)[-1])}"
    closes = after.startswith(")") if aside and aside["bracket"] else _END_OF_A_CLAUSE.match(after)
    if aside and was_said and closes:
        _drop_last(done, len(before) - aside.start())
        if aside["bracket"] or (after.startswith(",") and "," not in leading[: aside.start()]):
            rest[-1] = replace(rest[-1], text=after[1:])
        return
    _drop_last(done, len(word[0]))
    if leading.endswith("("):
        words = "see "
    elif leading.lower().endswith("see "):
        words = ""
    else:
        words = "The page for " if word[0][0].isupper() else "the page for "
    done += (Run(words, page.italic, page.bold), name)


def _drop_last(runs: list[Run], characters: int) -> None:
    while characters > 0:
        last = runs.pop()
        if len(last.text) > characters:
            runs.append(replace(last, text=last.text[:-characters]))
        characters -= len(last.text)
