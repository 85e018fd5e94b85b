"""Sets a request by `fast_text` and by WeasyPrint, and lists where the two boxes differ."""

import re

from msgspec.structs import replace

from statblock.cache import Cache
from statblock.diagnostics import Report
from statblock.project.building.plan import plan
from statblock.project.compiling import compile_project
from statblock.project.confinement import project_sources
from statblock.project.settings.targets import Target
from statblock.project.workers import Workers
from statblock.render.display import GlyphRun, Group, Image, Link, Path
from statblock.render.frames import at_height
from statblock.render.outputs import render_output
from statblock.render.pdf.fonts import Font
from statblock.render.typesetter import Typesetter, set_by_weasyprint, set_fast

# In points, of which a pixel has 0.75. WeasyPrint draws a glyph up to 0.5 from where it measured
# it, beside a space; the ends of runs, and all else, agree far more closely.
LEEWAY, LEEWAY_IN_A_RUN = 0.06, 0.6
_STEP = re.compile(rb"<([0-9a-f]*)>|(-?[\d.]+)")


def differences(options, request):
    files = {}
    fast = set_fast(options, request, files)
    if isinstance(fast, str):
        return [f"declined: {fast}"]
    reference = set_by_weasyprint(options, request, files)
    fonts = {name: Font(name, files[name]) for name in (*fast.glyphs, *reference.glyphs)}
    ours, theirs = (list(described(each, fonts)) for each in (fast, reference))
    found = [f"{a} is not {b}" for a, b in zip(ours, theirs, strict=False) if not alike(a, b)]
    return found or ([] if len(ours) == len(theirs) else ["one has more"])


class Noting(Typesetter):
    def __init__(self, options):
        super().__init__(options)
        self.requests = []

    def set(self, requests):
        self.requests += requests
        return super().set(requests)


def requests_of_book(path, options):
    """Returns all that the composer asks for, to make the book that a file declares."""
    sources = project_sources([path], [])
    compilation = compile_project([path], sources, True, Cache(None), Workers())
    (output,) = plan(compilation, Target(layout="book"), Report())
    render_output(output, typesetter := Noting(options))
    return typesetter.requests


class Loose(float):
    """A place inside a run."""


def alike(ours, theirs):
    if isinstance(ours, tuple | list) and isinstance(theirs, tuple | list):
        return len(ours) == len(theirs) and all(map(alike, ours, theirs))
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return abs(ours - theirs) <= (LEEWAY_IN_A_RUN if isinstance(ours, Loose) else LEEWAY)
    return ours == theirs


def described(box, fonts):
    """Yields all that shows or steers the composer, as plain values."""
    yield "box", box.width, box.inset, box.overflows, sorted(box.bitmaps)
    yield (
        "text styles",
        [(name, *styled(it), it.small_caps) for name, it in sorted(box.text_styles.items())],
    )
    for each in box.slices:
        items = list(flat(each.items))
        letters = [
            it for run in items if isinstance(run, GlyphRun) for it in set_in(run, box, fonts)
        ]
        text = "".join(letter[0] for letter in letters)
        yield "line", text, each.top, each.bottom, each.cost, each.frames, each.joined
        yield "marks", text, each.table_head, each.ids, each.headings
        yield from (("letter", text, *letter) for letter in letters)
        yield "drawn", text, drawn(items, box)
    for each in box.frames:
        items = list(flat(at_height(each.layers, each.bottom - each.top)))
        yield "frame", each.left, each.top, each.bottom, each.inset, drawn(items, box)


def flat(items):
    for item in items:
        if not isinstance(item, Group):
            yield item
            continue
        for each in flat(item.items):
            yield clipped(each, item.clip) if item.clip and isinstance(each, Path) else each


def clipped(path, clip):
    """Returns a path with the bounds that it has inside a clip, as a border's one side is drawn."""
    points = list(path.outline.points)
    for axis in (0, 1):
        least, most = min(clip.points[axis::2]), max(clip.points[axis::2])
        points[axis::2] = [min(max(each, least), most) for each in points[axis::2]]
    return replace(path, outline=replace(path.outline, points=tuple(points)))


def styled(style):
    return style.font, style.size, shade(style.color)


def shade(color):
    return bytes(round(255 * each) for each in color).hex()


def roles(box, node):
    if node < 0:
        return ""
    it = box.nodes[node]
    return f"{roles(box, it.parent)}/{it.role}{it.language}{it.text}{it.scope}{it.span}"


def set_in(run, box, fonts):
    """Yields each glyph that shows, with its text, place, style and structure."""
    style, x = box.styles[run.style], run.x
    for glyphs, kern in _STEP.findall(run.glyphs):
        x -= float(kern or 0) * style.size / 1000
        for glyph in (int(glyphs[at : at + 4], 16) for at in range(0, len(glyphs), 4)):
            if text := box.glyphs[style.font].get(glyph, "").strip():
                place = x if x == run.x else Loose(x)
                yield text, place, run.baseline, *styled(style), roles(box, run.node)
            x += fonts[style.font].advance(glyph) * style.size / 1000


def drawn(items, box):
    """Returns each color's bounds, and each picture's and link's."""
    bounds, placed = {}, []
    for item in items:
        if isinstance(item, Path):
            half = item.stroke.width / 2 if item.stroke else 0
            xs, ys = bounds.setdefault(shade(item.color), ([], []))
            xs += item.outline.points[::2]
            ys += (y + each for y in item.outline.points[1::2] for each in (-half, half))
        elif isinstance(item, Image | Link):
            area = (item.x, item.y, item.width, item.height)
            placed.append((getattr(item, "target", ""), *area, roles(box, item.node)))
    return [
        (it, min(xs), min(ys), max(xs), max(ys)) for it, (xs, ys) in sorted(bounds.items())
    ], placed
