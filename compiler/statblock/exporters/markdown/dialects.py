"""How the Homebrewery's V3 renderer and GM Binder mark blocks, boxes, pictures and breaks.

The first follows real V3 brews and its `markdown.js` (0050e1e). The second follows legacy
Homebrewery files and GM Binder's welcome document.
"""

from collections.abc import Callable

from msgspec import Struct

from statblock.exporters.markdown.heights import COLUMN
from statblock.exporters.markdown_text import quoted


def _in_braces(block: str, wide: bool) -> str:
    return ("{{monster,frame,wide" if wide else "{{monster,frame") + f"\n{block}\n\n" + "}}"


def _in_a_quotation(block: str, wide: bool) -> str:
    return ("___\n___\n" if wide else "___\n") + quoted(block)


def _braced_box(kind: str, markdown: str) -> str:
    return "{{" + f"{kind}\n{markdown}\n\n" + "}}"


def _html_box(kind: str, markdown: str) -> str:
    if kind == "note":
        # Without the comment, two quotations in a row would be read as one.
        return f"{quoted(markdown)}\n\n<!-- -->"
    return f"<div class='{kind}'>\n\n{markdown}\n\n</div>"


class Dialect(Struct, frozen=True):
    """One tool's marks. The defaults are GM Binder's, whose text is plain Markdown."""

    statistic: str = "- **{label}** {value}"
    gap: str = "\n\n"
    """Between entries."""
    frame: Callable[[str, bool], str] = _in_a_quotation
    """Takes a block's Markdown, and whether it spans both columns."""
    page_break: str = "\\pagebreak"
    column_break: str = "\\columnbreak"
    room: float = 0.85 * COLUMN
    """The height to fill. Heights are the Homebrewery's, so any other tool needs some to spare."""
    box: Callable[[str, str], str] = _html_box
    """Takes "descriptive", "note" or "wide", and the Markdown inside."""
    picture: str = '<img src="{file}" alt="{alt}" style="width:{width}px">'


GM_BINDER = Dialect()
HOMEBREWERY = Dialect(
    statistic="**{label}** :: {value}",
    gap="\n\n:\n\n",
    frame=_in_braces,
    page_break="\\page",
    column_break="\\column",
    room=0.985 * COLUMN,
    box=_braced_box,
    picture="![{alt}]({file}){{width:{width}px}}",
)
