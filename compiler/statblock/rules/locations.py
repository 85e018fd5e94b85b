"""Hit locations by function: a d10 table that names what a place does, so it suits any body."""

from collections.abc import Iterable

from statblock.model.part import Part, Role

D10_ROLES: dict[int, Role | None] = {
    1: "locomotion",
    2: "manipulation",
    3: "locomotion",
    4: "manipulation",
    5: "favored",
    6: "favored",
    7: None,
    8: "sense",
    9: "sense",
    10: "control",
}


def has_locations(parts: Iterable[Part]) -> bool:
    """Tells whether a roll on the table could strike any part."""
    return any(part.left and part.roles for part in parts)


def parts_in_role(parts: Iterable[Part], role: Role | None) -> list[Part]:
    """Returns the surviving parts in a role. Any manipulating limb may be the favored one."""
    parts = [part for part in parts if part.left]
    found = [part for part in parts if role in part.roles]
    return found or (parts_in_role(parts, "manipulation") if role == "favored" else [])
