"""A compiled monster's lore and secrets as rows of source, with their headings, boxes and links."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from statblock.importers.lifting.entries import indented
from statblock.importers.lifting.lore import Marked, rows_of, without_marks
from statblock.importers.readers.compiled.text import text_source
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.wording.lore import with_sidebars_whole
from statblock.wording.plain_paragraphs import as_plain_paragraphs

_MARKS = {"heading": "##", "subheading": "###", "read aloud": ">", "rule": "---"}
_RULES = {"left": "---", "center": ":-:", "right": "--:"}
# Stands for a line break until the rows have been wrapped.
_BREAK = "\2"
_OPENS_A_LIST = re.compile(r"^(?:[0-9]{1,3}(?=\.\s)|(?=[-*•#>]\s|\|))")


def stories(monster: Monster, paths: Mapping[Picture, str]) -> dict[str, list[str]]:
    lore = (*monster.pictures, *monster.lore)
    return {"lore": _rows(lore, paths), "secrets": _rows(monster.secrets, paths)}


def _rows(prose: Prose, paths: Mapping[Picture, str]) -> list[str]:
    rows: list[str] = []
    for is_sidebar, groups in groupby(with_sidebars_whole(prose), _is_sidebar):
        if is_sidebar:
            for title, *inside in groups:
                rows += ["", f"sidebar: {_source(title.runs, ' ')}"]
                rows += indented(_with_pictures(inside, paths))
        else:
            rows += ["", *_with_pictures([each for group in groups for each in group], paths)]
    return rows[1:] if any(rows) else []


def _is_sidebar(group: Prose) -> bool:
    return group[0].kind == "sidebar" and bool(_plain(list(group[1:])))


def _with_pictures(prose: list[Paragraph], paths: Mapping[Picture, str]) -> list[str]:
    rows: list[str] = []
    for figure, group in groupby(prose, lambda it: it.figure if paths else None):
        if figure is None:
            rows += ["", *_plain(list(group))]
            continue
        for each in group:
            fields = {"place": figure.place, "caption": _source(each.runs, " ")}
            fields |= {"credit": figure.credit, "alt": figure.alt}
            rows += ["", f"picture: {paths[figure.picture]}"]
            rows += (f"  {name}: {value}" for name, value in fields.items() if value)
    return rows[1:]


def _plain(prose: list[Paragraph]) -> list[str]:
    return [line for row in rows_of(list(_lines(prose))) for line in _broken(row)]


def _broken(row: str) -> list[str]:
    first, *rest = row.split(_BREAK)
    lines = [first, *(_OPENS_A_LIST.sub(r"\g<0>\\", each.strip()) for each in rest)]
    return list(filter(None, [*(f"{each}\\" for each in lines[:-1]), lines[-1]])) if rest else lines


def _lines(prose: list[Paragraph]) -> Iterator[Marked]:
    number = 0
    for each in prose:
        number = number + 1 if each.kind == "numbered" else 0
        if each.break_to:
            yield "break:", each.break_to
        elif each.kind == "rule" or (each.kind in _MARKS and each.runs):
            yield (
                _MARKS[each.kind],
                _source(each.runs, _BREAK if each.kind == "read aloud" else " "),
            )
        elif each.rows:
            yield from (("", row) for row in _table(each))
            # Or a table that follows would become more rows of this one.
            yield " ", ""
        else:
            marker = {"bullet": "- ", "numbered": f"{number}. "}.get(each.kind, "")
            texts = (it.runs for it in as_plain_paragraphs((each,)) if it.runs)
            yield from (("", marker + _source(text, _BREAK)) for text in texts)


def _table(table: Paragraph) -> list[str]:
    rows = [[_source(cell, " ").replace("|", "\\|") for cell in row] for row in table.rows]
    if table.alignments:
        rows.insert(1, [_RULES[each] for each in table.alignments])
    return [f"| {' | '.join(row)} |" for row in rows]


def _source(text: Text, line_break: str) -> str:
    written = ""
    for link, runs in groupby(text, lambda run: run.link):
        alike = groupby(runs, lambda run: bool(run.refers_to or run.page_of))
        words = "".join(
            "".join(map(_reference, each)) if refers else _words(tuple(each))
            for refers, each in alike
        )
        if link.count("(") != link.count(")"):
            link = link.replace("(", "%28").replace(")", "%29")
        if link and written.endswith("!"):
            written = f"{written[:-1]}\\!"
        written += f"[{words}]({link})" if link else words
    return written.strip().replace("\n", line_break)


def _words(text: Text) -> str:
    return without_marks(text_source(text))


def _reference(run: Run) -> str:
    stars = "*" * run.italic + "**" * run.bold
    name = " ".join(re.sub(r"[{}]", "", run.refers_to or run.page_of).split())
    return stars + (f"[[{name}]]" if run.refers_to else f"{{page {name}}}") + stars
