"""The handouts of 334 monsters, beside the last release's."""

import io
import re
import subprocess
import sys
import tarfile

from tests.benchmarks.importing import BESTIARY, cold
from tests.benchmarks.timing import report, seconds
from tests.support import ROOT


def release_in(folder):
    """Unpacks the commit that `.ci/run` compares with. Returns False without the history."""
    commit = re.search(r"^release=(\w+)", (ROOT / ".ci/run").read_text(), re.M)[1]
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if not archive.returncode:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
    return not archive.returncode


def main(folder, every=1):
    def run(root, *arguments):
        env = cold(folder) | {"PYTHONPATH": str(root / "compiler")}
        return seconds([sys.executable, "-m", "statblock", *arguments], env=env, cwd=folder)

    if not release_in(folder / "release"):
        print("handouts: skipped, because the release's commit is absent")
        return
    # The release converts them, so that both can read them.
    run(folder / "release", "import", BESTIARY, "-o", "monsters")
    monsters = sorted((folder / "monsters").glob("*.mon"))[::every]
    ours, theirs = (
        run(root, "build", *monsters, "-o", f"by-{root.name}")
        for root in (ROOT, folder / "release")
    )
    report(f"{len(monsters)} handouts, cold / the release's", ours, theirs, 0.5)
