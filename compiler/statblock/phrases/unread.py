"""Finds what looks like an attack, a save or damage in an entry, but could not be read as one."""

from bisect import bisect_right

from statblock.model.vocabulary import DAMAGE_TYPES
from statblock.phrases.attacks import KIND
from statblock.phrases.dice import SIGN
from statblock.phrases.entries import EntryView, Unread
from statblock.phrases.matching import any_of, compiled

_TYPE = any_of(DAMAGE_TYPES)
_ATTACK = (
    rf"^\W*(?:{KIND}\b[\w ]{{0,20}}|[\w ]{{0,30}}\battack(?: roll)?|m?r?[ws]a?|atk) ?:"
    rf"|(?<!or )\bhit ?:|^[^.]{{0,40}}{SIGN} ?\w{{1,3}} to hit\b(?! with spell)"
)
_SAVE = r"\bmust (?:make|succeed on) an? [\w ]{0,30}sav(?:e|ing throw)\b|\bsaving throw:"
# A lone "d4" heads a table. As damage it has a type or a bonus after it, and is found by those.
_DICE = r"(?<![a-z])[0-9]{1,4}d(?!20\b|100\b)[0-9]{1,4}\b"
_DAMAGE = rf"{_DICE}|[0-9)] ?{_TYPE}\b|\bdamage equal\b"
_NOT_DAMAGE = (
    r"[-+×0-9d )]{0,30}(?:[a-z]+ )?"
    r"(?:rounds?|turns?|minutes?|hours?|days?|weeks?|years?|feet|ft|miles?|hit points?|hp)\b"
)
_ROLLED = r"\b(?:rolls?|rolling|adds?|subtracts?|regains?|by) (?:an? |one )?(?:[0-9]+ ?\()?\Z"
_AMOUNT_BEGUN = r"(?:[\w)] ?[-+*×] ?|[0-9][.,]|[0-9]\)? |[0-9] ?[(\[] ?|\bd )\Z"
_IN_A_HIT = rf"(?<!the )(?<!half )(?<!much )\b{_TYPE} (?:damage|dmg)|(?<=hit: )[0-9]"
_LOOK_BACK = 30


def seems_an_attack(view: EntryView) -> bool:
    """Returns whether the entry is an attack, even one whose numbers cannot be read."""
    return bool(view.attack or view.entry.worded_attack or compiled(_ATTACK).search(view.line))


def unread_in(view: EntryView) -> Unread | None:
    """Returns the first kind of number that the entry seems to give and that was not found."""
    if view.worded:
        return view.worded[0]
    attacks = seems_an_attack(view)
    if attacks and view.attack is None:
        return "attack bonus"
    if view.damage and not view.dcs and compiled(_SAVE).search(view.line):
        return "save DC"
    harms = attacks or view.dcs or "damage" in view.line
    return "damage" if harms and (_stray_damage(view) or _hit_unread(view)) else None


def _stray_damage(view: EntryView) -> bool:
    """Returns whether dice or a typed amount stand outside the terms, or a term is only a piece."""
    line = view.line

    def follows(pattern: str, position: int) -> bool:
        return bool(compiled(pattern).search(line, max(0, position - _LOOK_BACK), position))

    return any(
        follows(_AMOUNT_BEGUN, term.start) and not follows(r"damage ?\+ ?\Z", term.start)
        for term in view.damage
        if term.end > term.start and (not term.type or compiled(_TYPE).match(term.type))
    ) or any(
        not (
            _in_a_term(view, found.start())
            or compiled(_NOT_DAMAGE).match(line, found.end())
            or follows(_ROLLED, found.start())
        )
        for found in compiled(_DAMAGE).finditer(line)
    )


def _hit_unread(view: EntryView) -> bool:
    """Returns whether the first sentence of a hit names damage that is in no term."""
    hit = compiled(r"\bhit ?:[^.]{0,400}").search(view.line)
    if hit is None and view.attack:
        hit = compiled(r"(?:[^.]|(?<=ft)\.|(?<=hit)\.){0,400}").match(view.line, view.attack.start)
    if hit is None:
        return False
    named = compiled(_IN_A_HIT).finditer(view.line, *hit.span())
    return any(not _in_a_term(view, each.start()) for each in named)


def _in_a_term(view: EntryView, position: int) -> bool:
    index = bisect_right(view.damage, position, key=lambda term: term.start)
    return index > 0 and position < view.damage[index - 1].end


def is_unusual_attack(view: EntryView) -> bool:
    """Returns whether it seems an attack that `attack` and `hit_damage` do not give whole.

    This is for a strict reader, which keeps only the books' own forms.
    """
    if not seems_an_attack(view):
        return False
    if unread_in(view) or not (view.attack and view.attack.standard):
        return True
    if not view.hit_damage:
        # Damage may be missing only from a hit that begins with other words.
        return bool(view.damage) and not compiled(r"\bhit: [a-z]").search(view.line)
    end = view.hit_damage[-1].end
    following = next((each for each in view.damage if each.start > end), None)
    # So few words can only add it to the hit, unless they offer a choice.
    joint = r"[^\w.]*(?:(?!or\b)\w+[^\w.]+){0,3}"
    return bool(following and compiled(joint).fullmatch(view.line, end, following.start))
