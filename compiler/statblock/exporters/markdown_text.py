"""Words and paragraphs in Markdown, with nothing in them that a tool would take for markup."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from statblock.exporters import story
from statblock.model.prose import Paragraph, Prose, Text, plain
from statblock.wording.plain_paragraphs import as_plain_paragraphs

# By whether words are italic and bold: their stars, and the tags for where stars would not count.
_EMPHASIS = {
    (True, False): ("*", "<em>", "</em>"),
    (False, True): ("**", "<b>", "</b>"),
    (True, True): ("***", "<b><em>", "</em></b>"),
}
_RULES = {"left": ":---", "center": ":---:", "right": "---:"}


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


class MarkdownWriter(Struct, frozen=True):
    tidy: Callable[[str], str]
    markup: re.Pattern[str]
    """Finds what must be escaped. Only the last character of a match is."""
    spellings: dict[str, str]
    """The escapes other than a numbered entity. Tools often pay no heed to a backslash."""
    alignment: str
    allows_html: bool

    def escaped(self, words: str) -> str:
        def spelled(found: re.Match[str]) -> str:
            mark = found[0][-1]
            return found[0][:-1] + self.spellings.get(mark, f"&#{ord(mark)};")

        return self.markup.sub(spelled, self.tidy(words))

    def inline(self, text: Text, on_one_line: bool = False) -> str:
        line_break = "<br>" if self.allows_html else " " if on_one_line else "  \n"
        return line_break.join(filter(None, map(self._linked, story.lines(text))))

    def _linked(self, line: Text) -> str:
        written = ""
        for address, runs in groupby(line, story.address):
            words = self._emphasized(tuple(runs))
            if address and written.endswith("!"):
                # Or the link would be a picture.
                written = f"{written[:-1]}&#33;"
            written += f"[{words}]({address})" if address else words
        return written.strip()

    def _emphasized(self, text: Text) -> str:
        stretches = [
            (style, plain(tuple(runs)))
            for style, runs in groupby(text, lambda run: (run.italic, run.bold))
        ]
        written = ""
        for index, (style, words) in enumerate(stretches):
            if style not in _EMPHASIS or not words.strip():
                written += self.escaped(words)
                continue
            before, inside, after = map(self.escaped, words.partition(words.strip()))
            following = after or (stretches[index + 1][1][:1] if index + 1 < len(stretches) else "")
            # Stars that touch a word or other stars may not count as emphasis.
            is_clear = (before or written[-1:]) in ' (["“—' and following in ' .,;:!?)"”—'
            stars, opener, closer = _EMPHASIS[style]
            if is_clear or not self.allows_html:
                opener = closer = stars
            written += f"{before}{opener}{inside}{closer}{after}"
        return written

    def table(self, rows: list[list[str]], rule: Sequence[str] = ()) -> str:
        """Returns a table with a heading for every column, since Markdown drops cells without."""
        width = max(map(len, rows))
        headings = rows[0] + [""] * (width - len(rows[0]))
        rule = rule or [self.alignment] * width
        return "\n".join(f"| {' | '.join(row)} |" for row in (headings, rule, *rows[1:]))

    def paragraphs(self, prose: Prose, indent: str = "") -> list[str]:
        """Returns each paragraph, whole list and table. `indent` opens each text but the first."""
        written: list[str] = []
        for kind, group in groupby(prose, lambda paragraph: paragraph.kind):
            texts = [self._paragraph(each) for each in group]
            if kind == "bullet":
                written.append("\n".join(f"- {text}" for text in texts))
            elif kind == "numbered":
                written.append("\n".join(f"{at}. {text}" for at, text in enumerate(texts, 1)))
            else:
                for text in filter(None, texts):
                    written.append(indent + text if written and kind != "table" else text)
        return written

    def prose(self, prose: Prose) -> str:
        return "\n\n".join(self.paragraphs(prose))

    def story(self, prose: Prose, level: int, with_pictures: bool = True) -> str:
        """Returns lore or a chapter, whose headings have `level` marks. Boxes are quotations."""

        def texts(passage: Prose) -> Iterator[str]:
            first = passage[0]
            if first.kind in story.HEADINGS:
                yield self.heading(first, level)
            elif first.kind in ("sidebar", "read aloud"):
                title = self.heading(first, 5) if first.kind == "sidebar" and first.runs else ""
                inside = self.story(story.inside(passage), level, with_pictures)
                yield quoted("\n\n".join(filter(None, (title, inside))))
            elif first.kind == "rule":
                yield "---"
            elif first.figure and with_pictures:
                yield f"![{self.alt_text(first)}]({story.file_name(first.figure.picture)})"
                yield from self.paragraphs(story.caption(first))
            else:
                yield from self.paragraphs(tuple(as_plain_paragraphs(passage)))

        return "\n\n".join(text for each in story.passages(prose) for text in texts(each))

    def heading(self, heading: Paragraph, level: int) -> str:
        marks = "#" * (level + (heading.kind == "subheading"))
        return f"{marks} {self.inline(heading.runs, on_one_line=True)}"

    def alt_text(self, picture: Paragraph) -> str:
        words = (picture.figure and picture.figure.alt) or plain(picture.runs)
        return self.escaped(" ".join(words.split())).replace('"', "&quot;")

    def _paragraph(self, paragraph: Paragraph) -> str:
        if paragraph.kind == "table":
            rows = [[self.inline(cell, on_one_line=True) for cell in row] for row in paragraph.rows]
            return self.table(rows, [_RULES[each] for each in story.alignments(paragraph)])
        return self.inline(paragraph.runs)


ON_A_PAGE = MarkdownWriter(
    tidy=lambda words: re.sub(r"\s+", " ", words),
    markup=re.compile(
        r"[\\*_`<>|{}\[\]^~$#]|&(?=#?\w+;)|:(?=:)|(?<=:):|=(?==)|%(?=%)"
        r"|^[=:]|^[-+](?![0-9])|^\d{1,9}[.)](?= |$)"
    ),
    spellings={"*": r"\*", "<": "&lt;", ">": "&gt;", "&": "&amp;"},
    alignment=":---",
    allows_html=True,
)
"""For a whole document, in which the Homebrewery also finds braces, variables and page breaks."""
IN_A_FIELD = MarkdownWriter(
    # Dice rollers do not know the true minus sign.
    tidy=lambda words: words.replace("−", "-"),
    markup=re.compile(r"[\\*<\[\]`|_#$~^]|&(?=#?\w+;)|=(?==)|%(?=%)|^[>+]|^-(?!\d)|^\d{1,9}[.)]"),
    spellings={"\\": r"\\", "*": r"\*", "<": "&lt;"},
    alignment="---",
    allows_html=False,
)
"""For one field of a tool's record."""
