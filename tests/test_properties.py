from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from statblock import render_bytes
from statblock.diagnostics import Report, Source
from statblock.diagnostics.display import as_text
from statblock.pipeline import compile_files
from statblock.project.authoring.rewrite import formatted
from statblock.resolve.sources import MemorySources
from statblock.rules.phases import every_phase
from statblock.wording.compose import word_block
from tests.mutations import damaged_sources, untidy_sources
from tests.support import MONSTERS, compile_source

LIBRARY = {path.stem: path.read_bytes() for path in MONSTERS.glob("*.mon")}


def monsters(text):
    return [each.monster for each in compile_source(text, **LIBRARY).compiled]


@given(st.one_of(st.text(), st.binary(), damaged_sources()))
def test_any_text_gives_monsters_or_diagnostics(text):
    result = compile_source(text, **LIBRARY)
    for found in result.diagnostics:
        assert found.hint in as_text(found) or not found.hint.isprintable()
    for each in result.compiled:
        word_block(each.monster)
        for phase in every_phase(each.monster):
            for block in (word_block(phase), word_block(phase, "2024", "metric")):
                printed = [entry for section in block.sections for entry in section.entries]
                assert sum(not entry.is_rule for entry in printed) == len(phase.entries)


@given(st.one_of(untidy_sources(), damaged_sources()))
def test_formatting_is_stable_and_keeps_meaning(text):
    report = Report()
    once = formatted(Source(Path("test.mon"), text), report)
    assert "unsafe-format" not in [found.code for found in report.diagnostics]
    if once is not None and "\0" not in text:
        assert formatted(Source(Path("test.mon"), once), report) == once
        assert monsters(once) == monsters(text)


@given(damaged_sources())
def test_compiled_json_reads_back_the_same(text):
    for monster in monsters(text):
        sources = MemorySources(
            {"a.json": render_bytes(monster, "json", style="2024", units="metric")}
        )
        again = compile_files([Path("a.json")], sources)
        assert [each.monster for each in again.compiled] == [monster]
