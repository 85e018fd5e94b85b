"""Takes out what is not the document's words: settings, styles, comments and pictures."""

import re

from msgspec import Struct

from statblock.importers.readers.printed.layout import Line

_FRONT_MATTER = re.compile(r"---\n(?=[\w-]{1,40}:)")
_OPENER = re.compile(
    r"(?P<comment><!--)|(?P<style><style\b)|(?P<script><script\b)|(?P<fence>^```(?:metadata|css)\b)"
    r"|<img\b[^<>]*>|!\[[^\[\]\n]{0,200}\](?:\([^()\n]*\)|\](?!\]))|!\[\[[^\[\]\n]{0,200}\]\]",
    re.MULTILINE | re.IGNORECASE,
)
_CLOSERS = {
    "comment": re.compile("-->"),
    "style": re.compile("</style>", re.IGNORECASE),
    "script": re.compile("</script>", re.IGNORECASE),
    "fence": re.compile("\n```"),
}
_ADDRESS = re.compile(
    r"""(?:src=["']?|\]\()(data:[\w/+]+)|src=["']?([^"' >]+)|\]\(([^ )]+)|\[\[([^\]|]+)"""
)
_SETTING = re.compile(r"^(source|title): *(\S.*)", re.MULTILINE)


class Shown(Struct):
    text: str
    """With every line where it was."""
    source: str
    asides: list[Line]


def remove_hidden(text: str) -> Shown:
    shown = Shown("", "", [])
    kept: list[str] = []
    position, number = 0, 1
    if _FRONT_MATTER.match(text) and (end := text.find("\n---", 3)) > 0:
        settings = text[4:end]
        shown.source = _setting(settings, "source")
        others = [line.strip() for line in settings.split("\n") if not line.startswith("source:")]
        if others:
            shown.asides.append(Line(1, f"Front matter: {' '.join(others)}"))
        position = end + 4
        kept.append("\n" * text.count("\n", 0, position))
        number += len(kept[0])
    closers = dict(_CLOSERS)
    while found := _OPENER.search(text, position):
        number += text.count("\n", position, found.start())
        kind, end = found.lastgroup, found.end()
        if kind in closers and (closer := closers[kind].search(text, end)):
            end = closer.end()
        elif kind in closers:
            # No later one is closed either, so the rest is not searched again.
            del closers[kind]
            note = (
                f"'{found[0]}' at line {number} is never closed, so what follows is read as text."
            )
            shown.asides.append(Line(number, note))
        hidden = text[found.start() : end]
        if hidden.startswith("```metadata"):
            shown.source = shown.source or _setting(hidden, "title")
        elif note := _note(hidden, is_picture=not kind):
            shown.asides.append(Line(number, note))
        kept += [text[position : found.start()], "\n" * hidden.count("\n")]
        number += hidden.count("\n")
        position = end
    shown.text = "".join([*kept, text[position:]])
    return shown


def _setting(settings: str, key: str) -> str:
    values: dict[str, str] = dict(_SETTING.findall(settings))
    return values.get(key, "").strip(" \"'")


def _note(hidden: str, is_picture: bool) -> str:
    if is_picture:
        address = _ADDRESS.search(hidden)
        return f"Picture: {address[address.lastindex or 0][:300]}" if address else ""
    words = " ".join(hidden[4:].removesuffix("-->").split())
    return f"Comment: {words}" if hidden.startswith("<!--") and words else ""
