"""A book of 334 monsters, beside plain WeasyPrint, Chromium and Typst."""

import os
import shutil
import sys
import tempfile
import time

from statblock.render.fonts import FACES
from tests.benchmarks.importing import BESTIARY, cold, tenfold
from tests.benchmarks.timing import TOOLS, medians, report, seconds, with_memory
from tests.benchmarks.typst_book import typst_source

_QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --no-pdf-header-footer"
_FONTS_AND_COLORS = """
@font-face { font-family: Own; font-weight: bold; src: url(own.ttf); }
h1, h2 { font-family: Own, serif; color: #1d4d2b; }
.block { background: #eef5ea; border-color: #1d4d2b; }
"""


def chromium(html, folder):
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={tempfile.mkdtemp(dir=folder)}"
    return seconds(
        [
            shutil.which("chromium"),
            *_QUIET.split(),
            *as_root,
            profile,
            f"--print-to-pdf={folder / 'chromium.pdf'}",
            html,
        ]
    )


def plain_weasyprint(html, folder):
    """At its best: balancing the columns, as the HTML asks, takes it four times as long."""
    (folder / "unbalanced.css").write_text(".columns, .listing { column-fill: auto }")
    return seconds(
        [TOOLS / "weasyprint", "-s", folder / "unbalanced.css", html, folder / "plain.pdf"]
    )


def main(folder):
    statblock, monsters = TOOLS / "statblock", folder / "monsters"
    seconds([statblock, "import", BESTIARY, "-o", monsters])
    book = [statblock, "build", monsters, "--layout", "book", "-o"]
    warm = cold(folder)
    seconds([*book, folder / "warm", "--format", "pdf,html"], env=warm)
    html = folder / "warm/bestiary.html"
    (folder / "book.typ").write_text(typst_source(monsters), "utf-8")
    typst = f"import typst; typst.compile('book.typ', 'typst.pdf', font_paths=[{str(FACES[0].path.parent)!r}], ignore_system_fonts=True)"

    def edited():
        with (monsters / "goblin.mon").open("a") as file:
            file.write(
                f"\n  trait Edit {time.time_ns()}\n    It has changed, by a few lines that move those after it.\n"
            )
        return seconds([*book, folder / "warm"], env=warm)

    (folder / "own.css").write_text(_FONTS_AND_COLORS)
    shutil.copy(next(it.path for it in FACES if "Spectral-Bold." in it.file), folder / "own.ttf")
    variants = {
        "--parts auto": (["--parts", "auto"], 1.3),
        "a theme of fonts and colors": (["--theme", folder / "own.css"], 1.3),
        "tome": (["--theme", "tome"], 1.3),
        "tagged": (["--tagged"], 1.5),
    }

    def varied(flags):
        return lambda: seconds([*book, folder / "varied", *flags], env=cold(folder))

    times = medians(
        {
            "chromium": lambda: chromium(html, folder),
            "typst": lambda: seconds([sys.executable, "-c", typst], cwd=folder),
            "edited": edited,
            "unchanged": lambda: seconds([*book, folder / "warm"], env=warm),
            "cold": lambda: seconds([*book, folder / "cold"], env=cold(folder)),
            "check": lambda: seconds([statblock, "check", monsters], env=cold(folder)),
            **{name: varied(flags) for name, (flags, _) in variants.items()},
        },
        rounds=3,
    )
    same = (folder / "cold/bestiary.pdf").read_bytes() == (
        folder / "warm/bestiary.pdf"
    ).read_bytes()
    print(f"after three edits, the bytes equal a cold build's: {same}")
    report("book, cold / Typst", times["cold"], times["typst"], 2)
    for name, (_, target) in variants.items():
        report(f"book, cold, {name} / plain", times[name], times["cold"], target)
    report("book, cold / Chromium", times["cold"], times["chromium"], 2)
    report("book, one monster edited / Chromium", times["edited"], times["chromium"], 0.35)
    report("book, one monster edited / Typst", times["edited"], times["typst"], 0.5)
    report("book, nothing changed / Chromium", times["unchanged"], times["chromium"], 0.15)
    report("check, cold / Chromium", times["check"], times["chromium"], 0.5)
    report(
        "book, cold / plain WeasyPrint",
        times["cold"],
        plain_weasyprint(html, folder),
        0.5,
    )

    seconds([statblock, "import", tenfold(folder), "-o", folder / "ten"])
    taken, megabytes = with_memory(
        [statblock, "build", folder / "ten", "--layout", "book", "-o", folder / "big"],
        env=cold(folder),
    )
    report(f"book, ten times the monsters ({megabytes} MB)", taken, times["cold"], 12)
