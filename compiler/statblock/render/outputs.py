"""The files that a build can make. Each is described by plain data, which is also its cache key."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.encounter import Encounter
from statblock.model.monster import Monster
from statblock.render.guard import guarded
from statblock.render.options import CardSize, RenderOptions
from statblock.render.pictures import with_whole_pictures
from statblock.render.printers import WrapAround
from statblock.render.typesetter import Typesetter
from statblock.rules.encounters import counts
from statblock.wording.book import PrintedBook
from statblock.wording.tables import RulesSheet

Format = Literal["pdf", "html", "json", "png"]
Layout = Literal["handout", "book", "cards", "block"]


class Output(Struct, frozen=True):
    name: str
    format: Format
    layout: Layout
    monsters: tuple[Monster, ...] = ()
    book: PrintedBook | None = None
    players: bool = False
    tagged: bool = False
    card: CardSize = "poker"
    sheet: RulesSheet | None = None
    cover: WrapAround | None = None
    encounter: Encounter | None = None

    @property
    def is_composed(self) -> bool:
        """Whether it is composed from cached boxes, rather than laid out as one document."""
        if self.encounter:
            return False
        composed = self.format == "pdf" and self.layout != "handout"
        return (composed and not self.cover) or self.format == "png"


def render_output(output: Output, typesetter: Typesetter) -> bytes:
    """Returns the file's content. Raises one of the errors in `problems` if it cannot be made."""
    options, name = typesetter.options, f"'{output.name}'"
    if output.format == "json":
        return _json(output, options)
    if encounter := output.encounter:
        work = partial(_of_an_encounter, output, encounter, options)
        return guarded(work, output, name, options.theme, 1 + counts(encounter).total())
    if not output.is_composed:
        return guarded(partial(_flowing, output, options), output, name, options.theme)
    blocks = len(output.book.monsters if output.book else output.monsters)
    return guarded(partial(_composed, output, typesetter), output, name, options.theme, 1 + blocks)


def _json(output: Output, options: RenderOptions) -> bytes:
    from statblock.schema.codec import to_json
    from statblock.wording.compose import with_entry_texts

    def worded(monster: Monster) -> Monster:
        return with_entry_texts(monster, options.style, options.units)

    if not output.encounter:
        return to_json(worded(with_whole_pictures(output.monsters[0])))
    encounter = with_whole_pictures(output.encounter)
    kinds = tuple(replace(each, monster=worded(each.monster)) for each in encounter.kinds)
    return to_json(replace(encounter, kinds=kinds))


def _of_an_encounter(output: Output, encounter: Encounter, options: RenderOptions) -> bytes:
    """A PNG, and anything for the players, is the map alone, so there must be a map or a grid."""
    from statblock.render.encounter import EncounterHandout, players_html
    from statblock.render.handouts.drawing import encounter_pdf
    from statblock.render.handouts.map_pages import map_png, players_pdf

    as_pdf = output.format == "pdf"
    if output.format == "png":
        return map_png(encounter, options, output.players)
    if output.players:
        return (players_pdf if as_pdf else players_html)(encounter, options)
    handout = EncounterHandout(encounter, options)
    if as_pdf and handout.can_be_composed:
        return encounter_pdf(handout, options)
    return handout.as_one_document(as_pdf)


def _composed(output: Output, typesetter: Typesetter) -> bytes:
    from statblock.render.book.compose import book_pdf
    from statblock.render.cards import cards_pdf
    from statblock.render.cropped import block_pdf, block_png

    if output.book:
        return book_pdf(output.book, typesetter, output.tagged)
    if output.layout == "cards":
        return cards_pdf(output.monsters, output.card, typesetter)
    return (block_png if output.format == "png" else block_pdf)(output.monsters[0], typesetter)


def _flowing(output: Output, options: RenderOptions) -> bytes:
    from statblock.render.book.flowing import flowing_book
    from statblock.render.handout import Handout, block_html, rules_sheet
    from statblock.render.handouts.drawing import handout_pdf
    from statblock.render.print_cover import cover_pdf

    as_pdf = output.format == "pdf"
    if output.cover:
        return cover_pdf(output.cover, options)
    if output.sheet:
        return rules_sheet(output.sheet, options, as_pdf)
    if output.book:
        return flowing_book(output.book, options)
    if output.layout == "block":
        return block_html(output.monsters[0], options)
    handout = Handout(output.monsters[0], options, output.players)
    if not as_pdf:
        return handout.as_html()
    return handout_pdf(handout, options) if handout.can_be_composed else handout.as_one_document()
