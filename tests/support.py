"""Short ways to write a monster, compile it and read what is printed."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pypdfium2
from typer.testing import CliRunner

from statblock.cli.app import app_for
from statblock.diagnostics.display import as_text
from statblock.model.fields import MONSTER_FIELDS
from statblock.model.prose import plain, plain_prose
from statblock.pipeline import compile_files
from statblock.resolve.sources import MemorySources
from statblock.wording.compose import word_block

ROOT = Path(__file__).parent.parent
MONSTERS = ROOT / "monsters"
SHARED = ROOT.parent / "shared"
SHOWCASE = MONSTERS / "showcase.mon"
MONSTER_FILES = sorted(path for path in MONSTERS.glob("*.mon") if path != SHOWCASE)
ART = {f"art/{path.name}": path.read_bytes() for path in (MONSTERS / "art").iterdir()}

# Every modifier differs, so a number shows which ability it came from.
_USUAL = {
    "hit points": "8d10",
    "abilities": "str 18, dex 14, con 16, int 7, wis 12, cha 9",
    "challenge": "5",
}


def brute(body="", type_line="Large monstrosity, unaligned", **fields):
    """A monster's source. A field given as None is left out."""
    given = _USUAL | {name.replace("_", " "): value for name, value in fields.items()}
    lines = [type_line, *(f"{name}: {value}" for name, value in given.items() if value is not None)]
    text = "\n".join(lines) + "\n" + textwrap.dedent(body).strip("\n")
    return "monster Brute\n" + textwrap.indent(text, "  ").rstrip() + "\n"


def example_of(name):
    """The body and the fields that give `brute` the table's example of a monster's field."""
    example = MONSTER_FIELDS[name].example
    if name == "line":
        return f"line {example}\n", {}
    parts = "part heart\n  hit points: 5\npart core\n  hit points: 5\n" if name == "dies" else ""
    return parts, {name.replace(" ", "_"): example}


def boss(name):
    """The source of one of the bosses that the tests share."""
    return (ROOT / f"tests/cases/bosses/{name}.mon").read_text(encoding="utf-8")


def compile_source(text, **others):
    files = {"test.mon": text} | {f"{name}.mon": other for name, other in others.items()}
    files |= ART
    return compile_files([Path("test.mon")], MemorySources(files))


def codes(text, **others):
    return [found.code for found in compile_source(text, **others).diagnostics]


def compiled(text, warnings=(), **others):
    """The last monster of the source, which must give exactly these warnings."""
    result = compile_source(text, **others)
    shown = "".join(map(as_text, result.diagnostics))
    assert [found.code for found in result.diagnostics] == list(warnings), shown
    return result.compiled[-1].monster


def shipped(name):
    return (MONSTERS / f"{name}.mon").read_text(encoding="utf-8")


def lines(monster, style="2014", units="imperial"):
    block = word_block(monster, style, units)
    every = (*block.head, *filter(None, [block.initiative]), *block.details)
    return {line.label: plain(line.text) for line in every}


def entries(monster, style="2014", units="imperial"):
    block = word_block(monster, style, units)
    return {
        entry.name: plain_prose(entry.prose)
        for section in block.sections
        for entry in section.entries
    }


def losses(monster):
    """What the parts table says under "When destroyed"."""
    table = next(section.table for section in word_block(monster).sections if section.table)
    return {row[0][0].text: plain(row[-1]) for row in table.rows}


def run(*arguments, input=None):
    words = list(map(str, arguments))
    return CliRunner().invoke(app_for(words), words, input=input, catch_exceptions=False)


def run_process(*arguments, prelude="", **options):
    """In a process of its own, after running `prelude`."""
    program = f"{prelude}\nfrom statblock.cli import main\nmain()"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def run_capped(*arguments, seconds=20, megabytes=1000, prelude="", **options):
    """The system stops it at these caps on processor time and memory, which fails the test."""
    prelude += (
        "\nimport resource\n"
        f"resource.setrlimit(resource.RLIMIT_CPU, ({seconds}, {seconds}))\n"
        f"resource.setrlimit(resource.RLIMIT_DATA, ({megabytes} << 20, {megabytes} << 20))"
    )
    result = run_process(*arguments, prelude=prelude, **options)
    assert result.returncode in (0, 1, 2), f"stopped by signal {-result.returncode}"
    assert "Traceback" not in result.stderr, result.stderr
    assert "ran out of memory" not in result.stderr
    assert "a fault in statblock" not in result.stderr, result.stderr
    return result


def pdf_pages(content):
    """The text of each page, on one line."""
    document = pypdfium2.PdfDocument(content)
    try:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
    finally:
        document.close()


def outputs_in(folder):
    """The files of an output folder, in order, without the build's own record."""
    return sorted(path for path in Path(folder).iterdir() if path.name != ".statblock-outputs")
