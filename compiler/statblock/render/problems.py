"""What can go wrong while output is made. These cross from worker processes, so they are plain."""


class PangoMissingError(RuntimeError):
    """PDF and PNG cannot be made on this machine. The message says how to change that."""


class ThemeError(RuntimeError):
    """A user's template failed. The arguments are its name, the line, and why."""


class LayoutError(RuntimeError):
    """A theme or a picture defeated the typesetter. The message says how, as a clause."""


class PictureChangedError(LayoutError):
    """A picture's file is no longer what was compiled."""
