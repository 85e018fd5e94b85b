"""Any CSS or SVG gives a result or a message, and the result names no file outside itself."""

import re
import tempfile
from pathlib import Path

from statblock import compile_text
from statblock.cache import Cache
from statblock.diagnostics.message import Report
from statblock.project.files import DiskSources
from statblock.project.settings.css_check import check_css
from statblock.project.settings.themes import load_theme
from statblock.render.html import style_sheet
from statblock.render.options import RenderOptions
from statblock.render.typesetter import LayoutRequest, set_fast
from statblock.resolve.bitmaps import BadPictureError
from statblock.resolve.pictures import clean_picture, size_in_pixels

(_GNAT,) = compile_text(
    "monster Gnat\n  Tiny beast\n  hit points: 2d4\n  abilities: 1 9 9 1 7 1\n"
    "  part wing\n    hit points: 1\n  action Nip [wing]\n    It *nips*.\n"
).monsters
_LINK_OUT = re.compile(rb'<[^<>]* (?:xlink:)?href="(?!#|data:image/)')


def seeds():
    return [
        ":root { --a: 2pt } .block h1, p > b:first-child { color: #123; margin: var(--a) 1em }",
        '.block { border: 1pt solid; padding: 2% } h1::after { content: "a"; font: italic 9pt/1 serif }',
        "@media print { td { width: 20%; text-align: right } } @page { margin: 1in } /* a */",
        '@import "b.css"; .tag { background: url("a.png") left top / 2pt 2pt; border-radius: 3pt }',
        "@font-face { font-family: A; src: url(a.ttf) } p { text-indent: -1em; letter-spacing: .1pt }",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><title>a</title>'
        '<g id="a"><path d="M0 0h2" style="fill:url(#b)"/></g><use href="#a"/></svg>',
        '<!DOCTYPE svg [<!ENTITY n "http://www.w3.org/1999/xlink">]><svg width="2mm" height="9"'
        ' xmlns:x="&n;"><style>a{fill:url(a.png)}</style><image x:href="a.png"/></svg>',
    ]


def check(text):
    (_check_drawing if text.startswith("<") else _check_style_sheet)(text)


def _check_drawing(text):
    try:
        clean = clean_picture(text.encode()).data
    except BadPictureError as refusal:
        assert str(refusal)
        return
    assert not _LINK_OUT.search(clean)
    assert min(size_in_pixels(clean)) > 0
    assert not clean_picture(clean).losses


def _check_style_sheet(text):
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.css")).write_text(text, "utf-8")
        theme, files = load_theme([str(path)], DiskSources(), report)
    check_css(files, report, Cache(None), prints=True, composes=True)
    options = RenderOptions(theme=theme)
    assert "</style" not in style_sheet(options, "handout.css", on_screen=True).lower()
    assert set_fast(options, LayoutRequest("block", _GNAT), {})
