"""Lists the elements and classes that the templates can write, to tell a selector that is wrong."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import get_args

from msgspec import Struct

from statblock.model.entry_kinds import SectionKind
from statblock.model.picture import Placement
from statblock.package_data import data_folder

_TAG = re.compile(r"<([a-zA-Z][\w-]*)")
_JINJA = r"\{\{.*?\}\}|\{%.*?%\}"
_CLASSES = re.compile(
    rf"""<([a-zA-Z][\w-]*)(?:{_JINJA}|[^<>])*?\bclass=(?:"((?:{_JINJA}|[^"])*)"|'([^']*)'|([\w-]+))"""
)
_NAME = re.compile(r"[^\W\d][\w-]*")
ANY_TAG = "*"

# What Python writes, or gives to a template, by the element that has it.
_GIVEN = {
    "span": "tag state negative whole nowrap initial part-1 part-2 part-3 part-4 part-5 part-6",
    "a": "reference",
    "div": "of-chapter of-prose of-table of-lore-title of-lore of-secrets of-picture of-sidebar "
    "of-encounter of-roster",
    "main": "beside stacked apart endless",
    "p": "folio running-head continued listing-row",
    "section": "later short entry harvest parts states phase phase-statistics "
    + " ".join(each.replace(" ", "-") for each in get_args(SectionKind)),
    "figure": "bleeds " + " ".join(f"place-{each}" for each in get_args(Placement)),
    "article": "style-2014 style-2024",
    ANY_TAG: "bullet numbered line left right center opener resumed chapter-opener "
    "phase timer brief long from-left from-right from-both to-column to-page to-spread",
}
_ALWAYS = ("html", "body", "span", "a", "em", "strong", "br", "wbr", "ul", "ol", "tbody")


class Vocabulary(Struct, frozen=True):
    tags: set[str]
    classes: dict[str, set[str]]
    """For each, the elements that may have it."""
    ids: set[str]
    """Those that are spelled out."""
    is_open: bool
    """Whether a user's template works out classes of its own, so that any may match."""


def vocabulary(own_templates: Iterable[str]) -> Vocabulary:
    tags, classes = set(_ALWAYS), defaultdict(set)
    for tag, names in _GIVEN.items():
        for name in names.split():
            classes[name].add(tag)
    ours, theirs = _built_in("*.html"), "\n".join(own_templates)
    tags |= {each.lower() for each in _TAG.findall(ours + theirs)}
    is_open = False
    for tag, *written in _CLASSES.findall(ours + theirs):
        attribute = "".join(written)
        is_open |= "{{" in attribute and attribute not in ours
        quoted = re.sub(_JINJA, lambda it: _quoted_in(it[0]), attribute)
        for name in _NAME.findall(quoted):
            classes[name].add(tag.lower())
    # Our own style sheets know whatever else a page has.
    for name in re.findall(r"(?<![\w)\]])\.([a-z][\w-]*)(?=[^{};]*\{ )", _built_in("*.css")):
        classes.setdefault(name, {ANY_TAG})
    whole = {name: on for name, on in classes.items() if not name.endswith("-")}
    return Vocabulary(
        tags, whole, set(re.findall(r"""\bid=["']?([\w-]+)""", ours + theirs)), is_open
    )


def _quoted_in(jinja: str) -> str:
    return " ".join(["", *(each[1] for each in re.findall(r"""(['"])(.*?)\1""", jinja)), ""])


@cache
def _built_in(pattern: str) -> str:
    folder = data_folder("templates")
    paths = sorted([*folder.glob(pattern), *(folder / "styles").glob(pattern)])
    return "\n".join(each.read_text("utf-8") for each in paths)
