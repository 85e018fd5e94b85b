"""What the packer is given, and what it answers. Sizes are in points.

A cost is measured against empty space: a column that is a share `s` short costs `s` squared.
"""

from typing import Literal

from msgspec import Struct

from statblock.model.picture import Placement

FLOAT_SPACE = 9
"""Above and below a float, and at least between what is wide and its neighbors."""
STRANDED = 4.0
"""The cost of parting a heading from what it heads."""


class Span(Struct, frozen=True):
    """A way to set an item, and those after it up to `end`, across both columns."""

    end: int
    height: float
    give: float = 0
    cost: float = 0


class Item(Struct):
    """Text that is never divided. It must fit a column, or lie in a span that fits a page."""

    height: float | None
    """In one column with its lines tightest, if it may be set so."""
    space_above: float = 0
    give: float = 0
    """How much taller it can be made, to reach the foot of the page."""
    spans: tuple[Span, ...] = ()
    break_cost: float = 0
    """What it costs for a column to begin with it."""
    turn_cost: float = 0
    """What it costs besides, if that column begins a page."""
    leaf_cost: float = 0
    """And besides that, if the leaf must be turned."""
    lead: float = 0
    """What is added above it when it begins a column, such as a table's headings."""
    trail: float = 0
    """What is then added to the column before, such as the foot of a frame."""
    continues: bool = False
    """Whether it is more of the same box as the item before."""
    begins_column: bool = False
    give_above: float = 0
    """How much the space above it can grow, within a column."""


class Float(Struct):
    """A picture or a sidebar, which may move among the items from `first` to `last`."""

    place: Placement
    height: float
    """What it takes from the text's room."""
    anchor: int
    """The item that it was written before."""
    first: int
    last: int
    leads: bool = True
    """Whether it may stand before `first`."""
    give: float = 0
    """How much taller it should be, if it fits. One at the top is made so only to fill a page."""
    cost_of_delay: float = 0
    """What it costs for it to stand after its anchor, however little."""
    cost_of_parting: float = 0
    """What it costs for it to be on another page than the item before its anchor."""


class Spot(Struct):
    kind: Literal["text", "float"]
    start: int
    end: int
    """The items of one box, or one float."""
    column: int | None
    """0, 1, or None for across both."""
    y: float
    height: float
