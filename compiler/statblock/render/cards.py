"""Draws monsters as playing cards, on sheets with crop marks, for printing on both sides."""

from collections.abc import Iterator, Sequence
from itertools import count, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.render.book.block_items import TIGHTEST
from statblock.render.options import CARDS, CardSize, RenderOptions
from statblock.render.overflows import note_shrinking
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
# To save a card, lines are closed up by as much as in a book, and the type is a little smaller.
_MORE_ROOM, _SMALLEST = (1.12, 1.09, 1.06, 1.03), 0.96


class Card(Struct):
    front: SliceRange
    back: SliceRange | None
    owner: str
    is_first: bool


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

    def draw_face(
        self, page: Page, face: SliceRange | None, owner: str, x: float, y: float
    ) -> None:
        (wide, tall), bleed, decor = self.card, self._bleed, self._decor
        page.cover(decor.paper, x - bleed, y - bleed, wide + 2 * bleed, tall + 2 * bleed)
        inside = (x + _SAFE_EDGE, y + _SAFE_EDGE)
        if face is None:
            page.frame(decor.narrow_frame, *inside, self.face_height * self._scale, self._scale)
        else:
            scale = draw_range(
                page, face, decor, self._geometry, inside, self.face_height, self._scale
            )
            if any(each.table_head for each in face.box.slices[face.start : face.end]):
                note_shrinking(face.box, face.start, face.end, scale, owner)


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
            if card.is_first:
                bookmarks.append(Bookmark(card.owner, fronts.target(y)))
            grid.draw_face(fronts, card.front, card.owner, x, y)
            # The sheet is turned over its long edge, so the backs are mirrored.
            grid.draw_face(backs, card.back, card.owner, grid.sheet[0] - x - grid.card[0], y)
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
    pictures = [(request.picture, _whole(box)) for request, box in laid_out if request.picture]
    loose, tight = (list(_faces(monster, block, height, it)) for it in (0, TIGHTEST))
    for each in (loose, tight):
        # A picture that tells nothing of parts or phases only fills a back that would be blank.
        if len(each) % 2 or any(picture != monster.image for picture, _ in pictures):
            each += (face for _, face in pictures)
    faces = min(loose, tight, key=lambda it: (len(it) + 1) // 2)
    sides = [_whole(box) for request, box in laid_out[1:] if not request.picture]
    for each in (faces, sides):
        for front, back in zip_longest(each[::2], each[1::2]):
            yield Card(front, back, monster.name, front is faces[0])


def _faces(
    monster: Monster, block: LaidOutBox, height: float, least: float
) -> Iterator[SliceRange]:
    """Cuts a block into sides. Their lines are closed up if need be, by no more than `least`."""
    start = 0
    for number in count(1):
        if start == len(block.slices):
            return
        continues = pages.card_side(name_at(monster, block, start), number) if start else ""
        empty = SliceRange(block, start, start, continues=continues)
        room = height - empty.height
        face = replace(empty, end=block.cut(start, room))
        for share in _MORE_ROOM if least else ():
            fuller = replace(empty, end=block.cut(start, room * share))
            leading = max(least, min(0, (height - fuller.height) / max(1, fuller.gaps)))
            if (fuller := replace(fuller, leading=leading)).height * _SMALLEST <= height:
                face = fuller
                break
        yield face
        start = face.end


def _whole(box: LaidOutBox) -> SliceRange:
    return SliceRange(box, 0, len(box.slices))
