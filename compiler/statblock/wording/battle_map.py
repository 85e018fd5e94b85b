"""An encounter's map with its grid, and the marks that show where its creatures start."""

from itertools import chain, count

from msgspec import Struct

from statblock.model.base import Units
from statblock.model.encounter import Encounter, Grid, Kind
from statblock.model.picture import Figure, Picture
from statblock.model.prose import Paragraph, Run
from statblock.rules.entries import base_name
from statblock.rules.squares import FEET_IN_A_SQUARE, SQUARES_ON_A_SIDE
from statblock.wording.metric import meters
from statblock.wording.pages import ARENA_MAP

_BLANK = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">'
    '<path d="M0 0H{0}V{1}H0z" fill="#fff"/></svg>'
)
_PIXELS_IN_A_BLANK_SQUARE = 100


class Start(Struct, frozen=True):
    square: str
    mark: str
    is_later: bool
    """Whether reinforcements come in there."""
    side: int
    """Of the creature's space, in squares. Its own square is at the top left."""


class BattleMap(Picture, frozen=True, kw_only=True):
    """To a template that knows none, it is the picture alone."""

    grid: Grid | None
    starts: tuple[Start, ...]
    is_blank: bool


def battle_map(encounter: Encounter, for_players: bool = False) -> BattleMap | None:
    """Returns the map, a blank one if there is only a grid, or None if there is neither."""
    grid, picture = encounter.grid, encounter.map
    if grid and not picture:
        size = (each * _PIXELS_IN_A_BLANK_SQUARE for each in (grid.columns, grid.rows))
        picture = Picture("grid.svg", "image/svg+xml", _BLANK.format(*size).encode())
    if not picture:
        return None
    marks = marks_of(encounter)
    starts = (
        Start(square, marks[group.kind], group.round > 1, _side(encounter.kind(group.kind)))
        for group in (encounter.groups if grid and not for_players else ())
        for square in group.at
    )
    return BattleMap(
        picture.name,
        picture.media_type,
        picture.data,
        grid=grid,
        starts=tuple(dict.fromkeys(starts)),
        is_blank=not encounter.map,
    )


def _side(kind: Kind) -> int:
    """Of several sizes, as in "Large or Huge", the first counts."""
    return SQUARES_ON_A_SIDE.get(kind.monster.size.partition(" ")[0].rstrip(","), 1)


def marks_of(encounter: Encounter) -> dict[str, str]:
    """Returns by name a mark for each kind: its initials if they are free, or else a number.

    None mixes letters with digits, which would look like the name of a square.
    """
    marks: dict[str, str] = {}
    taken: set[str] = set()
    numbers = map(str, count(1))
    for kind in encounter.kinds:
        name = base_name(kind.monster.name)
        words = ["".join(filter(str.isalpha, each)) for each in name.upper().split()]
        words = [each for each in words if each and each not in ("THE", "A", "AN", "OF")]
        initials = ["".join(each[0] for each in words[:1] + words[1:][-1:])] if words else []
        pairs = (words[0][0] + each for each in "".join(words)[1:])
        mark = next(each for each in chain(initials, pairs, numbers) if each not in taken)
        marks[kind.name] = mark
        taken.add(mark)
    return marks


def map_paragraph(shown: BattleMap, units: Units, title: str = "") -> Paragraph:
    """Returns the map as a picture among prose, with its scale for a caption."""
    caption = [f"{title}{'' if title[-1] in '.!?' else '.'}"] if title else []
    if shown.grid:
        side = f"{meters(FEET_IN_A_SQUARE)} meters" if units == "metric" else "5 feet"
        caption.append(f"One square is {side}.")
    if any(each.side > 1 for each in shown.starts):
        caption.append("A frame shows a big creature’s space.")
    if any(each.is_later for each in shown.starts):
        caption.append("Reinforcements come in at the hollow marks.")
    runs = (Run(" ".join(caption)),) if caption else ()
    return Paragraph(runs, "picture", figure=Figure(shown, "wide", alt=described(shown)))


def described(shown: BattleMap) -> str:
    if not shown.grid:
        return ARENA_MAP
    what = "A blank grid" if shown.is_blank else ARENA_MAP
    return f"{what}, {shown.grid.columns} by {shown.grid.rows} squares"
