"""Why a box is left to WeasyPrint."""

from typing import Literal

Reason = Literal["markup", "selector", "property", "font", "character", "layout", "drawing"]


class DeclinedError(Exception):
    """The box has something that only WeasyPrint can set."""

    def __init__(self, reason: Reason, what: str) -> None:
        super().__init__(f"{reason}: {what}")
        self.reason, self.what = reason, what
