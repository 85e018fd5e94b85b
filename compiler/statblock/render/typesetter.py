"""Sets boxes on request. A request is plain data, so it can be hashed and sent to a worker."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from statblock.ceiling import Result
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Prose
from statblock.render.guard import guarded
from statblock.render.options import RenderOptions
from statblock.render.slices import LaidOutBox

Files = dict[str, bytes]
"""Fonts and bitmaps, by name."""


class LayoutRequest(Struct, frozen=True):
    kind: str
    """Which branch of templates/box.html sets it."""
    monster: Monster | None = None
    number: int = 0
    """Which of the monster's parts."""
    phase: int = 0
    """Which of its phases has that part, from 0."""
    title: str = ""
    lines: tuple[str, ...] = ()
    prose: Prose = ()
    picture: Picture | None = None
    wide: bool = False
    language: str = "en"
    """That of the designer's words."""
    generated: bool = False
    """Whether its title and prose are our English."""
    classes: str = ""
    """Which variety of its kind, such as a page's "left"."""
    size: tuple[float, float] = (0, 0)
    """A picture's width and height, in points."""
    html: str = ""
    """For a box of a handout: what `html.render` has made of it."""


class BoxSource(Struct, frozen=True):
    """What the templates make of a request, which both ways of setting it read."""

    body: str
    css: str
    language: str
    body_language: str


def source_of(options: RenderOptions, request: LayoutRequest) -> BoxSource:
    from statblock.render import html
    from statblock.render.languages import ENGLISH, is_english, marked_block

    monster, options = request.monster, replace(options, language=request.language)
    values: dict[str, object] = {}
    if monster and request.kind in ("part", "lost_part"):
        values = _part_card(options, monster, request)
    elif monster:
        values = {"block": marked_block(monster, options)}
    body = html.render(options, "box.html", request=request, **values)
    css = html.style_sheet(options, "box.css", wide=request.wide)
    is_ours = not is_english(request.language) and (monster or request.generated)
    return BoxSource(body, css, request.language, ENGLISH if is_ours else "")


def _part_card(
    options: RenderOptions, monster: Monster, request: LayoutRequest
) -> dict[str, object]:
    from statblock.render.tracker import draw_tracks
    from statblock.wording.pages import in_phase
    from statblock.wording.parts import part_card
    from statblock.wording.phase_voices import phase_voices
    from statblock.wording.tracks import part_tracks

    voice = phase_voices(monster, options.style, options.units)[request.phase]
    part = voice.monster.parts[request.number]
    owner = in_phase(monster.name, voice.monster.phase if request.phase else "")
    card = replace(part_card(voice, part), monster=owner)
    return {"card": card, "tracks": draw_tracks(part_tracks(voice, part))}


def set_fast(options: RenderOptions, request: LayoutRequest, files: Files) -> LaidOutBox | str:
    """Returns the box as `fast_text` sets it, or the reason why that declines it."""
    from statblock.render.fast_text.declining import DeclinedError
    from statblock.render.fast_text.setter import set_box

    def work() -> LaidOutBox | str:
        source = source_of(options, request)
        try:
            return set_box(source.body, source.css, source.language, source.body_language, files)
        except DeclinedError as reason:
            return str(reason)

    return _guarded(work, options, request)


def set_by_weasyprint(options: RenderOptions, request: LayoutRequest, files: Files) -> LaidOutBox:
    """Lays it out as a document of its own, so that no neighbor can change its bytes."""
    from statblock.render import html
    from statblock.render.typeset.painting import lay_out_box

    def work() -> LaidOutBox:
        source = source_of(options, request)
        in_language = replace(options, language=source.language)
        page = html.page(in_language, "", source.body, body_language=source.body_language)
        return lay_out_box(page, source.css, files)

    return _guarded(work, options, request)


def warm_up() -> None:
    """Loads the code and the templates that every book needs."""
    set_fast(RenderOptions(in_a_book=True), LayoutRequest("text_styles"), {})


def _guarded(work: Callable[[], Result], options: RenderOptions, request: LayoutRequest) -> Result:
    name = request.monster.name if request.monster else request.title
    return guarded(work, request, f"'{name}'" if name else "a page", options.theme)


class Typesetter:
    """Sets boxes in this process and keeps none. A build uses one that caches and shares out."""

    def __init__(self, options: RenderOptions) -> None:
        self.options = options
        self.font_files: Files = {}
        self.declined: Counter[str] = Counter()
        """How many boxes were left to WeasyPrint, by reason."""

    def set(self, requests: Sequence[LayoutRequest]) -> list[LaidOutBox]:
        tried = self._set_fast(requests)
        self.declined.update(each for each in tried if isinstance(each, str))
        left = [request for request, it in zip(requests, tried, strict=True) if isinstance(it, str)]
        rest = iter(self._set_by_weasyprint(left) if left else ())
        return [next(rest) if isinstance(each, str) else each for each in tried]

    def _set_fast(self, requests: Sequence[LayoutRequest]) -> list[LaidOutBox | str]:
        return [set_fast(self.options, each, self.font_files) for each in requests]

    def _set_by_weasyprint(self, requests: Sequence[LayoutRequest]) -> list[LaidOutBox]:
        return [set_by_weasyprint(self.options, each, self.font_files) for each in requests]
