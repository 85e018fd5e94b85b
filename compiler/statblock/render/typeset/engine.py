"""Starts WeasyPrint, gives it our fonts, and keeps it away from files and the network."""

import contextlib
import gc
import io
import os
import re
import shutil
import weakref
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from statblock.render import pango
from statblock.render.fonts import FACES, linked_fonts
from statblock.render.pictures import BITMAP_IN_HTML, source_at
from statblock.render.typeset.bitmaps import Bitmap
from statblock.render.typeset.short_lines import mend_short_lines


def lay_out(html: str, css: str) -> Any:
    """Returns the page laid out, as a WeasyPrint document."""
    weasyprint = start()
    bitmaps: dict[str, Bitmap] = {}

    def set_aside(found: re.Match[str]) -> str:
        if not (source := source_at(found[0])):
            return found[0]
        bitmap = Bitmap(source)
        bitmaps[address := f"picture:{bitmap.id}"] = bitmap
        return address

    html = BITMAP_IN_HTML.sub(set_aside, html)

    def render(styles: _Styles) -> Any:
        document = weasyprint.HTML(string=html, url_fetcher=_fetcher())
        return document.render(
            stylesheets=[styles.sheet], font_config=styles.fonts, cache=dict(bitmaps)
        )

    with collector_paused():
        shared = _styles(css)
        try:
            document = render(shared)
        finally:
            if shared.has_gained_fonts:
                _styles.cache_clear()
        # A document that brings fonts must not use what was measured without them.
        return render(_Styles(css)) if shared.has_gained_fonts else document


class _Styles:
    """A parsed style sheet. It has fonts of its own, since a name stays with its first file."""

    def __init__(self, css: str) -> None:
        from weasyprint.text.fonts import FontConfiguration

        class CountedFonts(FontConfiguration):  # type: ignore[misc]
            faces = 0

            def add_font_face(self, *given: object) -> None:
                self.faces += 1
                super().add_font_face(*given)

        self.fonts = CountedFonts()
        self.sheet = start().CSS(
            string=linked_fonts(css) + css, font_config=self.fonts, url_fetcher=_fetcher()
        )
        self._own_faces = self.fonts.faces
        # WeasyPrint leaves its copies of the fonts behind if the process ends while it has them.
        weakref.finalize(self.fonts, shutil.rmtree, self.fonts._folder, ignore_errors=True)

    @property
    def has_gained_fonts(self) -> bool:
        """Whether a document has added one, from an SVG or a template, that the next would see."""
        return self.fonts.faces != self._own_faces


_styles = lru_cache(maxsize=8)(_Styles)


def _fetcher() -> Any:
    weasyprint = start()
    faces = {face.address: face for face in FACES}

    class OwnResources(weasyprint.URLFetcher):  # type: ignore[misc,name-defined]
        """Serves our fonts and what a document carries itself: no files, and no network."""

        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in faces:
                return super().fetch(url, headers)
            return weasyprint.urls.URLFetcherResponse(url, faces[url].path.read_bytes())

    return OwnResources(allowed_protocols={"data"})


@cache
def start() -> Any:
    """Returns WeasyPrint, or raises PangoMissingError."""
    # Without this, a font cut down by fontTools carries the time of the build. zipfile reads it
    # too, and fails on a date before 1980.
    os.environ.setdefault("SOURCE_DATE_EPOCH", "315619200")
    try:
        # Without Pango, WeasyPrint prints advice of its own before it raises.
        with contextlib.redirect_stdout(io.StringIO()), collector_paused(), pango.in_reach():
            import weasyprint
    except OSError as problem:
        raise pango.missing() from problem
    mend_short_lines()
    return weasyprint


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses the garbage collector, which would look through a layout's objects in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
