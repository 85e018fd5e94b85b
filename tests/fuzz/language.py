"""Any text compiles or is refused. What compiles can be worded, formatted and read back."""

import re
from pathlib import Path

from statblock.diagnostics import Report, Source
from statblock.diagnostics.display import as_json, as_text
from statblock.pipeline import compile_files
from statblock.project.authoring.rewrite import formatted
from statblock.resolve.sources import MemorySources
from statblock.schema.codec import to_json
from statblock.wording.compose import with_entry_texts, word_block
from statblock.wording.encounters import difficulty_words

ROOT = Path(__file__).parents[2]
_PATH = Path("test.mon")
_LONGEST_SEED = 4000
_HEAD = "monster Brute\n  Large giant\n  hp: 8d10\n  abilities: 18 14 16 7 12 9\n  cr: 5\n"
_ENCOUNTER = """
encounter Den
  party: four 7th-level characters and 1 level 2
  monsters: 2 "Brute" at A1 and B2; test/Brutes x3
  Round 2: a Brute @C3.
  grid: 9x9

  Round 3: It rains on [[Brute]].

book Dens
  encounter: Den
"""


def seeds():
    """The shipped files, the error cases and the manual's examples."""
    paths = [*ROOT.glob("monsters/**/*.mon"), *ROOT.glob("tests/cases/errors/*.mon")]
    paths += ROOT.glob("tests/cases/books/*.mon")
    paths += ROOT.glob("tests/cases/bosses/*.mon")
    texts = [path.read_text("utf-8", errors="replace") for path in sorted(paths)]
    for page in ("language", "books", "tables", "writing", "bosses", "encounters"):
        manual = (ROOT / f"docs/{page}.md").read_text("utf-8")
        for fragment, text in re.findall(r"```mon( fragment)?[^\n]*\n(.*?)```", manual, re.DOTALL):
            texts.append(_HEAD + re.sub("(?m)^", "  ", text) if fragment else text)
    texts.append(_HEAD + _ENCOUNTER)
    return [text for text in texts if len(text.encode()) < _LONGEST_SEED]


def check(text):
    content = text.encode()
    result = _compile(_PATH, content)
    for found in result.diagnostics:
        as_text(found).encode()
        as_json(found)
    for each in result.compiled:
        word_block(each.monster, "2014", "imperial")
        word_block(each.monster, "2024", "metric")
        written = to_json(with_entry_texts(each.monster, "2024", "metric"))
        again = _compile(Path("test.json"), written)
        assert _meaning(again)[0] == [each.monster], again.diagnostics
    for each in result.encounters:
        difficulty_words(each.encounter)
        again = _compile(Path("test.json"), to_json(each.encounter))
        assert _meaning(again)[2] == [each.encounter], again.diagnostics
    if result.compiled or result.tables or result.books:
        _check_formatter(Source.decode(_PATH, content), result)


def _check_formatter(source, result):
    report = Report()
    tidy = formatted(source, report)
    assert "unsafe-format" not in [found.code for found in report.diagnostics]
    if tidy is not None:
        assert _meaning(_compile(_PATH, tidy.encode())) == _meaning(result)


def _compile(path, content):
    return compile_files([path], MemorySources({str(path): content}))


def _meaning(result):
    return (
        [each.monster for each in result.compiled],
        [each.table for each in result.tables],
        [each.encounter for each in result.encounters],
    )
