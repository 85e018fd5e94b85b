"""Handouts: the GM's, with the block beside its damage tracker, and the players'."""

from statblock.model.monster import Monster
from statblock.render import html
from statblock.render.look import Look
from statblock.render.measure import estimated_height
from statblock.render.typeset.engine import lay_out, tagged_pdf
from statblock.render.views import handout_values
from statblock.wording.block import Block
from statblock.wording.compose import word_block


def handout_html(monster: Monster, look: Look, players: bool = False) -> bytes:
    block = word_block(monster, look.style, look.units)
    arrangement = "stacked" if _columns_tall(block, look) > 1 else "beside"
    body = handout_body(handout_values(monster, block, look), look, arrangement, players)
    css = html.style_sheet(look, "handout.css", on_screen=True)
    return html.self_contained_page(look, monster.name, body, css).encode()


def block_html(monster: Monster, look: Look) -> bytes:
    block = word_block(monster, look.style, look.units)
    body = html.render(look, "alone.html", block=block, wide=_columns_tall(block, look) > 1)
    css = html.style_sheet(look, "handout.css", on_screen=True)
    return html.self_contained_page(look, monster.name, body, css).encode()


def handout_pdf(monster: Monster, look: Look, players: bool = False) -> bytes:
    """The first of these that fits a page: the block beside its tracker, or above it. Failing both,
    the tracker starts a page of its own, so that it is all in view at once."""
    css = html.style_sheet(look, "handout.css", on_screen=False)
    block = word_block(monster, look.style, look.units)
    values, tall = handout_values(monster, block, look), _columns_tall(block, look)
    arrangements = ["beside"] * (tall < 1.08) + ["stacked"] * (tall < 1.8) + ["stacked apart"]
    for arrangement in ["stacked"] if players else arrangements:
        body = handout_body(values, look, arrangement + " endless" * (tall > 2.1), players)
        document = lay_out(html.page(look, monster.name, body), css)
        if len(document.pages) == 1:
            break
    return tagged_pdf(document, look.sheet.scale, look.bleed)


def handout_body(
    values: dict[str, object], look: Look, arrangement: str, players: bool = False
) -> str:
    template = "players.html" if players else "handout.html"
    return html.render(
        look, template, arrangement=arrangement, wide=arrangement != "beside", **values
    )


def _columns_tall(block: Block, look: Look) -> float:
    return estimated_height(block, look.sheet.column_width) / look.sheet.text_height
