"""Finds the page on which a document was edited."""

from msgspec import Struct

from statblock.editor.preview.printing import Edition
from statblock.model.slug import slug


class Place(Struct, frozen=True):
    page: int
    """From 0."""
    down: float = 0
    """How far down that page, from 0 to 1."""


def edited_place(before: Edition, now: Edition) -> Place | None:
    """Returns the first changed page of what was edited.

    The first changed page of all will not do, since an edit may change the contents.
    """
    old_pages = {page.key for page in before.pages}
    changed = [index for index, page in enumerate(now.pages) if page.key not in old_pages]
    if not changed or before.look != now.look:
        return None
    for title in _edited_titles(before, now):
        for number, heading in enumerate(now.headings):
            if slug(heading.title) == title:
                later = now.headings[number + 1 :]
                end = next((it.page for it in later if it.level <= heading.level), len(now.pages))
                for page in (each for each in changed if heading.page <= each <= end):
                    return Place(page, heading.down if page == heading.page else 0)
    return Place(changed[0])


def _edited_titles(before: Edition, now: Edition) -> list[str]:
    """Returns the headings over the passages that are new, and then over those that are gone."""
    old_sources = {each.source for each in before.passages}
    had, has = ({(each.under, each.content) for each in it.passages} for it in (before, now))
    new = [each for each in now.passages if (each.under, each.content) not in had]
    # A variant changes with the monster that it extends, but its own file was not edited.
    new.sort(key=lambda each: each.source in old_sources)
    gone = [each for each in before.passages if (each.under, each.content) not in has]
    return list(dict.fromkeys(each.under for each in (*new, *gone)))
