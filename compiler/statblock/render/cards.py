"""Draws monsters as playing cards, on sheets with crop marks, for printing on both sides."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from statblock.model.monster import Monster
from statblock.render.options import CARDS, CardSize, RenderOptions
from statblock.render.pdf.document import Bookmark, Document
from statblock.render.pdf.page import Page
from statblock.render.placing import PageDecor, SliceRange, draw_range, name_at, set_with_decor
from statblock.render.slices import LaidOutBox
from statblock.render.typesetter import LayoutRequest, Typesetter
from statblock.wording import pages
from statblock.wording.lore import PhaseHeading, later_lore, pinned
from statblock.wording.parts import part_card
from statblock.wording.phase_voices import alone, phase_voices
from statblock.wording.tracks import part_tracks
from statblock.wording.voice import Voice

# In points: what a slightly crooked cut may take, and what printers leave blank.
_SAFE_EDGE = 6
_SHEET_MARGIN = 17
_MARK, _MARK_GAP = 10, 2


class Card(Struct):
    front: SliceRange
    back: SliceRange | None
    bookmark: str = ""


class _Grid:
    """Where the cards lie on a sheet. It is centered, so that backs meet their fronts."""

    def __init__(self, size: CardSize, options: RenderOptions, decor: PageDecor) -> None:
        geometry = options.sheet
        self._geometry, self._bleed, self._decor = geometry, options.bleed, decor
        self.sheet = (geometry.width * geometry.scale, geometry.height * geometry.scale)
        self.card = CARDS[size]
        self._scale = (self.card[0] - 2 * _SAFE_EDGE) / geometry.column_width
        self.face_height = (self.card[1] - 2 * _SAFE_EDGE) / self._scale

    def starts(self, axis: int) -> list[float]:
        pitch = self.card[axis] + 2 * self._bleed
        count = max(1, int((self.sheet[axis] - 2 * _SHEET_MARGIN) // pitch))
        first = (self.sheet[axis] - count * pitch) / 2 + self._bleed
        return [first + index * pitch for index in range(count)]

    def new_page(self, document: Document) -> Page:
        """Returns a new page with crop marks in the margins, in line with every cut."""
        page = Page(document, *self.sheet)
        style = self._decor.text_styles.get("folio")
        cuts = [
            sorted({edge for at in self.starts(axis) for edge in (at, at + self.card[axis])})
            for axis in (0, 1)
        ]
        clear = self._bleed + _MARK_GAP
        for along, across in ((0, 1), (1, 0)):
            before, after = cuts[across][0] - clear, cuts[across][-1] + clear
            for cut in cuts[along]:
                for one, other in ((before - _MARK, before), (after, after + _MARK)):
                    ends = ((cut, one), (cut, other)) if along == 0 else ((one, cut), (other, cut))
                    page.line(style, *ends)
        return page

    def draw_face(self, page: Page, face: SliceRange | None, x: float, y: float) -> None:
        (wide, tall), bleed, decor = self.card, self._bleed, self._decor
        page.cover(decor.paper, x - bleed, y - bleed, wide + 2 * bleed, tall + 2 * bleed)
        inside = (x + _SAFE_EDGE, y + _SAFE_EDGE)
        if face is None:
            page.frame(decor.narrow_frame, *inside, self.face_height * self._scale, self._scale)
        else:
            draw_range(page, face, decor, self._geometry, inside, self.face_height, self._scale)


def cards_pdf(monsters: Sequence[Monster], size: CardSize, typesetter: Typesetter) -> bytes:
    requests = list(map(_requests, monsters))
    decor, boxes = set_with_decor(typesetter, [request for own in requests for request in own])
    grid = _Grid(size, typesetter.options, decor)
    remaining = iter(boxes)
    cards = [
        card
        for monster, own in zip(monsters, requests, strict=True)
        for card in _cards(monster, list(zip(own, remaining, strict=False)), grid.face_height)
    ]

    document = Document(typesetter.font_files)
    places = [(x, y) for y in grid.starts(1) for x in grid.starts(0)]
    bookmarks = []
    for first in range(0, len(cards), len(places)):
        fronts, backs = grid.new_page(document), grid.new_page(document)
        for card, (x, y) in zip(cards[first : first + len(places)], places, strict=False):
            if card.bookmark:
                bookmarks.append(Bookmark(card.bookmark, fronts.target(y)))
            grid.draw_face(fronts, card.front, x, y)
            # The sheet is turned over its long edge, so the backs are mirrored.
            grid.draw_face(backs, card.back, grid.sheet[0] - x - grid.card[0], y)
        fronts.finish()
        backs.finish()
    return document.write(pages.CARDS, bookmarks)


def _requests(monster: Monster) -> list[LayoutRequest]:
    """Returns the block, each phase's picture, and both sides of each part's card."""
    requests, voices = [LayoutRequest("block", monster)], phase_voices(monster)
    if picture := pinned(voices):
        requests.append(LayoutRequest("card_back", title=monster.name, picture=picture))
    for each in later_lore(voices):
        if isinstance(each, PhaseHeading) and each.image:
            title = pages.in_phase(monster.name, each.phase)
            requests.append(LayoutRequest("card_back", title=title, picture=each.image))
    for phase, number in _parts_with_cards(voices):
        requests += (LayoutRequest(side, monster, number, phase) for side in ("part", "lost_part"))
    return requests


def _parts_with_cards(voices: Sequence[Voice]) -> Iterator[tuple[int, int]]:
    """Yields the phase and number of each part, again where it is renewed or differs."""
    phases = voices[0].monster.phases
    known: list[object] = []
    for index, voice in enumerate(map(alone, voices)):
        cards = [phases and (part_card(voice, it), part_tracks(voice, it)) for it in voice.parts]
        for part, card in zip(voice.parts, cards, strict=True):
            if card not in known or part.name in phases[index - 1].new_parts:
                yield index, voice.monster.parts.index(part)
        known = list(cards)


def _cards(
    monster: Monster, laid_out: list[tuple[LayoutRequest, LaidOutBox]], height: float
) -> Iterator[Card]:
    block = laid_out[0][1]
    faces: list[SliceRange] = []
    start = 0
    while start < len(block.slices):
        continues = pages.card_side(name_at(monster, block, start), len(faces) + 1) if start else ""
        end = block.cut(start, height - SliceRange(block, start, start, continues=continues).height)
        faces.append(SliceRange(block, start, end, continues=continues))
        start = end
    pictures = [(request.picture, _whole(box)) for request, box in laid_out if request.picture]
    # A picture that tells nothing of parts or phases only fills a back that would be blank.
    if len(faces) % 2 or any(picture != monster.image for picture, _ in pictures):
        faces += (face for _, face in pictures)
    sides = [_whole(box) for request, box in laid_out[1:] if not request.picture]
    for each in (faces, sides):
        for front, back in zip_longest(each[::2], each[1::2]):
            yield Card(front, back, monster.name if front is faces[0] else "")


def _whole(box: LaidOutBox) -> SliceRange:
    return SliceRange(box, 0, len(box.slices))
