"""An encounter's handout: the map with its key, the prose, initiative, blocks and trackers."""

from msgspec import Struct

from statblock.model.encounter import Encounter, Kind
from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.render import html
from statblock.render.battle_map import fitted, size_on
from statblock.render.handout import can_be_composed, is_wide
from statblock.render.options import RenderOptions
from statblock.render.tracker import DrawnTrack, draw_tracks
from statblock.wording.battle_map import BattleMap, battle_map, map_paragraph
from statblock.wording.block import Block
from statblock.wording.compose import word_block
from statblock.wording.creature_tracks import trackers
from statblock.wording.credits import encounter_credits
from statblock.wording.encounter_pages import block_alone, difficulty_line, initiative, roster
from statblock.wording.metric import metric_prose
from statblock.wording.references import with_each_text, without_pages


class DrawnTracker(Struct, frozen=True):
    title: str
    tracks: list[DrawnTrack]


class PrintedKind(Struct, frozen=True):
    monster: Monster
    block: Block
    trackers: list[DrawnTracker]


class EncounterHandout:
    def __init__(self, encounter: Encounter, options: RenderOptions) -> None:
        self._options, self._encounter, self.name = options, encounter, encounter.name
        self.can_be_composed = can_be_composed(options.theme)
        self.map = battle_map(encounter)
        self.figure = self.map and map_paragraph(self.map, options.units)
        self.difficulty = difficulty_line(encounter)
        self.roster = roster(encounter)
        prose = with_each_text(encounter.prose, without_pages)
        self.prose = metric_prose(prose) if options.units == "metric" else prose
        self.initiative = initiative(encounter, options.style, options.units)
        self.kinds = list(map(self._printed, encounter.kinds))
        self.credits = encounter_credits(encounter)

    def _printed(self, kind: Kind) -> PrintedKind:
        style, units = self._options.style, self._options.units
        monster = block_alone(kind.monster, kind.name)
        drawn = [
            DrawnTracker(each.title, draw_tracks(each.tracks, compact=True))
            for each in trackers(self._encounter, kind, style, units)
        ]
        return PrintedKind(monster, word_block(monster, style, units), drawn)

    def box(self, kind: str, **values: object) -> str:
        """Returns the HTML of one box, for composing."""
        return html.render(self._options, "encounter.html", kind=kind, it=self, **values)

    def as_one_document(self, as_pdf: bool) -> bytes:
        options = self._options
        size = self.map and size_on(self.map, options.sheet)
        wide = [is_wide(each.monster, options) for each in self.kinds]
        body = self.box("whole", size=size, wide=wide)
        return (html.as_pdf if as_pdf else html.as_html)(options, self.name, body, "handout.css")


def players_html(encounter: Encounter, options: RenderOptions) -> bytes:
    shown, sheet = battle_map(encounter, for_players=True), options.sheet
    assert shown
    size = fitted(shown, sheet.text_width, sheet.text_height - 1)
    body = html.render(options, "battle_map.html", shown=shown, size=size, has_border=True)
    return html.as_html(options, encounter.name, body, "handout.css")


def map_as_a_picture(shown: BattleMap) -> Picture:
    """Returns an SVG that holds the map, its grid and its marks. Without a grid, it is the map."""
    if not shown.grid:
        return Picture(shown.name, shown.media_type, shown.data)
    options = RenderOptions()
    size = size_on(shown, options.sheet)
    drawing = html.render(options, "battle_map.svg", whole=shown, size=size)
    return Picture(shown.name, "image/svg+xml", drawing.encode())
