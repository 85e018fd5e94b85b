"""Pictures as cameras and drawing programs save them: they print rightly, and tell nothing more."""

import base64
import io
import json
import random
import re
import struct
import zlib

import pytest
from PIL import Image, PngImagePlugin

from statblock.render import guard
from statblock.render.typeset.engine import start
from statblock.resolve.pictures import clean_picture
from tests.render.printed import opened, picture, shows
from tests.support import brute, run

RED, BLUE, GRAY, WHITE = (200, 0, 0), (0, 0, 200), (100, 100, 100), (255, 255, 255)
PRIVATE = "Elm Street"


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def halves(mode, top, bottom):
    image = Image.new(mode, (120, 120), top)
    image.paste(Image.new(mode, (120, 60), bottom), (0, 60))
    return image


def exif(orientation=1):
    data = Image.Exif()
    data[0x0112], data[0x010E] = orientation, PRIVATE
    data.get_ifd(0x8825)[0x001B] = PRIVATE.encode()
    return data


def chunk(kind, content):
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))


def raw_png(depth, color_type, top, bottom, interlaced=False, before=b""):
    """What Pillow cannot write. `top` and `bottom` are one pixel's bytes."""
    passes = [(0, 0, 1, 1)]
    if interlaced:
        passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4)]
        passes += [(0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = b"".join(
        b"\0" + (top if y < 60 else bottom) * len(range(left, 120, across))
        for left, first, across, down in passes
        for y in range(first, 120, down)
    )
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 120, 120, depth, color_type, 0, 0, interlaced))
    pixels = chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + header + before + pixels + chunk(b"IEND", b"")


def address(data, kind="jpeg"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def svg(inside, attributes="", before=""):
    return (
        f'{before}<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="120" height="120" {attributes}>{inside}</svg>'
    ).encode()


TWO = halves("RGB", RED, BLUE)
DEEP_GRAY = raw_png(16, 0, b"\x64\x10", b"\0\0")
SQUARES = '<rect id="a" width="120" height="60" fill="#c80000"/>'
SQUARES += '<rect y="60" width="120" height="60" fill="#0000c8"/>'
KINDS = {
    "16-bit gray": (DEEP_GRAY, GRAY, (0, 0, 0)),
    "16-bit gray with a clear level": (raw_png(16, 0, b"\x64\x10", b"\x64\x11", before=chunk(b"tRNS", b"\x64\x11")), GRAY, WHITE),
    "16-bit gray with alpha": (raw_png(16, 4, b"\x64\x10\xff\xff", bytes(4)), GRAY, WHITE),
    "16-bit color": (raw_png(16, 2, b"\xc8\1\0\0\0\0", b"\0\0\0\0\xc8\1"), RED, BLUE),
    "16-bit gray in an SVG": (svg(f'<image xlink:href="{address(DEEP_GRAY, "png")}"/>'), GRAY, (0, 0, 0)),
    "1 bit": (saved(halves("1", 0, 1), "PNG"), (0, 0, 0), WHITE),
    "palette": (saved(TWO.quantize(2), "PNG"), RED, BLUE),
    "palette with alpha": (saved(halves("RGBA", RED, (0, 0, 0, 0)).quantize(2), "PNG"), RED, WHITE),
    "alpha": (saved(halves("RGBA", RED, (0, 0, 0, 155)), "PNG"), RED, GRAY),
    "interlaced": (raw_png(8, 2, bytes(RED), bytes(BLUE), interlaced=True), RED, BLUE),
    "animated": (saved(TWO, "PNG", save_all=True, append_images=[TWO.rotate(180)]), RED, BLUE),
    "turned PNG": (saved(TWO.rotate(90), "PNG", exif=exif(6)), RED, BLUE),
    "turned JPEG": (saved(TWO.rotate(90), "JPEG", exif=exif(6)), RED, BLUE),
    "mirrored JPEG": (saved(TWO.rotate(180), "JPEG", exif=exif(4)), RED, BLUE),
    "progressive JPEG": (saved(TWO, "JPEG", progressive=True, exif=exif()), RED, BLUE),
    "gray JPEG": (saved(halves("L", 100, 0), "JPEG"), GRAY, (0, 0, 0)),
    "CMYK JPEG": (saved(halves("CMYK", (255,) * 4, (0,) * 4), "JPEG"), (0, 0, 0), WHITE),
    "turned CMYK JPEG": (saved(halves("CMYK", (0,) * 4, (255,) * 4), "JPEG", exif=exif(3)), (0, 0, 0), WHITE),
    "two pictures in one JPEG": (saved(TWO, "MPO", save_all=True, append_images=[TWO.rotate(180)]), RED, BLUE),
    "WebP": (saved(TWO, "WEBP", lossless=True), RED, BLUE),
    "turned WebP with alpha": (saved(halves("RGBA", (0, 0, 0, 0), RED), "WEBP", lossless=True, exif=exif(3)), RED, WHITE),
    "animated GIF": (saved(TWO, "GIF", save_all=True, append_images=[TWO.rotate(180)]), RED, BLUE),
    "BMP": (saved(TWO, "BMP"), RED, BLUE),
    "turned AVIF": (saved(TWO.rotate(90), "AVIF", exif=exif(6)), RED, BLUE),
    "turned TIFF": (saved(TWO.rotate(90), "TIFF", tiffinfo={0x0112: 6}), RED, BLUE),
    "16-bit TIFF": (saved(halves("I;16", 0x6410, 0), "TIFF"), GRAY, (0, 0, 0)),
    "floating TIFF": (saved(halves("F", 100 / 255, 0), "TIFF"), GRAY, (0, 0, 0)),
    "CMYK TIFF": (saved(halves("CMYK", (55, 255, 255, 0), (0,) * 4), "TIFF"), RED, WHITE),
    "JPEG 2000": (saved(TWO, "JPEG2000"), RED, BLUE),
    "TGA": (saved(TWO, "TGA"), RED, BLUE),
    "SVG under a long comment": (svg(SQUARES + '<use xlink:href="#a"/>', before=f"<!--{'x' * 5000}-->"), RED, BLUE),
}  # fmt: skip


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_prints_in_its_colors_and_upright(here, kind):
    data, *wanted = KINDS[kind]
    (here / "art").write_bytes(data)
    (here / "a.mon").write_text(brute(image="art"))
    (here / "t").mkdir()
    (here / "t/a.css").write_text("@page { size: 90pt; margin: 0; background: white }")
    (here / "t/players.html").write_text(
        '<img src="{{ image | address }}" style="position: fixed; top: 0; left: 0; width: 90pt">'
    )
    assert (
        run("build", "a.mon", "--players", "--theme", "ink", "--theme", "t", "--strict").exit_code
        == 0
    )
    with opened(here / "build/brute-players.pdf") as document:
        page = document[0].render().to_pil().convert("RGB")
    for y, color in zip((20, 70), wanted, strict=True):
        for x in (20, 70):
            assert page.getpixel((x, y)) == pytest.approx(color, abs=8)


def png_texts():
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Author", PRIVATE)
    texts.add_itxt("XML:com.adobe.xmp", PRIVATE)
    texts.add(b"prVt", PRIVATE.encode(), after_idat=True)
    return texts


PHOTO = saved(TWO, "JPEG", exif=exif(), xmp=PRIVATE.encode(), comment=PRIVATE)
TELLING = {
    "JPEG": PHOTO,
    "turned JPEG": saved(TWO, "JPEG", exif=exif(6), xmp=PRIVATE.encode(), comment=PRIVATE),
    "after a JPEG's end": picture("JPEG", RED) + PHOTO,
    "a JPEG's caption": PHOTO[:2] + b"\xff\xed\0\x0c" + PRIVATE.encode() + PHOTO[2:],
    "PNG": saved(TWO, "PNG", pnginfo=png_texts(), exif=exif()) + PRIVATE.encode(),
    "WebP": saved(TWO, "WEBP", exif=exif(), xmp=PRIVATE.encode()),
    "AVIF": saved(TWO, "AVIF", exif=exif()),
    "TIFF": saved(TWO, "TIFF", description=PRIVATE),
    "GIF": saved(TWO, "GIF", comment=PRIVATE),
    "SVG": svg(
        f"<!-- {PRIVATE} --><title>{PRIVATE}</title><desc>{PRIVATE}</desc><e:view>{PRIVATE}</e:view>"
        f"<metadata>{PRIVATE}</metadata><style>/* {PRIVATE} */</style><?note {PRIVATE}?>"
        f'<a href="{PRIVATE}"><g e:label="{PRIVATE}" data-name="{PRIVATE}">{SQUARES}</g></a>',
        f'xmlns:e="urn:editor" e:docname="{PRIVATE}" content="{PRIVATE}"',
        f"<!-- {PRIVATE} -->",
    ),
    "a photo in an SVG": svg(f'<image href="{address(PHOTO)}"/>'),
    "a photo in an SVG's style": svg(f'<g style="cursor: url({address(PHOTO)})">{SQUARES}</g>'),
}


def tells(content):
    inside = re.findall(rb'(?:base64,|"data": ?")([\w+/=]+)', content)
    return PRIVATE.encode() in content or any(tells(base64.b64decode(each)) for each in inside)


@pytest.mark.parametrize("kind", TELLING)
def test_no_output_holds_a_pictures_metadata(here, kind):
    assert tells(TELLING[kind])
    (here / "art").write_bytes(TELLING[kind])
    (here / "a.mon").write_text(brute(image="art", map="art"))
    assert run("build", "a.mon", "--players", "--format", "html,pdf", "--strict").exit_code == 0
    assert run("build", "a.mon", "--format", "json", "-o", "build/gm").exit_code == 0
    assert shows(here / "build/brute-players.pdf", RED)
    outputs = list(here.glob("build/**/brute*"))
    assert len(outputs) == 3 and not any(tells(each.read_bytes()) for each in outputs)


def test_nor_that_of_a_themes_picture_or_of_one_in_compiled_json(here):
    (here / "a.mon").write_text(brute())
    run("build", "a.mon", "--format", "json")
    image = {"name": "a", "media_type": "image/jpeg", "data": base64.b64encode(PHOTO).decode()}
    document = json.loads((here / "build/brute.json").read_text()) | {"image": image}
    (here / "a.json").write_text(json.dumps(document))
    (here / "a.jpg").write_bytes(PHOTO)
    (here / "a.css").write_text(f"p {{ background: url(a.jpg), url({address(PHOTO)}) }}")
    run("build", "a.json", "--format", "html", "--theme", "a.css")
    page = (here / "build/brute.html").read_bytes()
    assert page.count(b"data:image/jpeg") == 3 and not tells(page)


def test_cleaning_loses_no_quality_and_changes_nothing_twice():
    assert clean_picture(PHOTO).data == saved(TWO, "JPEG")
    assert clean_picture(TELLING["PNG"]).data == saved(TWO, "PNG")
    for data in (*TELLING.values(), *(each[0] for each in KINDS.values())):
        once = clean_picture(data)
        assert clean_picture(once.data) == once


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (saved(TWO, "EPS"), "it is not a PNG"),
        (saved(TWO, "BMP")[:9000], "damaged"),
        (saved(TWO, "TIFF")[:9000], "damaged"),
        (saved(TWO, "WEBP")[:80], "damaged"),
    ],
    ids=["EPS", "BMP", "TIFF", "WebP"],
)
def test_what_is_cut_short_or_needs_another_program_is_left_out(here, data, why):
    (here / "art").write_bytes(data)
    (here / "a.mon").write_text(brute(image="art"))
    assert re.search(rf"a.mon:\d+:.*'art' is left out: .*{why}", run("check", "a.mon").output)


def test_an_svgs_words_around_what_is_taken_out_stay():
    words = svg("<text>a <title>b</title>c <tspan>d</tspan><desc/> &amp; é</text>")
    assert "<text>a c <tspan>d</tspan> &amp; é</text>" in clean_picture(words).data.decode()


@pytest.mark.parametrize(
    "link",
    [
        '<image href="far.png"/>',
        '<image\n xlink:href="far.png"/>',
        '<filter><feImage href="far.png"/></filter>',
        '<use href="far.png"/>',
        "<rect style=\"fill: url('far.png')\"/>",
        "<style>@font-face { src: url(far.png) }</style>",
    ],
)
def test_what_an_svg_links_to_is_named_with_both_lines(here, link):
    (here / "a.svg").write_bytes(svg(f"{SQUARES}\n\n{link}"))
    (here / "a.mon").write_text(brute(image="a.svg"))
    (here / "a.css").write_text("\np { background: url(a.svg) }")
    said = " ".join(run("build", "a.mon", "--theme", "a.css").output.split())
    assert (
        re.search(r"a.mon:6:\d+: warning\[missing-picture", said) and "a.css:2:1: warning" in said
    )
    assert said.count("'a.svg' is drawn without 'far.png', which it links to on its line 3") == 2
    assert shows(here / "build/brute.pdf", BLUE)


def test_large_pictures_get_more_time_and_are_kept_from_the_html_parser(here, monkeypatch):
    allowed, parsed = [], []
    weasyprint = start()
    parse = weasyprint.HTML
    monkeypatch.setattr(
        guard, "run_limited", lambda work, most, more: allowed.append(most + more()) or work()
    )
    monkeypatch.setattr(weasyprint, "HTML", lambda **it: parsed.append(it["string"]) or parse(**it))
    noise = random.Random(1).randbytes(600 * 440 * 3)
    for name, color in (("a.png", RED), ("b.png", BLUE)):
        Image.frombytes("RGB", (600, 800), noise + bytes(color) * (600 * 360)).save(here / name)
    (here / "a.mon").write_text(brute(image="a.png", map="b.png"))
    (here / "a.css").write_text("@page { background: white }")
    assert run("build", "a.mon", "--strict", "--no-cache", "--theme", "a.css").exit_code == 0
    assert shows(here / "build/brute.pdf", RED) and shows(here / "build/brute.pdf", BLUE)
    assert min(allowed) > guard.SECONDS + 2 * len(noise) / guard.PICTURE_BYTES_A_SECOND
    assert max(map(len, parsed)) < len(noise)


def test_the_players_see_all_lore_but_no_treasure(here):
    (here / "a.mon").write_text(brute("lore\n  It sulks.", habitat="swamp", treasure="relics"))
    run("build", "a.mon", "--format", "html")
    run("build", "a.mon", "--format", "html", "--players", "-o", "table")
    gm, players = (each.read_text("utf-8") for each in sorted(here.glob("*/brute*.html")))
    assert "Relics" in gm and "Relics" not in players and "Treasure" not in players
    assert "It sulks." in players and "Swamp" in players
