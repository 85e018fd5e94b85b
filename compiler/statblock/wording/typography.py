"""What a typesetter does to typed words: curly quotes, unbroken numbers, and the order of names."""

import re

from msgspec.structs import replace

from statblock.model.prose import Prose, Run
from statblock.model.slug import slug

_ARTICLE = re.compile(r"^(?:the|an?) +(?=\S)", re.IGNORECASE)
_FIRST_LETTER = re.compile(r"""["'“‘„«¿¡]?[^\W\d_][\u0300-\u036f]*""")
_DIGITS = re.compile(r"[0-9]+")


def filing_key(name: str) -> tuple[str, str]:
    """Returns what a name is sorted by: not its article, and its numbers by their value."""
    return _DIGITS.sub(lambda it: it[0].zfill(12), slug(_ARTICLE.sub("", name))), slug(name)


class Initial(Run, frozen=True, kw_only=True):
    """A chapter's first letter, with any quotation mark before it."""

    initial: bool


def with_initial(prose: Prose) -> Prose:
    """Sets apart the first letter of the first paragraph of running text."""
    at = next((n for n, it in enumerate(prose) if it.kind == "text" and not it.in_sidebar), None)
    if at is None or not prose[at].runs:
        return prose
    first, *rest = prose[at].runs
    letter = _FIRST_LETTER.match(first.text)
    if not letter:
        return prose
    initial = Initial(letter[0], first.italic, first.bold, link=first.link, initial=True)
    runs = (initial, replace(first, text=first.text[letter.end() :]), *rest)
    return (*prose[:at], replace(prose[at], runs=runs), *prose[at + 1 :])
