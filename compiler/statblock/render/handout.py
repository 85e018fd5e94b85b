"""Handouts: the GM's, with the block beside its damage tracker; the players'; and rules sheets."""

from itertools import groupby

from msgspec.structs import replace

from statblock.model.monster import Monster
from statblock.render import html
from statblock.render.measure import columns_tall
from statblock.render.options import RenderOptions
from statblock.render.tracker import draw_tracks
from statblock.render.typeset.engine import lay_out
from statblock.render.typeset.pages import tagged_pdf
from statblock.rules.phases import first_phase
from statblock.wording.assembly import single_lore
from statblock.wording.compose import word_block
from statblock.wording.handout import location_table, showing, tracks, visible_parts
from statblock.wording.lore import later_lore, pinned
from statblock.wording.phase_voices import phase_voices
from statblock.wording.tables import RulesSheet

# Each arrangement is tried for blocks up to this many columns tall.
_ARRANGEMENTS = {"beside": 1.08, "stacked": 1.8, "stacked apart": float("inf")}
# Up to this many columns, a block with phases is evened out on its last page, to leave room below.
_TALLEST_BOSS = 10


class Handout:
    def __init__(self, monster: Monster, options: RenderOptions, players: bool = False) -> None:
        self._options, self._players = options, players
        if players:
            monster = replace(first_phase(monster), treasure=(), phase="")
        block = word_block(monster, options.style, options.units)
        self._has_phases = bool(monster.phases)
        self._name, self._tall = monster.name, columns_tall(block, options.sheet)
        voices = phase_voices(monster, options.style, options.units)
        voice, lore, later = voices[0], single_lore(voices[0]), later_lore(voices, with_maps=True)
        harvest = next((each for each in block.sections if each.kind == "harvest"), None)
        fighting = tuple(each for each in block.sections if each is not harvest)
        self._values = {
            # A template that knows no phases finds all of their lore in the block.
            "block": replace(block, lore=(*lore, *later)),
            "without_harvest": replace(block, sections=fighting),
            "harvest": harvest,
            "lore": lore,
            "later_lore": later,
            "tracks": draw_tracks(tracks(voice)),
            "locations": location_table(voice),
            "visible_parts": visible_parts(voice),
            "creature": f"{monster.size} {voice.term(monster.type)}".strip(),
            "image": pinned(voices, showing(voice) if players else None),
            "map": monster.map,
        }

    def body(self, arrangement: str) -> str:
        template = "players.html" if self._players else "handout.html"
        wide = arrangement != "beside"
        return html.render(
            self._options, template, arrangement=arrangement, wide=wide, **self._values
        )

    def as_html(self) -> bytes:
        body = self.body("stacked" if self._tall > 1 else "beside")
        return html.as_html(self._options, self._name, body, "handout.css")

    def as_pdf(self) -> bytes:
        """Returns the first that fits a page: the block beside its tracker, or above it. Failing
        both, the tracker starts a page of its own, so that it is all in view at once. For a
        monster with phases, it follows the block instead if that saves a page."""
        options = self._options
        css = html.style_sheet(options, "handout.css", on_screen=False)
        arrangements = [each for each, most in _ARRANGEMENTS.items() if self._tall < most]
        if self._has_phases and "stacked" not in arrangements and self._tall < _TALLEST_BOSS:
            arrangements.insert(0, "stacked")
        is_endless = self._tall > (_TALLEST_BOSS if self._has_phases else 2.1)
        documents = []
        for arrangement in ["stacked"] if self._players else arrangements:
            body = self.body(f"{arrangement} endless" if is_endless else arrangement)
            documents.append(lay_out(html.page(options, self._name, body), css))
            if len(documents[-1].pages) == 1:
                break
        document = documents[-1]
        if self._has_phases and len(documents) > 1:
            document = min(document, documents[-2], key=lambda each: len(each.pages))
        return tagged_pdf(document, options.sheet.scale, options.bleed)


def block_html(monster: Monster, options: RenderOptions) -> bytes:
    block = word_block(monster, options.style, options.units)
    wide = columns_tall(block, options.sheet) > 1
    body = html.render(options, "alone.html", block=block, wide=wide)
    return html.as_html(options, monster.name, body, "handout.css")


def rules_sheet(sheet: RulesSheet, options: RenderOptions, as_pdf: bool) -> bytes:
    """Returns a table's handout or a rules sheet, for the browser or for print."""
    bands = [(wide, list(each)) for wide, each in groupby(sheet.panels, lambda each: each.wide)]
    body = html.render(options, "rules_sheet.html", rules_sheet=sheet, bands=bands)
    write = html.as_pdf if as_pdf else html.as_html
    return write(options, sheet.title, body, "rules_sheet.css")
