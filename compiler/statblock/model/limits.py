"""How large a monster and its file may be. Bounds on single numbers stand beside their fields."""

# Characters
LONGEST_NAME = 200
LONGEST_ENTRY_NAME = 1000
LONGEST_ENTRY = 50_000
LONGEST_LORE = 200_000
LONGEST_DECLARATION = 1_000_000
MOST_INHERITED = 10_000_000
"""What a file's declarations take from others, in all. It is worked through again for each."""

# In a file
MOST_LINES = 2_000_000
MOST_DECLARATIONS = 20_000
MOST_LINES_IN_A_DECLARATION = 50_000

# In a monster
MOST_POOLS = 100
MOST_ENTRIES = 500
MOST_PARTS = 100
MOST_ITEMS = 200
"""In the list of one field. Also the most removals, and the most shares of all Multiattacks."""
MOST_CELLS = 50
"""In a row of a table in prose. Every other row is laid out as wide."""
