"""The packer, on made-up items: nothing is lost, doubled, overlapping or off the page."""

import random
from itertools import combinations

import pytest

from statblock.render.book.items import STRANDED, Float, Item, Span
from statblock.render.book.packing import pack

HEIGHT = 700


def lines(count, **first):
    return [Item(14, 8, **first), *(Item(14, continues=True) for _ in range(count - 1))]


def block(first, *heights, wide=None, narrow=True):
    spans = (Span(first + len(heights), wide, cost=0.005),) if wide else ()
    rest = {"break_cost": 0.06, "lead": 22, "trail": 6, "continues": True}
    return [
        Item(height if narrow else None, 3, **rest)
        if n
        else Item(height if narrow else None, 14, spans=spans)
        for n, height in enumerate(heights)
    ]


def made_up(seed, across):
    chance = random.Random(seed)
    items, floats = [], []
    places = ["column", "column", "top", "bottom", "page", *["wide"] * (across - 1)]
    for _ in range(chance.randint(0, 14)):
        first, anchors = len(items), [len(items)]
        for _ in range(chance.randint(0, 3)):
            if chance.random() < 0.5:
                items += lines(chance.randint(1, 70), begins_column=chance.random() < 0.1)
            else:
                heights = [chance.uniform(20, 300) for _ in range(chance.randint(1, 4))]
                wide = across == 2 and chance.random() < 0.6 and sum(heights) * 0.55
                items += block(
                    len(items), *heights, wide=wide, narrow=not wide or chance.random() < 0.8
                )
                for each in items[-len(heights) :]:
                    each.give = (each.height or 0) * 0.15
                    each.give_above = 0 if each.continues else 16
            anchors.append(len(items))
        for anchor in sorted(chance.choices(anchors, k=chance.choice([0, 0, 1, 2, 5]))):
            place = chance.choice(places)
            height = HEIGHT if chance.random() < 0.05 else chance.uniform(30, 400)
            give = height / 3 * (place in ("column", "wide", "top")) * chance.randint(0, 1)
            leads = anchor == first or chance.random() < 0.5
            floats.append(Float(place, height - give, anchor, first, len(items), leads, give))
    return items, floats


@pytest.mark.parametrize("across", [1, 2])
@pytest.mark.parametrize("seed", range(30))
def test_everything_is_placed_once_in_order_and_on_its_page(seed, across):
    items, floats = made_up(seed, across)
    pages = pack(items, floats, HEIGHT, seed, across)
    spots = [spot for page in pages for spot in page]
    text = [n for each in spots if each.kind == "text" for n in range(each.start, each.end)]
    assert text == list(range(len(items)))
    assert sorted(each.start for each in spots if each.kind == "float") == list(range(len(floats)))
    for page in pages:
        assert page
        for spot in page:
            assert 0 <= spot.y <= spot.y + spot.height <= HEIGHT + 0.02
            assert spot.column in (None, *range(across))
            if spot.kind == "float":
                own = floats[spot.start]
                assert (
                    own.place == "page" or own.height <= spot.height <= own.height + own.give + 0.01
                )
                assert own.place != "page" or page == [spot]
            elif spot.column is not None:
                assert (
                    spot.height >= sum(each.height for each in items[spot.start : spot.end]) - 0.01
                )
        for one, other in combinations(page, 2):
            if None in (one.column, other.column) or one.column == other.column:
                assert one.y + one.height <= other.y + 0.01


@pytest.mark.parametrize("seed", range(30))
def test_a_float_in_a_column_stays_among_its_own_text(seed):
    items, floats = made_up(seed, 2)
    reached = 0
    for spot in (spot for page in pack(items, floats, HEIGHT) for spot in page):
        if spot.kind == "text":
            reached = spot.end
        elif (own := floats[spot.start]).place in ("column", "wide"):
            assert own.first + (not own.leads) <= reached <= own.last


def columns(items, floats=()):
    """What each page holds: the kind, first number and column of each spot."""
    return [[(it.kind, it.start, it.column) for it in page] for page in pack(items, floats, HEIGHT)]


def test_a_picture_moves_into_the_gap_that_a_tall_block_leaves():
    items = [*block(0, 380), *block(1, 690), *lines(30)]
    picture = Float("column", 300, anchor=2, first=1, last=32)
    assert columns(items, [picture])[0] == [("text", 0, 0), ("float", 0, 0), ("text", 1, 1)]


def test_a_block_runs_on_to_fill_a_large_gap_but_not_a_small_one():
    def first_page(above):
        return columns(
            [
                *block(0, above),
                *block(1, 60, 280, 300),
                *block(4, 360),
                *block(5, 700),
                *block(6, 700),
            ]
        )[0]

    assert first_page(330) == [("text", 0, 0), ("text", 1, 0), ("text", 3, 1), ("text", 4, 1)]
    assert first_page(600) == [("text", 0, 0), ("text", 1, 1)]


def test_a_heading_goes_with_its_text():
    # The heading would just fit under the 48 lines.
    items = [*lines(48), Item(18, 8), *lines(120, break_cost=STRANDED)]
    assert columns(items)[0][:3] == [("text", 0, 0), ("text", 48, 1), ("text", 49, 1)]


def test_short_prose_stays_in_one_column_and_long_prose_is_balanced():
    assert columns(lines(8)) == [[("text", 0, 0)]]
    assert columns(lines(40)) == [[("text", 0, 0), ("text", 20, 1)]]


def test_a_forced_break_ends_a_column():
    items = [*lines(2), *lines(2, begins_column=True), *lines(2, begins_column=True)]
    assert columns(items) == [[("text", 0, 0), ("text", 2, 1)], [("text", 4, 0)]]


def test_floats_in_long_prose_are_not_put_off():
    items = [item for _ in range(40) for item in lines(25)]
    floats = [Float("column", 120, anchor, 0, len(items)) for anchor in range(25, len(items), 25)]
    for page in pack(items, floats, HEIGHT):
        text = [each for each in page if each.kind == "text"]
        anchors = [floats[each.start].anchor for each in page if each.kind == "float"]
        assert all(text[0].start - 50 <= each <= text[-1].end + 50 for each in anchors)
