"""The core touches no file but the package's own. The import linter cannot see `Path.open`."""

import subprocess
import sys

from tests.support import MONSTERS, ROOT

PROGRAM = """
import sys
from pathlib import Path

files = {path.name: path.read_text("utf-8") for path in Path(sys.argv[1]).glob("*.mon")}
files |= {f"art/{path.name}": path.read_bytes() for path in Path(sys.argv[1], "art").iterdir()}
files["roll.mon"] = 'use "hydra.mon"\\ntable Luck\\n  | d1 | Then |\\n  | 1 | Hit Locations |'

def note(event, arguments):
    if event == "open" or event.startswith(("os.", "socket.", "subprocess.")):
        print(event, *arguments[:2], sep="\\t")

from statblock.pipeline import compile_files
from statblock.resolve.sources import MemorySources
from statblock.wording.compose import word_block

sys.addaudithook(note)
result = compile_files([Path(name) for name in files if name.endswith(".mon")], MemorySources(files))
assert result.tables and not result.diagnostics and [word_block(each.monster) for each in result.compiled]
"""


def test_compiling_reads_only_code_and_shipped_data(tmp_path):
    command = [sys.executable, "-B", "-c", PROGRAM, MONSTERS]
    output = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=True)
    code = (sys.prefix, sys.base_prefix, str(ROOT / "compiler"))
    events = [line.split("\t") for line in output.stdout.splitlines()]
    others = [each for each in events if not each[1].startswith(code)]
    shipped = tuple(str(ROOT / name) for name in ("grammar", "schemas", "monsters/tables"))
    assert others
    assert [each for each in others if not each[1].startswith(shipped)] == []
    assert {each[2] for each in events if each[0] == "open"} <= {"r", "rb"}
