"""Mistakes in what a file says."""

from statblock.diagnostics import error, warning
from statblock.syntax import codes as syntax_codes

# Files and reuse
UNREADABLE_FILE = error(
    "unreadable-file",
    """The file or folder is not there, may not be read, or is not text. Paths in `use` are relative
    to the file that names them. Text may be UTF-8, UTF-16 or Windows-1252.""",
)
NOT_UTF_8 = warning(
    "not-utf-8",
    """The file is not Unicode, so it is read as Windows-1252, which may be wrong. One character
    pasted from an older program is enough, and every other accent then prints as two or three odd
    signs. Type that character again, or choose UTF-8 in your editor's Save As.""",
)
UNKNOWN_BASE = error(
    "unknown-base",
    """`extends` names a monster and `apply` names a template. It must be declared in the same file,
    or in a file or folder that this file names in a `use` line.""",
)
AMBIGUOUS_BASE = error(
    "ambiguous-base",
    """Two of the files that this one uses declare the same name, so it is not clear which is
    meant. Use only one of them, or rename one. In an encounter, a folder chooses: `srd/Goblin`.""",
)
UNKNOWN_MONSTER = error(
    "unknown-monster",
    """A book or an encounter names a monster that it cannot see. Each sees those of its own file,
    and of the files and folders that this names in `use`. A book also holds the monsters given on
    the command line.""",
)
CYCLE = error(
    "cycle",
    """Something depends on itself: a monster through `extends`, a template through `apply`, a file
    through `use`, or a part through its key or `on`. The message shows the chain; break any
    link.""",
)
DUPLICATE_NAME = error(
    "duplicate-name",
    """Two monsters, templates or parts have one name, or two monsters would be written to one
    file. File names ignore case, accents and punctuation.""",
)
NOTHING_TO_REMOVE = error(
    "nothing-to-remove",
    """`remove` names something that the monster does not inherit. In a template that is no mistake,
    because a template is laid over many monsters.""",
)
CANNOT_ADD = error(
    "cannot-add",
    """`add` extends a list (saves, skills, defenses, senses, languages, gear, tags, speeds) or
    adjusts a number (`add abilities: str +1`, `add speed: -10 ft.`, `add armor class: +2`). Without
    `add`, a field replaces the inherited one and its numbers take no sign.""",
)
MISSING_PICTURE = warning(
    "missing-picture",
    """A picture's file is not there, is damaged, or is of a kind that cannot be read. Its path is
    relative to the `.mon` file. The monster or book is built without it. An SVG that links to
    another file is drawn without that file, so embed it.""",
)

# Encounters
BAD_START = error(
    "bad-start",
    """`at` names a square of the encounter's `grid`, by its column's letter and its row's number.
    `A1` is at the top left. A group has one square for all, or one for each creature.""",
)
STRETCHED_GRID = warning(
    "stretched-grid",
    """The `grid` covers the whole `map`, so the two should have the same proportions. Otherwise a
    square is wider or taller than 5 feet should be. The width comes first.""",
)
CREATURES_IN_PROSE = warning(
    "creatures-in-prose",
    """A line of an encounter's prose is only a list of monsters, so it was probably meant for
    `monsters` or a `round`. As prose, it adds nothing to the fight or its difficulty.""",
)

# Fields
MISSING_FIELD = error(
    "missing-field",
    """A monster needs `hit points` and all six `abilities`. A part needs `hit points`, which may be
    `none`. Above challenge 30 there is no table, so XP and proficiency must be stated. An
    encounter needs `monsters`.""",
)
MISSING_TYPE = warning(
    "missing-type",
    """A monster's first line gives its size, type and alignment, as in
    `Large monstrosity, lawful evil`. Without it that line of the block is blank.""",
)
IMPOSSIBLE_VALUE = error(
    "impossible-value",
    """The value can be read, but means nothing in the game: a challenge of 2/3, a recharge on a 7,
    armor that is not in the table, a ranged attack with no range.""",
)
OVER_LIMIT = syntax_codes.OVER_LIMIT
MISSPELLED_WORD = warning(
    "misspelled-word",
    """Words that the game does not have are kept, so that you can invent languages, senses and
    damage types. This one is so like a known word that it is probably a slip. To keep it without a
    warning, put the field's whole value in double quotes.""",
)
STATED_NUMBER = warning(
    "stated-number",
    """A number that you state is always the one printed, but the rules give another; the message
    shows the sum. Leave the number out to have it worked out, or put `!` after it
    (`stealth +6!`) to say that it is meant.""",
)
HIT_DIE = warning(
    "hit-die",
    """The hit die follows the size: d4 for Tiny, d6 Small, d8 Medium, d10 Large, d12 Huge and d20
    Gargantuan. To keep another die, state the total with `!`: `hit points: 60! (8d8 + 24)`.""",
)

# Entries
INCOMPLETE_ENTRY = error(
    "incomplete-entry",
    """An entry's fields depend on each other. `hit` needs an attack field such as `melee`;
    `failure` and `success` need `save`; an attack or a save needs something to happen; and an entry
    has one attack field at most.""",
)
EMPTY_ENTRY = warning(
    "empty-entry",
    """The entry has a name and nothing else, or the section has nothing in it. An entry's fields
    and prose go on the lines below its name, indented further.""",
)
DUPLICATE_ENTRY = warning(
    "duplicate-entry",
    """Two entries have the same section and name, and apply at the same time. Both are printed, but
    `attacks` cannot tell them apart. Keys that exclude each other, such as `[tail]` and
    `[no tail]`, set them apart. A variant replaces an entry only if it repeats the key too.""",
)
UNKNOWN_ENTRY = error(
    "unknown-entry",
    """`attacks` names entries of the same monster, joined by `+`, with `, or` between routines.
    Put a name that holds a comma, a plus sign or a leading number in double quotes.""",
)
UNREAD_LIMIT = warning(
    "unread-limit",
    """The parentheses look like a limit, but are not one of `(Recharge 5-6)`,
    `(Recharges after a Short or Long Rest)`, `(3/Day)` and `(Costs 2 Actions)`. They are printed as
    part of the name, and nothing counts the uses.""",
)

# Parts and keys
UNKNOWN_PART = error(
    "unknown-part",
    """A key, `per`, `on` or `{count ...}` names a part that the monster does not have. Parts are
    declared with `part NAME`, and may be named in the singular or the plural.""",
)
IMPOSSIBLE_KEY = warning(
    "impossible-key",
    """The key can never hold while the creature lives, or an earlier value of the same kind always
    wins, so what carries it never applies. Put values with keys before the one without.""",
)
MISPLACED_KEY = warning(
    "misplaced-key",
    """A key follows the name of an entry or a part, an item of a list, or a damage type. In a
    section's name or among a field's other words, it is printed as typed and changes nothing.""",
)
IDLE_PART = warning(
    "idle-part",
    """Nothing changes when this part is destroyed, so players have no reason to aim at it. Key a
    speed, sense or entry to it, give it `destroyed` prose, or make it `vital`.""",
)
HEAVY_PARTS = warning(
    "heavy-parts",
    """Damage to a part also comes off the creature, so parts with more hit points than the body
    cannot all be destroyed before it dies. Give them fewer, or `transfer: none`.""",
)
UNUSED_FIELD = warning(
    "unused-field",
    """A part's field does nothing without another: `pin` needs the monster's `image`, `harvest`
    needs some loot, and what follows a part's destruction needs a way to destroy it.""",
)

# Phases, states and death
UNKNOWN_STATE = error(
    "unknown-state",
    """`becomes` names a state that the monster does not have. States are declared with `state
    NAME`.""",
)
IDLE_STATE = warning(
    "idle-state",
    """Nothing enters this state, or nothing changes while it is on. An entry enters it with
    `becomes: NAME`, and a part with `on destroyed: becomes NAME`. If only the GM can judge when,
    describe that in a trait that has `becomes`.""",
)
IMPOSSIBLE_PHASE = warning(
    "impossible-phase",
    """A phase is never played: what would begin it cannot happen while the monster lives, or what
    begins the next one is true already.""",
)
CANNOT_DIE = error(
    "cannot-die",
    """With `hit points: none`, only `dies` or a `vital` part can kill a monster, and none of them
    can come about.""",
)

# Tables
BAD_TABLE = error(
    "bad-table",
    """A table's rows are lines of cells between `|` signs. The first line holds the dice and a name
    for each column: `| d6 | Weather |`. Each later line holds a result or a range, and its cells:
    `| 1-3 | Fog |`.""",
)
TABLE_GAP = error(
    "table-gap",
    """The dice can give a result that no row is for. Every result needs a row, even one that says
    that nothing happens.""",
)
TABLE_OVERLAP = error(
    "table-overlap",
    """Two rows are for the same result. A range includes both its ends, so `1-3` is followed by
    `4-6`.""",
)
IMPOSSIBLE_ROW = error(
    "impossible-row",
    """The dice cannot give this result, as 2d6 cannot give 1, or the range runs backward.""",
)
UNKNOWN_TABLE = error(
    "unknown-table",
    """A cell under `Then`, or a book's `table` line, names a table that is not in the same file, in
    a file named by `use`, or among those that come with statblock.""",
)
ENDLESS_TABLE = error(
    "endless-table",
    """Whatever is rolled, `Then` leads to another roll. A row may lead back to its own table, as
    long as some result ends the rolling.""",
)
OUTSIDE_PROJECT = error(
    "outside-project",
    """A file may name only what lies in its project: the folder of `statblock.toml` or, without
    one, the working folder and the folders of the paths given. A symbolic link counts as the place
    that it leads to, and `.git` is never read. `--allow FOLDER` adds a folder that you trust.""",
)
