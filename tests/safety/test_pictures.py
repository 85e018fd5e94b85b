"""Pictures that are damaged, or that cost far more than their size."""

import base64
import io
import json
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from statblock import render_bytes
from statblock.cache import digest
from statblock.model.picture import Picture, PictureFile
from statblock.project.compiling import compile_project
from statblock.render import guard
from tests.render.printed import picture
from tests.support import brute, compiled, run

PNG, JPEG = picture("PNG", (0, 0, 200)), picture("JPEG", (0, 0, 200))


def png_of_size(side):
    """Only the header says so."""
    header = b"IHDR" + struct.pack(">II", side, side) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def svg(inside, before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{inside}</svg>'.encode()


def inside_svg(data):
    return svg(f'<image href="data:image/png;base64,{base64.b64encode(data).decode()}"/>')


DOUBLING = "".join(
    f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30)
)
BAD = {
    "a cut PNG": (PNG[:-60], "damaged"),
    "a cut JPEG": (JPEG[:-200], "damaged"),
    "a large PNG": (png_of_size(7000), "40 million pixels"),
    "a vast PNG": (png_of_size(60_000), "40 million pixels"),
    "a broken SVG": (svg("<g>"), "damaged"),
    "entities": (svg("&b;", '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), "entities"),
    "an outside entity": (svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "a.mon">]>'), "entities"),
    "doubling": (svg('<rect id="g0"/>' + DOUBLING), "100,000 shapes"),
    "a circle": (svg('<g id="a"><use href="#a"/></g>'), "100 deep"),
    "depth": (svg("<g>" * 2000 + "</g>" * 2000), "100 deep"),
    "a vast PNG inside": (inside_svg(png_of_size(60_000)), "a picture inside it"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_picture_is_left_out_with_its_reason(here, name):
    data, reason = BAD[name]
    (here / "art").write_bytes(data)
    (here / "a.mon").write_text(brute(image="art"))
    result = run("build", "a.mon", "--format", "json")
    assert "warning[missing-picture]" in result.output and reason in result.output
    assert "image" not in json.loads((here / "build/brute.json").read_text())


def test_ordinary_pictures_pass(here):
    progressive = io.BytesIO()
    Image.new("CMYK", (90, 90)).save(progressive, "JPEG", progressive=True)
    namespace = '<!DOCTYPE svg [<!ENTITY ns_x "urn:x">]>'
    reused = '<linearGradient id="g"/><rect id="r" fill="url(#g)"/><use href="#r"/>'
    (here / "a.mon").write_text(brute(image="art"))
    for data in (PNG, JPEG, progressive.getvalue(), svg(reused, namespace), inside_svg(JPEG)):
        (here / "art").write_bytes(data)
        assert run("check", "a.mon", "--strict").exit_code == 0


def test_a_picture_inside_compiled_json_is_checked_too(here):
    document = json.loads(render_bytes(compiled(brute()), "json"))
    data = base64.b64encode(png_of_size(60_000)).decode()
    document["map"] = {"name": "m.png", "media_type": "image/png", "data": data}
    (here / "a.json").write_text(json.dumps(document))
    assert "40 million pixels" in run("check", "a.json").output


def test_a_themes_picture_is_checked_too(here):
    (here / "a.mon").write_text(brute())
    (here / "vast.png").write_bytes(png_of_size(60_000))
    (here / "a.css").write_text("p { background: url(vast.png) }")
    result = run("build", "a.mon", "--theme", "a.css", "--format", "html")
    assert "40 million pixels" in result.output


def test_one_file_cannot_take_in_pictures_without_end(here, monkeypatch):
    monkeypatch.setattr("statblock.project.compiling.MOST_PICTURES_FOR_A_FILE", 5 * len(PNG))
    for n in range(9):
        (here / f"{n}.png").write_bytes(PNG)
    (here / "a.mon").write_text(
        "".join(brute(image=f"{n}.png").replace("Brute", f"B{n}") for n in range(9))
    )
    assert "add up to more than" in run("check", "a.mon", "--no-cache").output


def test_an_svg_that_the_typesetter_cannot_draw(here):
    (here / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="a b"/>')
    (here / "a.mon").write_text(brute(image="a.svg"))
    assert "an SVG in 'Brute' cannot be drawn" in run("build", "a.mon").output


def test_the_time_allowed_grows_with_pictures():
    art = Picture("a.png", "image/png", bytes(20 * 2**20))
    plain = compiled(brute())
    more = guard.seconds_for(replace(plain, image=art, map=art), 500) - guard.seconds_for(
        plain, 500
    )
    assert more > 300


def test_the_api_is_stopped_off_the_main_thread(monkeypatch):
    def endless(*_):
        for _ in range(10**9):
            pass

    monkeypatch.setattr("statblock.render.handouts.drawing.handout_pdf", endless)
    monkeypatch.setattr(guard, "SECONDS", 0)
    monkeypatch.setattr(guard, "CHARACTERS_A_SECOND", 10**6)
    with ThreadPoolExecutor(1) as pool, pytest.raises(RuntimeError, match="far too long"):
        pool.submit(render_bytes, compiled(brute())).result()


@pytest.mark.parametrize("layout", ["book", "handout"])
@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_bytes(JPEG)])
def test_a_picture_that_changes_during_a_build(here, monkeypatch, layout, change):
    def then_changed(*given):
        compiled_files = compile_project(*given)
        change(here / "art.png")
        return compiled_files

    monkeypatch.setattr("statblock.cli.building.compile_project", then_changed)
    (here / "art.png").write_bytes(PNG)
    (here / "a.mon").write_text(brute(image="art.png"))
    result = run("build", "a.mon", "--layout", layout, "--no-cache")
    assert result.exit_code == 1 and "changed while it was being printed" in " ".join(
        result.output.split()
    )
    assert not list(here.glob("build/*.pdf"))


def test_compiled_json_cannot_name_a_file_as_a_build_does(here):
    (here / "private.png").write_bytes(PNG)
    file = PictureFile(digest(PNG), bytes(here / "private.png"), len(PNG), 9, 9)
    data = base64.b64encode(file.as_data()).decode()
    forged = {"name": "m.png", "media_type": "image/png", "data": data}
    document = json.loads(render_bytes(compiled(brute()), "json"))
    document |= {"image": forged, "lore": [{"kind": "picture", "figure": {"picture": forged}}]}
    (here / "a.json").write_text(json.dumps(document))
    result = run("build", "a.json", "--format", "json")
    assert result.output.count("is left out") == 2
    assert "m.png" not in (here / "build/brute.json").read_text()
