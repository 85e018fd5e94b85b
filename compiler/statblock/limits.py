"""The caps on what a user may bring. Each is a size or a count, and is checked before the work.

Whatever no cap bounds runs under `ceiling`. Bounds on single numbers stand beside their fields in
`model`. `docs/limits.md` lists all of these, and a test holds the two together.
"""

# Any file
LARGEST_FILE = 64 * 2**20
LARGEST_DOCUMENT = 500 * 2**20
"""A book to import, whose bulk is pictures that are never unpacked."""
MOST_PAGES = 5000
MOST_CHARACTERS_ON_A_PAGE = 100_000
MOST_READ_FOR_A_FILE = 256 * 2**20
"""Bytes of all that one source file names, besides pictures."""
MOST_PICTURES_FOR_A_FILE = 8 * 2**30
"""Bytes of the pictures that one source file names, counting each once."""
MOST_LINES = 2_000_000
MOST_DECLARATIONS = 20_000
"""Also the most monsters in an imported file."""
MOST_VALUES = 4_000_000
"""In JSON, YAML, XML or a workbook."""
MOST_TAGS = 1_000_000
"""In a web page, or in all the chapters of an EPUB."""
MOST_PARAGRAPHS = 250_000
"""In a word processor's document, a web page or an EPUB, counting those in tables."""
DEEPEST = 100
"""Levels of nesting, and links in a chain of bases, files or tables."""
LONGEST_LIST = 1000
"""Items of any list that has no cap of its own, such as a table's rows or a monster's spells."""
LARGEST_NUMBER = 10**15
MOST_MESSAGES = 200
"""Of each severity, for one file."""

# One monster, in characters
LONGEST_NAME = 200
LONGEST_ENTRY_NAME = 1000
LONGEST_ENTRY = 50_000
LONGEST_LORE = 200_000
LONGEST_DECLARATION = 1_000_000
"""With all that it is built on."""
MOST_INHERITED = 10_000_000
"""What all of a file's monsters take from others."""

# One monster, in things
MOST_LINES_IN_A_DECLARATION = 50_000
MOST_POOLS = 100
MOST_ENTRIES = 500
MOST_PARTS = 100
MOST_STATES = 100
MOST_PHASES = 20
"""After the first."""
MOST_ITEMS = 200
"""In the list of one field. Also the most removals, and the most shares of all Multiattacks."""
MOST_CELLS = 50
"""In a row of a table in prose."""
MOST_VALUES_IN_A_MONSTER = 100_000
"""In its compiled JSON."""

# An encounter
MOST_CREATURES = 500
MOST_CHARACTERS = 100
LATEST_ARRIVAL = 1000
"""The last round in which reinforcements may come."""
LONGEST_GRID_SIDE = 200
"""In squares."""

# A table to roll on
MOST_COLUMNS = 8
LONGEST_ROW = 2000
MOST_DICE = 100

# Pictures and themes
MOST_PIXELS = 40_000_000
MOST_SHAPES = 100_000
"""In an SVG, counting each reuse."""
LARGEST_STYLESHEET = 2 * 2**20

# The cache, which drops what has gone unused for longest
LARGEST_CACHE = 1000 * 2**20
