"""Pictures are printed no finer than they need be, and no cache holds a copy of one."""

import base64
import io
import json
import random
import re

import pypdfium2.raw as pdfium
import pytest
from PIL import Image, ImageCms

import statblock
from statblock.render import resampling
from statblock.render.resampling import resampled
from tests.render.printed import opened
from tests.render.test_pictures import BLUE, RED, exif, saved, tells
from tests.support import brute, run


def photo(seed=1, size=(1500, 2000)):
    grain = Image.frombytes("RGB", (300, 400), random.Random(seed).randbytes(360_000))
    return saved(grain.resize(size), "JPEG", quality=90, exif=exif())


def pixels_an_inch(path):
    """Of each bitmap in a PDF."""
    with opened(path) as document:
        kinds = [pdfium.FPDF_PAGEOBJ_IMAGE]
        found = []
        for image in (each for page in document for each in page.get_objects(kinds)):
            matrix, holder = image.get_matrix(), image.container
            while holder:
                matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
            found.append(72 * image.get_px_size()[0] / abs(matrix.a))
        return found


@pytest.mark.parametrize(
    ("flags", "name", "fineness"),
    [
        ((), "brute", 200),
        (("--players",), "brute-players", 200),
        (("--layout", "book"), "bestiary", 200),
        (("--layout", "book", "--paper", "a5"), "bestiary", 200),
        (("--layout", "cards"), "cards", 200),
        (("--layout", "cards", "--bleed"), "cards", 300),
        (("--print", "lulu"), "bestiary-interior", 300),
    ],
)
def test_a_photo_is_scaled_to_its_printed_size(here, flags, name, fineness):
    (here / "a.jpg").write_bytes(photo(size=(2400, 3200)))
    (here / "a.mon").write_text(brute(image="a.jpg"))
    assert "coarse" not in run("build", "a.mon", *flags).output
    assert pixels_an_inch(here / f"build/{name}.pdf") == [pytest.approx(fineness, abs=2)]


def test_html_carries_it_scaled_and_json_whole(here):
    (here / "a.jpg").write_bytes(photo())
    (here / "a.mon").write_text(brute(image="a.jpg"))
    run("build", "a.mon", "--format", "html,json,pdf")
    (carried,) = re.findall(
        'data:image/jpeg;base64,([^"]+)', (here / "build/brute.html").read_text()
    )
    # Half of the 10 inches of a page's text.
    assert Image.open(io.BytesIO(base64.b64decode(carried))).size == (750, 1000)
    whole = json.loads((here / "build/brute.json").read_text())["image"]["data"]
    assert Image.open(io.BytesIO(base64.b64decode(whole))).size == (1500, 2000)
    run("build", "build/brute.json", "-o", "again")
    (monster,) = statblock.compile_paths("a.mon").monsters
    assert (
        (here / "build/brute.pdf").read_bytes()
        == (here / "again/brute.pdf").read_bytes()
        == statblock.render_bytes(monster)
    )


def test_an_edit_neither_copies_a_picture_nor_scales_it_again(here, monkeypatch):
    monkeypatch.setenv("STATBLOCK_CACHE_DIR", str(here / "cache"))
    for number in range(3):
        (here / f"{number}.jpg").write_bytes(photo(number))
    text = brute("lore\n  WORD", image="0.jpg") + "book B\n  chapter C\n    WORD\n\n"
    text += "    picture: 1.jpg\n\n    picture: 2.jpg\n      place: wide\n"

    def build(word, *flags):
        (here / "a.mon").write_text(text.replace("WORD", word))
        assert run("build", "a.mon", "--layout", "book", "--strict", *flags).exit_code == 0
        return sum(path.stat().st_size for path in here.glob("cache/*/*"))

    before = build("Wet")
    with monkeypatch.context() as patch:
        patch.delattr(resampling, "_saved")
        added = build("Dry") - before
    book = (here / "build/b.pdf").read_bytes()
    assert len(pixels_an_inch(book)) == 3 and added - len(book) < 60_000
    build("Dry", "--no-cache")
    assert (here / "build/b.pdf").read_bytes() == book
    (here / "1.jpg").write_bytes(photo(9))
    build("Dry")
    assert (here / "build/b.pdf").read_bytes() != book


def test_only_an_enlarged_picture_is_too_coarse_for_a_screen(here):
    Image.new("RGB", (170, 220), BLUE).save(here / "a.png")
    Image.new("RGB", (170, 220), RED).save(here / "b.png")
    text = "book B\n  chapter C\n    picture: a.png\n      place: page\n" + brute(image="b.png")
    (here / "a.mon").write_text(text)
    output = run("build", "a.mon", "--layout", "book").output
    assert output.count("coarse-picture") == 1
    assert re.search(r"a.mon:3:.*'a.png' prints 8.5 inches wide, at 20 pixels an inch", output)


def test_photos_become_jpeg_and_drawings_and_transparency_stay_png():
    def kind(image):
        scaled = Image.open(io.BytesIO(resampled(saved(image, "PNG"), (300, 400), False)))
        return scaled.format, scaled.mode

    grainy = Image.open(io.BytesIO(photo(size=(600, 800))))
    assert kind(grainy) == kind(grainy.convert("RGBA")) == ("JPEG", "RGB")
    assert kind(Image.new("P", (600, 800))) == ("PNG", "RGB")
    grainy.putalpha(200)
    assert kind(grainy) == ("PNG", "RGBA")


def test_a_color_profile_is_applied_and_left_out():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # The same profile with its red and its blue exchanged.
    profile = profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    data = saved(Image.new("RGB", (40, 40), RED), "JPEG", icc_profile=profile)
    scaled = Image.open(io.BytesIO(resampled(data, (40, 40), True)))
    assert scaled.getpixel((20, 20)) == pytest.approx(BLUE, abs=5)
    assert "icc_profile" not in scaled.info


def test_no_output_for_players_holds_a_secret_or_exif_data(here):
    Image.open(io.BytesIO(photo())).save(here / "a.webp", exif=exif(), method=0)
    (here / "b.jpg").write_bytes(photo(2))
    Image.new("RGB", (300, 300), RED).save(here / "geese.png")
    secrets = "secrets\n  It fears geese.\n\n  ![Seven geese](geese.png)\n"
    later = "phase Second\n  begins: at 0 hit points\n  secrets\n    And more geese.\n"
    body = f"lore\n  It is large.\n\n  ![A fen](b.jpg)\n{secrets}{later}"
    (here / "a.mon").write_text(brute(body, image="a.webp"))
    assert tells((here / "a.webp").read_bytes()) and tells((here / "b.jpg").read_bytes())
    for flags, pictures, has_secret in (((), 3, True), (("--players",), 2, False)):
        result = run("build", "a.mon", "--format", "pdf,html", "-o", pictures, *flags)
        assert result.exit_code == 0, result.output
        html, pdf = sorted(here.glob(f"{pictures}/brute*"))
        with opened(pdf) as document:
            words = "".join(page.get_textpage().get_text_range() for page in document)
        assert ("geese" in words) == ("geese" in html.read_text()) == has_secret
        assert len(pixels_an_inch(pdf)) == html.read_text().count("<img") == pictures
        for content in (pdf.read_bytes(), html.read_bytes()):
            assert not tells(content) and b"Exif\0" not in content
