"""Handouts: the GM's, with the block beside its damage tracker; the players'; and rules sheets."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import asdict, replace

from statblock.model.monster import Monster
from statblock.model.picture import Picture
from statblock.model.prose import Prose, Text
from statblock.render import html
from statblock.render.measure import columns_tall
from statblock.render.options import RenderOptions, Theme
from statblock.render.theme_css import lays_out_pages
from statblock.render.tracker import DrawnTrack, draw_tracks
from statblock.rules.phases import first_phase
from statblock.wording.assembly import single_lore
from statblock.wording.block import Block, PrintedSection, Table
from statblock.wording.compose import word_block
from statblock.wording.handout import location_table, showing, tracks, visible_parts
from statblock.wording.lore import PhaseHeading, later_lore, pinned, secrets_of
from statblock.wording.phase_voices import phase_voices
from statblock.wording.players import FIELD_NOTES, aiming_rule, at_a_glance
from statblock.wording.tables import RulesSheet

# Each arrangement is tried for blocks up to this many columns tall.
_ARRANGEMENTS = {"beside": 1.08, "stacked": 1.8, "stacked apart": float("inf")}
# Up to this many columns, a block with phases is evened out on its last page, to leave room below.
_TALLEST_BOSS = 10
# A wide block up to this many columns tall leaves too much of its page to start another.
_TALLEST_WITH_ROOM_BELOW = 1.3


class Values(Struct, frozen=True):
    """What the templates of handouts are given."""

    block: Block
    without_harvest: Block
    harvest: PrintedSection | None
    art: Prose
    lore: Prose
    """It begins with the art."""
    later_lore: Prose
    """That of later phases, and then the secrets."""
    tracks: list[DrawnTrack]
    locations: Table | None
    visible_parts: list[Text]
    aiming: Text
    at_a_glance: Text
    field_notes: tuple[str, ...]
    creature: str
    image: Picture | None
    map: Picture | None
    small_pictures: bool = False
    """Whether they are set smaller, to save a page."""


class Handout:
    def __init__(self, monster: Monster, options: RenderOptions, players: bool = False) -> None:
        if players:
            monster = replace(first_phase(monster), treasure=(), secrets=(), phase="")
        self._options, self.is_for_players = options, players
        self.monster, self.name = monster, monster.name
        self._template = "players.html" if players else "handout.html"
        block = word_block(monster, options.style, options.units)
        voices = phase_voices(monster, options.style, options.units)
        voice, lore = voices[0], single_lore(voices[0])
        later = (*later_lore(voices, with_maps=True), *secrets_of(voices))
        harvest = next((each for each in block.sections if each.kind == "harvest"), None)
        fighting = tuple(each for each in block.sections if each is not harvest)
        is_bare = not (monster.lore or monster.pictures or monster.image)
        self.values = Values(
            # A template that knows no phases finds all of their lore in the block.
            block=replace(block, lore=(*lore, *later)),
            without_harvest=replace(block, sections=fighting),
            harvest=harvest,
            art=lore[: len(monster.pictures)],
            lore=lore,
            later_lore=later,
            tracks=draw_tracks(tracks(voice)),
            locations=location_table(voice),
            visible_parts=visible_parts(voice),
            aiming=aiming_rule(voice),
            at_a_glance=at_a_glance(voice) if is_bare else (),
            field_notes=FIELD_NOTES if is_bare else (),
            creature=f"{monster.size} {voice.term(monster.type)}".strip(),
            image=pinned(voices, showing(voice) if players else None),
            map=monster.map,
        )

    @property
    def can_be_composed(self) -> bool:
        return can_be_composed(self._options.theme, "handout.html", self._template)

    @property
    def has_pictures(self) -> bool:
        placed = (each.figure or isinstance(each, PhaseHeading) for each in self.values.block.lore)
        return bool(self.values.image or self.values.map or any(placed))

    def box(self, kind: str, **values: object) -> str:
        """Returns the HTML of one box, for composing."""
        values = asdict(self.values) | values
        return html.render(self._options, "handout_box.html", kind=kind, **values)

    def body(self, arrangement: str) -> str:
        wide, values = arrangement != "beside", asdict(self.values)
        return html.render(
            self._options, self._template, arrangement=arrangement, wide=wide, **values
        )

    def as_html(self) -> bytes:
        body = self.body("stacked" if is_wide(self.monster, self._options) else "beside")
        return html.as_html(self._options, self.name, body, "handout.css")

    def as_one_document(self) -> bytes:
        """Returns the PDF as WeasyPrint breaks it into pages.

        It is the first that fits a page: the block beside its tracker, or above it. Failing both,
        the tracker starts a page of its own, so that it is all in view at once. For a monster with
        phases, it follows the block instead if that saves a page.
        """
        from statblock.render.typeset.engine import lay_out
        from statblock.render.typeset.pages import tagged_pdf

        options, has_phases = self._options, bool(self.monster.phases)
        tall = columns_tall(self.values.block, options.sheet)
        css = html.style_sheet(options, "handout.css", on_screen=False)
        arrangements = [each for each, most in _ARRANGEMENTS.items() if tall < most]
        if has_phases and "stacked" not in arrangements and tall < _TALLEST_BOSS:
            arrangements.insert(0, "stacked")
        if self.is_for_players or options.sheet.columns == 1:
            arrangements = ["stacked"]
        elif self.monster.width == "narrow":
            arrangements = ["beside"]
        elif self.monster.width == "wide":
            arrangements = [each for each in arrangements if each != "beside"]
        if tall < _TALLEST_WITH_ROOM_BELOW and arrangements[-1] == "stacked apart":
            arrangements.pop()
        is_endless = tall > (_TALLEST_BOSS if has_phases else 2.1)
        documents = []
        for arrangement in arrangements:
            is_plain = arrangement == "beside" or not is_endless
            body = self.body(arrangement if is_plain else f"{arrangement} endless")
            documents.append(lay_out(html.page(options, self.name, body), css))
            if len(documents[-1].pages) == 1:
                break
        document = documents[-1]
        if has_phases and len(documents) > 1:
            document = min(document, documents[-2], key=lambda each: len(each.pages))
        return tagged_pdf(document, options.sheet.scale, options.bleed)


def can_be_composed(theme: Theme, *arranging: str) -> bool:
    """Returns whether the theme leaves the pages to us. `arranging` are templates that set them."""
    is_replaced = any(name in ("block.html", *arranging) for name, _ in theme.templates)
    return not is_replaced and not lays_out_pages(theme.css)


def is_wide(monster: Monster, options: RenderOptions) -> bool:
    """Returns whether a browser should show the block across the page."""
    if options.sheet.columns == 1 or monster.width:
        return options.sheet.columns == 1 or monster.width == "wide"
    return columns_tall(word_block(monster, options.style, options.units), options.sheet) > 1


def block_html(monster: Monster, options: RenderOptions) -> bytes:
    block = word_block(monster, options.style, options.units)
    body = html.render(options, "alone.html", block=block, wide=is_wide(monster, options))
    return html.as_html(options, monster.name, body, "handout.css")


def rules_sheet(sheet: RulesSheet, options: RenderOptions, as_pdf: bool) -> bytes:
    """Returns a table's handout or a rules sheet, for the browser or for print."""
    bands = [(wide, list(each)) for wide, each in groupby(sheet.panels, lambda each: each.wide)]
    body = html.render(options, "rules_sheet.html", rules_sheet=sheet, bands=bands)
    write = html.as_pdf if as_pdf else html.as_html
    return write(options, sheet.title, body, "rules_sheet.css")
