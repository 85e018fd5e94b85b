"""Words and paragraphs in Markdown, with nothing in them that a tool would take for markup."""

import re
from itertools import groupby

from statblock.model.prose import Paragraph, Prose, Text, plain

_MARKUP = re.compile(
    r"[\\*_`<>|{}\[\]^~$#]|&(?=#?\w+;)|:(?=:)|(?<=:):|=(?==)|%(?=%)"
    r"|^[=:]|^[-+](?![0-9])"
)
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?= |$)")
# Homebrewery finds its braces, variables and page breaks without regard to a backslash.
_SPELLINGS = {"*": r"\*", "<": "&lt;", ">": "&gt;", "&": "&amp;"}
_TAGS = {1: ("<em>", "</em>"), 2: ("<b>", "</b>"), 3: ("<b><em>", "</em></b>")}


def escaped(words: str) -> str:
    words = _MARKUP.sub(lambda found: _spelled(found[0]), re.sub(r"\s+", " ", words))
    return _LIST_NUMBER.sub(lambda found: found[1] + _spelled(found[2]), words)


def _spelled(mark: str) -> str:
    return _SPELLINGS.get(mark, f"&#{ord(mark)};")


def inline(text: Text) -> str:
    stretches = [
        (stars, plain(tuple(runs)))
        for stars, runs in groupby(text, lambda run: run.italic + 2 * run.bold)
    ]
    written = ""
    for index, (stars, words) in enumerate(stretches):
        if not stars or not words.strip():
            written += escaped(words)
            continue
        before, after = " " * words[0].isspace(), " " * words[-1].isspace()
        following = after or (stretches[index + 1][1][:1] if index + 1 < len(stretches) else "")
        # Stars that touch a word or other stars may not count as emphasis.
        is_clear = (before or written[-1:]) in ' (["“—' and following in ' .,;:!?)"”—'
        opener, closer = ("*" * stars,) * 2 if is_clear else _TAGS[stars]
        written += f"{before}{opener}{escaped(words.strip())}{closer}{after}"
    return written.strip()


def table(rows: list[list[str]], alignment: str = ":---") -> str:
    """Markdown fills a short row itself, but drops cells that have no heading."""
    width = max(map(len, rows))
    headings = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, [alignment] * width, *rows[1:]))


def paragraphs(prose: Prose, indent: str = "") -> list[str]:
    """A whole list or table counts as one. `indent` opens each text but the first."""
    written: list[str] = []
    for kind, group in groupby(prose, lambda paragraph: paragraph.kind):
        texts = [_paragraph(each) for each in group]
        if kind == "bullet":
            written.append("\n".join(f"- {text}" for text in texts))
        elif kind == "numbered":
            written.append("\n".join(f"{at}. {text}" for at, text in enumerate(texts, 1)))
        else:
            for text in filter(None, texts):
                written.append(indent + text if written and kind != "table" else text)
    return written


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "table":
        return table([list(map(inline, row)) for row in paragraph.rows])
    return inline(paragraph.runs)
