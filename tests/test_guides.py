"""Follows the tutorial and each guide from top to bottom, in an empty folder.

mon, text file   saved under the last such name in the words above; `continued` adds to that file
sh               commands, which must succeed unless the file has a `mistake`
text typed       what is typed into the `fight` above it
text output      words that the commands above it print
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.support import MONSTERS, ROOT, run
from tests.test_docs import FENCE, on_one_line

GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
_FILE_NAME = re.compile(r"`([\w/-]+\.(?:mon|txt))`")
_AUTHOR = ("-c", "user.name=Test", "-c", "user.email=test@example.org")


def preview(*arguments):
    command = [sys.executable, "-m", "statblock", *arguments, "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(server.stdout.readline().strip()) as page:
                assert page.status == 200
        finally:
            server.terminate()


def carry_out(line, typed, status):
    program, *arguments = shlex.split(line, comments=True)
    if program == "cd":
        os.chdir(*arguments)
    elif program == "git":
        subprocess.run(["git", *_AUTHOR, *arguments], check=True, capture_output=True)
    elif arguments[0] == "preview":
        preview(*arguments)
    else:
        assert program == "statblock"
        # With --strict, a refused command fails the fight.
        result = run(*arguments, *["--strict"] * bool(typed), input=typed)
        assert result.exit_code == status, f"{line}\n{result.output}"
        return result.output
    return ""


def follow(text):
    """Returns how many commands were run."""
    fences = list(FENCE.finditer(text))
    file, sound, said, status, commands = None, "", "", 0, 0
    for fence, after in zip(fences, [*fences[1:], None], strict=True):
        marks, body = set(fence[2].split()), fence[3]
        if marks & {"mon", "file"}:
            if "continued" not in marks:
                file, sound = Path(_FILE_NAME.findall(text[: fence.start()])[-1]), ""
            status = int("mistake" in marks)
            file.write_text(written := f"{sound}\n{body}".lstrip(), "utf-8")
            sound = sound if status else written
        elif "sh" in marks:
            typed = after[3] if after and after[2] == "text typed" else None
            said = "".join(carry_out(line, typed, status) for line in body.splitlines())
            commands += len(body.splitlines())
        elif "output" in marks:
            assert on_one_line(body) in on_one_line(said)
    return commands


@pytest.mark.parametrize("page", [ROOT / "docs/tutorial.md", *GUIDES], ids=lambda page: page.stem)
def test_it_can_be_followed_to_its_end(page, here):
    text = page.read_text("utf-8")
    if "`bestiary.pdf`" in text:
        run("build", MONSTERS / "hydra.mon", MONSTERS / "wyvern.mon", "--layout", "book", "-o", ".")
    if "git commit" in text and not shutil.which("git"):
        pytest.skip("git is not on PATH")
    assert follow(text) >= 3
    assert list(here.rglob("*.pdf"))


def test_the_readme_lists_every_page_and_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    linked = set()
    for page in pages:
        prose = re.sub(r"`[^`\n]*`", "``", FENCE.sub("", page.read_text("utf-8")))
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose):
            name, _, anchor = target.partition("#")
            path = (page.parent / name).resolve() if name else page
            assert path.exists(), f"{page.name}: {target}"
            linked |= {path} if page.name == "README.md" else set()
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
                slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
                assert anchor in slugs, f"{page.name}: {target}"
    assert set(pages[1:]) <= linked
