"""The compiled monster."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from statblock.limits import (
    LONGEST_ENTRY_NAME,
    LONGEST_NAME,
    MOST_ENTRIES,
    MOST_ITEMS,
    MOST_PARTS,
    MOST_PHASES,
    MOST_STATES,
)
from statblock.model.base import Ability, Bonus, Name, Style, Units, Value
from statblock.model.entry import Entry, Section
from statblock.model.keys import Key
from statblock.model.part import Part, Threshold
from statblock.model.picture import Picture
from statblock.model.pronouns import Pronoun
from statblock.model.prose import Prose, Text
from statblock.model.state import CreatureState
from statblock.model.statistics import (
    ArmorClass,
    Challenge,
    Defenses,
    HitPoints,
    Initiative,
    Item,
    LegendaryUses,
    Measure,
    OwnLine,
    Remark,
)

SCHEMA_VERSION: Literal[1] = 1

_ARTICLE = re.compile(r"^(?:the|an?)\s+", re.IGNORECASE)
_TITLE = re.compile(r"(?:sir|dame|lord|lady|madame?|dr\.|mrs?\.)\s+(?!(?:of|in)\s)", re.IGNORECASE)
# In "Grog the Mighty" the article follows a name. In "Eye of the Deep" it follows a linking word.
_EPITHET = re.compile(r"(?:([^\s,]+)|([^,]+),)\s+the\s", re.IGNORECASE)

STORIES = ("pictures", "lore", "secrets")
"""The attributes whose prose may hold headings, boxes, pictures and links."""


def usual_short_name(name: str) -> str:
    """Returns what entries call a monster that has no `called`: "the wolf", or a proper name."""
    if not _ARTICLE.match(name):
        if epithet := _EPITHET.match(name):
            return epithet[1] or epithet[2]
        if _TITLE.match(name):
            return name
    return f"the {_ARTICLE.sub('', name).lower()}"


class Phase(Value, frozen=True):
    """A later form of a monster."""

    name: Name
    """The phase's name."""
    monster: "Monster"
    """The whole monster in this phase, with its own XP and no phases."""
    begins: Key = ()
    """The key that starts it, tested on the phase before; `none` there means destroyed. If it is
    empty, the phase starts at 0 hit points, and has its own in full."""
    transition: Text = ()
    """What is seen as it starts."""
    new_parts: Annotated[tuple[Name, ...], Meta(max_length=MOST_PARTS)] = ()
    """The names of the parts that it declares, which start whole. The others keep their damage."""

    @property
    def at_zero(self) -> bool:
        return not self.begins


class Monster(Value, frozen=True, kw_only=True):
    """A fifth-edition monster with every number worked out."""

    schema_version: Literal[1]
    """The version of this format."""
    name: Name
    """The monster's name."""
    called: Annotated[str, Meta(max_length=LONGEST_ENTRY_NAME)] = ""
    """The short name that its entries call it by, such as `the manticore`."""
    size: str = ""
    """The size, such as `Large` or `Medium or Small`."""
    type: str = ""
    """The creature type, with any tags in parentheses."""
    alignment: str = ""
    """The alignment."""
    armor_class: ArmorClass
    """The armor class."""
    hit_points: HitPoints
    """The hit points."""
    paragon_turns: Literal["exhaustion", "fury"] | None = None
    """How pools give turns. `exhaustion`: one for each pool left. `fury`: one, and one more for
    each pool lost."""
    speeds: tuple[Measure, ...] = ()
    """The speeds."""
    initiative: Initiative | None = None
    """The initiative, if it was given. Otherwise the bonus is the Dexterity modifier."""
    abilities: Annotated[dict[Ability, Annotated[int, Meta(ge=0, le=99)]], Meta(min_length=6)]
    """The six ability scores."""
    saves: dict[Ability, Bonus]
    """The bonus of each listed saving throw."""
    skills: dict[str, Bonus]
    """The bonus of each listed skill, by its name in lower case."""
    remarks: dict[str, Remark] = {}
    """The notes and keys of listed saves and skills, by the same names."""
    defenses: Defenses = Defenses()
    """The defenses of the body."""
    senses: tuple[Measure, ...] = ()
    """The senses."""
    passive_perception: int
    """The passive Perception."""
    languages: tuple[Item, ...] = ()
    """The languages."""
    gear: tuple[Item, ...] = ()
    """The gear."""
    challenge: Challenge
    """The challenge rating."""
    legendary_uses: LegendaryUses = LegendaryUses()
    """The legendary actions that it has in a round, if it has any to choose from."""
    quoted: dict[str, str] = {}
    """Values that are printed as they stand, by the name of their field, such as `hit points`."""
    parts: Annotated[tuple[Part, ...], Meta(max_length=MOST_PARTS)]
    """The list of body parts."""
    scars: tuple[str, ...] = ()
    """The places that bear a lasting scar. A place is named once for each scar."""
    entries: Annotated[tuple[Entry, ...], Meta(max_length=MOST_ENTRIES)]
    """The list of entries, in the order written."""
    sections: Annotated[tuple[Section, ...], Meta(max_length=MOST_ENTRIES)] = ()
    """The list of sections that the designer declared."""
    habitat: tuple[Item, ...] = ()
    """The places where it lives."""
    treasure: tuple[Item, ...] = ()
    """The kinds of treasure that it keeps."""
    lore: Prose = ()
    """The description."""
    secrets: Prose = ()
    """Prose for the GM, which no output for players holds."""
    pictures: Prose = ()
    """The pictures that are declared beside its lore, each as a paragraph."""
    width: Literal["narrow", "wide"] | None = None
    """How many columns its block takes. If null, the page decides."""
    image: Picture | None = None
    """A picture of the monster."""
    map: Picture | None = None
    """A map of its arena."""
    source: str = ""
    """Where the monster comes from, and under what licence."""
    tags: tuple[str, ...] = ()
    """Labels for sorting and filtering."""
    pronouns: Pronoun = "it"
    """The pronoun that its wording uses."""
    role: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    """What it does in a fight, printed beside the challenge."""
    lines: Annotated[tuple[OwnLine, ...], Meta(max_length=MOST_ITEMS)] = ()
    """The list of the designer's own lines."""
    damage_threshold: Threshold = 0
    """The least damage, after defenses, that a hit must deal to do anything."""
    dies: Key = ()
    """A key that kills it when it holds. Here `none` means destroyed, not merely absent."""
    states: Annotated[tuple[CreatureState, ...], Meta(max_length=MOST_STATES)] = ()
    """The list of states."""
    phase: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    """The name of the phase that these statistics are of."""
    phases: Annotated[tuple[Phase, ...], Meta(max_length=MOST_PHASES)] = ()
    """The list of later phases, in order."""
    style: Style = "2014"
    """The edition's style in which each entry's `text` is worded."""
    units: Units = "imperial"
    """The units in which each entry's `text` gives distances."""

    @property
    def short_name(self) -> str:
        return self.called or usual_short_name(self.name)

    def part(self, name: str) -> Part:
        return next(part for part in self.parts if part.name == name)

    def threshold_of(self, part: Part | None) -> int:
        """Returns the damage threshold of a part, or of the body."""
        own = part.damage_threshold if part else None
        return self.damage_threshold if own is None else own
