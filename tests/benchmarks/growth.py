"""Ten times as much of one thing beside one time; and refusing too much beside an ordinary run."""

import io
import re
import subprocess
import time

from PIL import Image

from statblock import limits
from tests.benchmarks.importing import cold
from tests.benchmarks.timing import TOOLS, medians, report
from tests.importers.word_files import Docx
from tests.support import brute

_ATTACK = "action Bite\n  melee: str\n  hit: 2d8 + str piercing\n"
_BLOCK = (
    "**Gnat {}**",
    "*Tiny beast, unaligned*",
    "**Armor Class** 9",
    "**Hit Points** 2 (1d4)",
    "**Speed** 10 ft.",
    "STR 1 DEX 12 CON 10 INT 1 WIS 5 CHA 1",
    "**Challenge** 0 (10 XP)",
    "**Actions**",
    "***Nip.*** *Melee Weapon Attack:* +3 to hit, reach 5 ft., one target. *Hit:* 1 piercing damage.",
)


def document(folder, monsters):
    paragraphs = (Docx.p(line.format(number)) for number in range(monsters) for line in _BLOCK)
    (folder / "a.docx").write_bytes(Docx.file("".join(paragraphs)))
    return "import", "a.docx", "--force"


def long_document(folder, paragraphs):
    (folder / "a.docx").write_bytes(Docx.file(Docx.p("Words.") * paragraphs))
    return "import", "a.docx"


def phases(folder, count):
    later = "".join(
        f"phase P{number}\n  begins: at 0 hit points\n  armor class: {11 + number % 9}\n"
        for number in range(count)
    )
    bosses = (brute(_ATTACK + later).replace("Brute", f"Boss {letter}") for letter in "ABCDE")
    (folder / "a.mon").write_text("".join(bosses))
    return "build", "a.mon"


def encounter(folder, creatures):
    """Ten creatures of each kind."""
    names = [f"Kind {number}x" for number in range(min(creatures // 10, 50))]
    (folder / "zoo.mon").write_text("".join(brute(_ATTACK).replace("Brute", it) for it in names))
    listed = ", ".join(f"{creatures // len(names)} {name} at B2" for name in names)
    fields = f"  party: 4 level 5\n  monsters: {listed}\n  grid: 30 by 20\n"
    (folder / "a.mon").write_text(f'use "zoo.mon"\nencounter War\n{fields}')
    return "build", "a.mon"


def pictures(folder, count, size=(1600, 1200)):
    for number in range(count):
        saved = io.BytesIO()
        Image.new("L", size, number).save(saved, "PNG")
        (folder / f"{number}.png").write_bytes(saved.getvalue())
    placed = "".join(f"\n  Words.\n\n  picture: {number}.png\n" for number in range(count))
    (folder / "a.mon").write_text(f"{brute()}book Album\n{placed}")
    return "build", "a.mon", "--layout", "book"


def vast_picture(folder, pixels):
    return pictures(folder, 1, (10_000, pixels // 10_000))


CASES = {
    "documents": ((document, 50), (long_document, 2 * limits.MOST_PARAGRAPHS)),
    "phases": ((phases, limits.MOST_PHASES // 10), (phases, 100 * limits.MOST_PHASES)),
    "encounters": ((encounter, limits.MOST_CREATURES // 10), (encounter, 10**6)),
    "pictures": ((pictures, 5), (vast_picture, 2 * limits.MOST_PIXELS)),
}


def timed(folder, write, amount, refused=False):
    """Writes the input, and returns a function that times the command on it."""
    folder.mkdir()
    command = [TOOLS / "statblock", *write(folder, amount), "-o", "out"]

    def run():
        start = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=cold(folder), capture_output=True, text=True)
        said = done.stdout + done.stderr
        assert (
            re.search("at most|more than|the most is", said) if refused else not done.returncode
        ), said
        return time.perf_counter() - start

    return run


def main(folder):
    for name, ((write, amount), too_much) in CASES.items():
        contenders = {
            "one": timed(folder / f"{name}-one", write, amount),
            "ten": timed(folder / f"{name}-ten", write, 10 * amount),
            "refused": timed(folder / f"{name}-refused", *too_much, refused=True),
        }
        times = medians(contenders, rounds=3)
        report(f"{name}, ten times as many", times["ten"], times["one"], 12)
        report(f"{name}, a refusal / the run with ten times", times["refused"], times["ten"], 1)
