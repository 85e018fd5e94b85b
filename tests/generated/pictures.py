"""The README's pictures: the page of its own source, and a spread of the showcase."""

import re
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageOps

from statblock import compile_text, render_bytes
from tests.support import ROOT, SHOWCASE, run

_CHAPTER = "The Fen"


def handout():
    source = re.search(r"```mon\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    (monster,) = compile_text(source).monsters
    page = pypdfium2.PdfDocument(render_bytes(monster, "pdf"))[0]
    picture = page.render(scale=1.8).to_pil().convert("RGB")
    return ImageOps.expand(picture.crop(ImageChops.invert(picture).getbbox()), 16, "white")


def spread():
    with tempfile.TemporaryDirectory() as folder:
        run("build", SHOWCASE, "--layout", "book", "--theme", "tome", "-o", folder)
        book = pypdfium2.PdfDocument(next(Path(folder).glob("*.pdf")).read_bytes())
    opener = next(it for it in book.get_toc() if it.get_title() == _CHAPTER).get_dest().get_index()
    # The cover is a right-hand page, so a left-hand one has an odd index.
    first = opener - 1 + opener % 2
    left, right = (book[index].render(scale=1.3).to_pil() for index in (first, first + 1))
    both = Image.new("RGB", (left.width + right.width, left.height))
    both.paste(left)
    both.paste(right, (left.width, 0))
    return both


def draw_readme_pictures():
    handout().quantize(128).save(ROOT / "docs/handout.png", optimize=True)
    spread().save(ROOT / "docs/spread.jpg", quality=82, optimize=True)
