"""Pictures, and where one stands on the page."""

from typing import Literal

from statblock.model.base import Value

Placement = Literal["column", "wide", "top", "bottom", "page"]


class Picture(Value, frozen=True):
    """A picture, carried whole so that the compiled monster needs no other file."""

    name: str
    """The file's name."""
    media_type: Literal["image/png", "image/jpeg", "image/svg+xml"]
    """The kind of picture."""
    data: bytes
    """The file's bytes, in Base64."""


class Figure(Value, frozen=True):
    """A picture among prose."""

    picture: Picture
    """The picture."""
    place: Placement = "column"
    """Where it stands: in a column, across both, to the paper's edges at the top or the bottom,
    or on a page of its own."""
    credit: str = ""
    """Who made it."""
    alt: str = ""
    """What it shows, for those who cannot see it."""
