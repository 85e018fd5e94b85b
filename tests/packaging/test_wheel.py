"""The wheel, installed away from the checkout, builds what the checkout builds."""

import os
import subprocess
import sys

from tests.support import MONSTERS, ROOT, SHOWCASE, run


def test_the_wheel_builds_the_same_handout_and_book(here):
    def python(*arguments, **options):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            capture_output=True,
            text=True,
            check=False,
            **options,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    python("-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    (wheel,) = (here / "dist").glob("*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel)
    installed = os.environ | {"PYTHONPATH": str(here / "site")}
    where = python(
        "-c", "from statblock.package_data import *; print(data_folder('grammar'))", env=installed
    )
    assert where.startswith(str(here / "site"))

    source = here / "site/statblock/_data/monsters/manticore.mon"
    python("-m", "statblock", "build", source, "-o", "theirs", "--no-cache", env=installed)
    run("build", MONSTERS / "manticore.mon", "-o", "ours")
    name = "paragon-manticore.pdf"
    assert (here / "theirs" / name).read_bytes() == (here / "ours" / name).read_bytes()

    book = ("--layout", "book", "--theme", "tome", "--no-cache")
    showcase = source.with_name(SHOWCASE.name)
    python("-m", "statblock", "build", showcase, "-o", "their-book", *book, env=installed)
    run("build", SHOWCASE, "-o", "our-book", *book)
    (theirs,), (ours,) = (here.glob(f"{whose}-book/*.pdf") for whose in ("their", "our"))
    assert theirs.read_bytes() == ours.read_bytes()
