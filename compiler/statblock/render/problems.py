"""What can go wrong while output is made. These cross from worker processes, so they are plain."""

PANGO_ADVICE = """\
This PDF or PNG needs the Pango library, which was not found. To get it:
  Debian, Ubuntu  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora          sudo dnf install pango
  macOS           brew install pango
  Windows         install MSYS2, and in its shell: pacman -S mingw-w64-x86_64-pango
Everything else works without it, for example: statblock build --format html"""


class PangoMissingError(RuntimeError):
    """PDF and PNG cannot be made on this machine. The message says how to change that."""


class ThemeError(RuntimeError):
    """A user's template failed. The arguments are its name, the line, and why."""


class LayoutError(RuntimeError):
    """A theme or a picture defeated the typesetter. The message says how, as a clause."""


class PictureChangedError(LayoutError):
    """A picture's file is no longer what was compiled."""
