"""Other tools' inline markup in, a record's out."""

import html
import re

_BREAK = re.compile(
    r"<\s*(br|/p|/div|/li|/tr|/h[1-6]|/table|/ul|/ol)\b[^<>]{0,200}>", re.IGNORECASE
)
_TAGS = {"i": "*", "em": "*", "b": "**", "strong": "**"}
_KNOWN_TAG = re.compile(
    r"<(/?)(a|b|i|u|p|em|strong|span|div|ul|ol|li|table|thead|tbody|tr|td|th|h[1-6]|hr|sup|sub"
    r"|small|font|section|blockquote|caption|img)(?:\s[^<>]{0,2000})?/?>",
    re.IGNORECASE,
)
_UNDERSCORES = re.compile(r"(?<![\w\\])(_{1,3})(?=[^\s_])([^_\n]{1,500}?)(?<=\S)\1(?!\w)")
_LINK = re.compile(r"(?<![!\\])\[([^\[\]\n]{1,300})\]\([^()\s]{1,500}\)")
_ENDLESS_REFERENCE = re.compile(r"&#(?=[0-9]{20})")
_ESCAPED = re.compile(r"\\([^\w\s*\\|])|\\(_)")


def literal(text: str) -> str:
    """Text in which a star or a backslash means itself."""
    return text.replace("\\", "\\\\").replace("*", "\\*")


def without_entities(text: str) -> str:
    """`html.unescape` alone fails on a character number with thousands of digits."""
    return html.unescape(_ENDLESS_REFERENCE.sub("&amp;#", text))


def tidy(text: str) -> str:
    """Even spacing, and no empty lines."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def from_markdown(text: str) -> str:
    """For the loose Markdown, with a little HTML, that most tools store. Keeps its line breaks."""
    if "<" in text:
        text = _KNOWN_TAG.sub(_tag, _BREAK.sub("\n", text))
    text = _UNDERSCORES.sub(lambda match: "{0}{1}{0}".format("*" * len(match[1]), match[2]), text)
    text = _ESCAPED.sub(lambda match: match[1] or match[2], _LINK.sub(r"\1", text))
    return re.sub(r"(?m)^(?:[*+] |• ?)", "- ", tidy(without_entities(text)))


def _tag(match: re.Match[str]) -> str:
    closing, name = match[1], match[2].lower()
    if name in ("td", "th"):
        return " |" if closing else " "
    return _TAGS.get(name) or ("" if closing else {"li": "\n- ", "tr": "\n|"}.get(name, ""))
