"""Lays out what strangers wrote, which may fail or never end.

A few lines of CSS or SVG can keep a typesetter busy for days, in more ways than can be listed, so
the work runs under the ceiling, with time in step with its size.
"""

import traceback
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import astuple

from statblock.ceiling import Result, TooCostlyError, run_limited
from statblock.model.picture import PictureFile
from statblock.render.options import Theme
from statblock.render.problems import LayoutError, PangoMissingError, ThemeError

# Ordinary work takes a tenth of this, or less.
SECONDS, CHARACTERS_A_SECOND, PICTURE_BYTES_A_SECOND = 20, 500, 100_000


def guarded(
    work: Callable[[], Result], subject: Struct, name: str, theme: Theme, documents: int = 1
) -> Result:
    """Returns `work()`, or raises a LayoutError that blames `name` for a stop or a failure."""
    # A theme's CSS carries its pictures and fonts into every document.
    each = SECONDS + len(theme.css) / PICTURE_BYTES_A_SECOND
    try:
        return run_limited(
            work, documents * each, lambda: seconds_for(subject, CHARACTERS_A_SECOND)
        )
    except TooCostlyError:
        raise LayoutError(f"{name} takes far too long to lay out") from None
    except (LayoutError, PangoMissingError, ThemeError):
        raise
    except Exception as problem:
        frames = (frame for frame, _ in traceback.walk_tb(problem.__traceback__))
        if any(it.f_globals.get("__name__", "").startswith("weasyprint.svg") for it in frames):
            raise LayoutError(f"an SVG in {name} cannot be drawn") from problem
        if not theme.css and not theme.templates:
            raise
        raise LayoutError(f"{name} cannot be laid out with this theme") from problem


def seconds_for(subject: object, characters_a_second: int) -> float:
    """Returns the time allowed for the text and the pictures that `subject` holds."""
    seconds, values = 0.0, [subject]
    for value in values:
        if isinstance(value, str):
            seconds += len(value) / characters_a_second
        elif isinstance(value, (tuple, list)):
            values += value
        elif isinstance(value, Struct):
            values += astuple(value)
        elif isinstance(value, bytes):
            file = PictureFile.in_data(value)
            seconds += (file.length if file else len(value)) / PICTURE_BYTES_A_SECOND
    return seconds
