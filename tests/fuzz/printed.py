"""What the targets that read printed blocks all promise."""

from pathlib import Path

from statblock import compile_text
from statblock.importers.document import Document, UnreadableError
from statblock.importers.lifting.lift import lift
from statblock.importers.record import BrokenRecord
from statblock.resolve.sources import MemorySources


def check_reader(reader, text):
    """Calls the reader and `lift` directly, so nothing can pass a bug off as a malformed file."""
    document = Document(Path("input"), text.encode(), MemorySources({}))
    try:
        reader.recognizes(document)
        results = list(reader.read(document))
    except UnreadableError as refusal:
        _check_refusal(refusal)
        return
    for result in results:
        assert 1 <= int(result.where.removeprefix("line ")) <= document.text.count("\n") + 1
        check_result(result)


def check_result(result):
    if isinstance(result, BrokenRecord):
        assert result.problem
    else:
        _check_lifting(result)


def _check_lifting(record):
    try:
        source = lift(record).text
    except UnreadableError as refusal:
        _check_refusal(refusal)
        return
    compiled = compile_text(source)
    assert not [found for found in compiled.diagnostics if found.severity == "error"], source
    (monster,) = compiled.monsters
    assert monster.abilities == record.abilities, source
    named = sum(bool(entry.name.strip(":. ")) for entry in record.entries)
    assert named <= len(monster.entries) <= len(record.entries), source


def _check_refusal(refusal):
    assert str(refusal)
    assert refusal.__context__ is None or isinstance(refusal.__context__, UnicodeError)
