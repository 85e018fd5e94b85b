"""The words that pages print around a block. Templates see this module as `words`."""

# Blocks and handouts
MODIFIER, SAVE = "MOD", "SAVE"
LORE = "Lore"
SECRETS = "Secrets"
PICTURE = "An illustration"
ARENA = "Arena"
ARENA_MAP = "A map of the arena"
HIT_LOCATIONS = "Hit Locations"
HIT_LOCATIONS_NOTE = (
    "Roll on a critical hit. A tagged part takes the damage as if aimed at. "
    "Idea: Steamtunnel Press."
)
VISIBLE_PARTS = "What You Could Aim For"
AT_A_GLANCE = "At a Glance"
FIELD_NOTES = "What You Have Learned"
TRACKER = "Damage Tracker"
TRACKER_CELLS_NOTE = "In the large cells, write what is left after each hit."

# Encounters
ENCOUNTERS = "Encounters"
INITIATIVE = "Initiative"
INITIATIVE_COUNT, INITIATIVE_WHO, INITIATIVE_BONUS = "Count", "Who", "Bonus"
ROUND = "Round"

# Books, cards and charts
CONTENTS = "Contents"
CREDITS = "Credits"
LICENSE = "License"
CARDS = "Monster Cards"
PART_CARD_NOTE = "Turn this card over when it is destroyed."
DESTROYED = "Destroyed"
FINDINGS = "The parts"


def source_line(source: str) -> str:
    return f"Source: {source}"


def boxes_to_cross_out(boxes: int, spares: int) -> str:
    more = f"{spares} to ink in" if spares else ""
    words = f"{boxes} {'box' if boxes == 1 else 'boxes'} to cross out" if boxes else ""
    return ", and ".join(filter(None, (words, more))) if words else f"Boxes: {more}"


def phase_heading(number: int, name: str) -> str:
    return f"Phase {number}: {name}" if name else f"Phase {number}"


def phase_numbers(numbers: list[int]) -> str:
    """Returns "phase 2", "phases 2–4" or "phases 1, 3"."""
    if len(numbers) == 1:
        return f"phase {numbers[0]}"
    is_run = numbers[-1] - numbers[0] == len(numbers) - 1
    return f"phases {numbers[0]}–{numbers[-1]}" if is_run else f"phases {str(numbers)[1:-1]}"


def in_phase(name: str, phase: str) -> str:
    return f"{name} ({phase})" if phase else name


def picture_note(words: str) -> str:
    return f"[Picture: {words}]"


def title_picture(title: str) -> str:
    return f"The title picture of {title}"


def cover_of(title: str) -> str:
    return f"The cover of {title}"


CONTINUES = "continues …"


def continued(name: str) -> str:
    return f"{name}, continued"


def card_side(name: str, number: int) -> str:
    return f"{name}, side {number}"
