"""Typesets pieces to order. An order is plain data, so it can be hashed and sent to a worker."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Prose
from statblock.render.guard import guarded
from statblock.render.options import RenderOptions
from statblock.render.slices import LaidOutBox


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


LayoutResult = tuple[LaidOutBox, dict[str, bytes]]
"""A piece, and the files of at least the fonts that it uses."""


def typeset_requests(options: RenderOptions, orders: Sequence[LayoutRequest]) -> list[LayoutResult]:
    """Lays each out as a document of its own, so that no neighbor can change its bytes."""
    made = []
    font_files: dict[str, bytes] = {}
    for order in orders:
        name = order.monster.name if order.monster else order.title
        work = partial(_typeset_order, options, order, font_files)
        piece = guarded(work, order, f"'{name}'" if name else "a page", options.theme)
        made.append((piece, font_files))
    return made


def _typeset_order(
    options: RenderOptions, order: LayoutRequest, font_files: dict[str, bytes]
) -> LaidOutBox:
    from statblock.render import html
    from statblock.render.languages import ENGLISH, is_english, marked_block
    from statblock.render.tracker import draw_tracks
    from statblock.render.typeset.painting import lay_out_box
    from statblock.wording.pages import in_phase
    from statblock.wording.parts import part_card
    from statblock.wording.phase_voices import phase_voices
    from statblock.wording.tracks import part_tracks

    monster, options = order.monster, replace(options, language=order.language)
    values: dict[str, object] = {}
    if monster and order.kind in ("part", "lost_part"):
        voice = phase_voices(monster, options.style, options.units)[order.phase]
        part = voice.monster.parts[order.number]
        owner = in_phase(monster.name, voice.monster.phase if order.phase else "")
        card = replace(part_card(voice, part), monster=owner)
        values = {"card": card, "tracks": draw_tracks(part_tracks(voice, part))}
    elif monster:
        values = {"block": marked_block(monster, options)}
    body = html.render(options, "box.html", order=order, **values)
    css = html.style_sheet(options, "box.css", wide=order.wide)
    marks_english = not is_english(order.language)
    around = ENGLISH if marks_english and (monster or order.generated) else ""
    page = html.page(options, "", body, body_language=around)
    return lay_out_box(page, css, font_files)


class Typesetter:
    """Sets pieces in this process and keeps none. A build uses one that caches and shares out."""

    def __init__(self, options: RenderOptions) -> None:
        self.options = options
        self.font_files: dict[str, bytes] = {}

    def set(self, orders: Sequence[LayoutRequest]) -> list[LaidOutBox]:
        stenciled = self._stenciled(orders)
        rest = iter(
            self._typeset(
                [order for order, piece in zip(orders, stenciled, strict=True) if piece is None]
            )
        )
        pieces = []
        for piece in stenciled:
            if piece is None:
                piece, font_files = next(rest)
                self.font_files |= font_files
            pieces.append(piece)
        return pieces

    def _typeset(self, orders: Sequence[LayoutRequest]) -> Iterable[LayoutResult]:
        return typeset_requests(self.options, orders)

    def _stenciled(self, orders: Sequence[LayoutRequest]) -> list[LaidOutBox | None]:
        return [None] * len(orders)
