"""Trouble with settings, themes, books, and the files that a command writes."""

from statblock.diagnostics import error, warning

UNWRITABLE_FILE = error(
    "unwritable-file",
    """The file could not be saved: the disk is full, the folder is read-only, another program has
    it open, or it is one of the files being read. Whatever was there before is unchanged.""",
)
UNSAFE_FORMAT = error(
    "unsafe-format",
    """Before it saves, `statblock fmt` reads its own result and compares every value and comment
    with the original's. Here they differed, which is a fault in statblock and not in the file.""",
)
UNKNOWN_ENCOUNTER = error(
    "unknown-encounter",
    """A book places an encounter that is not in the files given, nor in those that it `use`s.""",
)
DEAD_REFERENCE = warning(
    "dead-reference",
    """A `[[Name]]` or a `{page Name}` in a book names no monster, table, encounter or chapter of
    that book. It is printed as text, with no link and no page number.""",
)
MISSING_CHARACTER = warning(
    "missing-character",
    """The fonts cover Latin, Greek and Cyrillic. Any other character is printed in whatever font
    the machine has, so the page can differ from one machine to the next, or show a box. A theme can
    bring a font of its own with `@font-face`.""",
)
THEME_LEFT_OUT = warning(
    "theme-left-out",
    """A theme's CSS may use pictures and fonts from the theme's own folder, and nothing else: no
    web address, no file elsewhere, and no `@import`. The rest of the theme is used. This also
    marks a file that replaces no template, and a replaced template that cannot draw something that
    a monster has, such as pins or a picture in its lore. Copy that from the built-in one.""",
)
UNUSABLE_CSS = warning(
    "unusable-css",
    """Part of a theme's CSS does nothing: it cannot be read, its selector matches nothing that is
    printed, or a PDF does not know its property or value. `@page` works only in handouts. The rest
    of the theme is used. Put what is meant for a browser alone inside `@media screen { }`.""",
)
COARSE_PICTURE = warning(
    "coarse-picture",
    """A picture has too few pixels for the size at which it prints, so it will look blurred. A
    screen needs 90 an inch, and a printer 300. Enlarging it in a picture editor does not help.""",
)
CROPPED_PICTURE = warning(
    "cropped-picture",
    """A `top`, `bottom` or `page` picture has another shape than its place, and more than a seventh
    of it is cut off, evenly from both sides. Look at the page, or crop the picture yourself.""",
)
OVERFLOW = warning(
    "overflow",
    """Something is wider than its column, or taller than a box of fixed height, so it may cover
    other text or be cut off. A table with many columns does this, and so does a theme's size.
    A table row that is taller than a column or a card is printed smaller, and reported too.""",
)
PRINTERS_RULE = warning(
    "printers-rule",
    """The printer named by `--print` would refuse these files, or cut words off: the book has too
    few or too many pages, a size that it does not make, or text too near the edge.""",
)
BAD_TEMPLATE = error(
    "bad-template",
    """A theme's template is not valid Jinja, names a value that it is not given, or tries something
    that the sandbox forbids. Start from a copy of the built-in template of the same name.""",
)
FAILED_LAYOUT = error(
    "failed-layout",
    """The typesetter failed on a theme, or a theme or an SVG kept it busy for far longer than a
    page of that length needs. Hiding a whole block does this, and so do absurd sizes.""",
)
BAD_SETTINGS = error(
    "bad-settings",
    """`statblock.toml` is not valid TOML, has a setting or a value that statblock does not know,
    names a file that is not there, or lists two outputs that would write the same file. Nothing is
    built until it is put right.""",
)
