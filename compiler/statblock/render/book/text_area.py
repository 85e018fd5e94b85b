"""The part of a book's page that the packer fills."""

from msgspec import Struct

from statblock.model.picture import Placement
from statblock.render.options import RenderOptions

# Room for the running head and the page number, inside the margins.
_HEAD, _FOOT = 12, 8


class TextArea(Struct, frozen=True):
    top: float
    height: float
    below: float
    """From its foot to the paper's edge."""
    bleed: float
    columns: int

    @classmethod
    def of(cls, options: RenderOptions) -> "TextArea":
        sheet = options.sheet
        height, bleed = sheet.text_height - _HEAD - _FOOT, options.bleed / sheet.scale
        return cls(sheet.margin + _HEAD, height, sheet.margin + _FOOT, bleed, sheet.columns)

    def beyond(self, edge: Placement) -> float:
        """Returns how much of a picture that bleeds off an edge lies outside the area."""
        return self.bleed + (self.top if edge == "top" else self.below)
