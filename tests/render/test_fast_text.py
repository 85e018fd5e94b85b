"""The stencil sets what WeasyPrint would."""

import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter

from statblock.render.cropped import block_pdf
from statblock.render.fast_text.setter import FastText
from statblock.render.options import RenderOptions, Theme
from statblock.render.typesetter import SPECIMEN, Typesetter
from statblock.wording.compose import word_block
from tests.support import brute, compiled, shipped

WITH_TRAITS = brute(
    """
    trait Magic
      intro: It casts.
      at will: light
      1/day: fly

      Then **rests**.
    action Bite
      It *bites*.

      Twice.
    section Legendary Actions
      One a round.
    legendary action Step
      It steps.
    """,
    speed="30 ft.",
)
# Lines of narrow words, each set off by another amount, so that some end at the very margin.
CROWDED = brute(
    "".join(
        f"action {name}\n  {'i ' * 130}\n\n  {name} {'i ' * 70}\n"
        for name in ("A", "Be", "Cut", "Dig")
    )
)
# In points, of which a pixel has 0.75. The two ways differ by 0.56 in a few gaps between words.
_LEEWAY_ACROSS, _LEEWAY_DOWN = 0.65, 0.1


def drawn(monster, options):
    """Returns the block's picture, its text by lines, and where each letter stands."""
    document = pypdfium2.PdfDocument(block_pdf(monster, Typesetter(options)))
    page = document[0]
    picture = page.render(scale=2).to_pil().convert("L").filter(ImageFilter.BoxBlur(2))
    textpage = page.get_textpage()
    text = textpage.get_text_range()
    places = [
        textpage.get_charbox(at)[:2] for at, letter in enumerate(text) if not letter.isspace()
    ]
    document.close()
    return picture, ["".join(line.split()) for line in text.splitlines()], places


@pytest.mark.parametrize("theme", ["classic", "modern", "ink"])
@pytest.mark.parametrize("style", ["2014", "2024"])
def test_it_looks_the_same(style, theme):
    options = RenderOptions(style, theme=Theme(theme))
    stencil = FastText(Typesetter(options).set([SPECIMEN])[0], style)
    for monster in map(compiled, (WITH_TRAITS, CROWDED, brute())):
        assert stencil.set(word_block(monster, style)) is not None
        picture, lines, places = drawn(monster, options)
        # Any CSS of a user's sends a block to WeasyPrint.
        true_picture, true_lines, true_places = drawn(
            monster, RenderOptions(style, theme=Theme(theme, " "))
        )
        assert lines == true_lines
        for (x, y), (true_x, true_y) in zip(places, true_places, strict=True):
            assert abs(x - true_x) < _LEEWAY_ACROSS and abs(y - true_y) < _LEEWAY_DOWN
        assert picture.size == true_picture.size
        assert ImageChops.difference(picture, true_picture).getextrema()[1] < 70


@pytest.mark.parametrize(
    "source",
    [
        shipped("hydra"),
        brute("trait A\n  - one"),
        brute("trait A\n  竜"),
        brute("trait A\n  " + "x" * 200),
    ],
    ids=["tags", "bullets", "script", "word"],
)
def test_what_the_specimen_does_not_show_is_declined(source):
    stencil = FastText(Typesetter(RenderOptions()).set([SPECIMEN])[0], "2014")
    assert stencil.set(word_block(compiled(source))) is None
