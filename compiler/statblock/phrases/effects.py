"""The stock formulas of an effect, which the editions word differently."""

from collections.abc import Iterator

from statblock.model.base import Style
from statblock.model.vocabulary import CONDITIONS, DAMAGE_TYPES
from statblock.phrases.matching import Phrase, any_of, compiled
from statblock.phrases.saves import AFTER_MUST, SaveLine, find_save_line

_CONDITION = any_of(each for each in CONDITIONS if each != "exhaustion")
_CONDITIONS = rf"{_CONDITION}(?:(?:, {_CONDITION}){{0,5}},? and {_CONDITION})?"
_SUBJECT = r"(?:it|the target|the creature|that creature)"
_GIVES_CONDITIONS = (
    rf"(?:(?:^|(?<=[.,] )|(?<=and )){_SUBJECT} |\band )(?P<phrase>"
    rf"(?:is knocked|knocked|is|falls|becomes) (?P<classic>{_CONDITIONS})\b"
    rf"(?:(?P<remark> \([^()]{{1,40}}\)) and (?P<further>{_CONDITION})\b)?"
    rf"|has the (?P<modern>{_CONDITIONS}) conditions?\b)"
    r"(?=(?: \([^()]{1,40}\))?(?:$|[.;]|,? (?:and|until|for|while) ))"
)
_OPENS_A_CLAUSE = any_of(
    ("it", "its", "the", "is", "has", "takes", "can", "must", "falls", "drops", "loses", "until")
)
_SUBORDINATE = r"\b(?:if|while|when|whenever|unless|until|whether|as long as|must|that is|who)\b"
_PREMISE = r"If [^.,:]{1,200}, "
_RIDER_LEAD = rf"(?:(?<=\. )|(?<=Hit: )|(?P<joint>,? and ))(?P<who>(?:{_PREMISE})?{_SUBJECT})"
_SENTENCE_END = r"(?<!\bft)\.(?= |$)|(?-i:\.(?= [A-Z]))|$"
_TYPE = any_of(DAMAGE_TYPES)
_TERMS = (
    rf"\b{_TYPE}(?=(?: or {_TYPE})? damage\b)"
    r"|(?:(?<=-foot )|(?<=-radius )|(?<=-wide )|(?<=-high ))"
    + any_of(("cone", "cube", "cylinder", "emanation", "line", "sphere"))
    + r"\b"
)
_LONGEST_SENTENCE = 400
_COMMON_WORDS = frozenset(
    """
    a an the another any anyone anything each every everyone all both either no none one two three
    some someone something that this these those its his her their your it he she they you there
    if when whenever while until unless after before as at on in for with within during once
    immediately instead also otherwise only up half nothing roll make choose creatures allies
    enemies targets attacks damage flames smoke light water
    """.split()  # noqa: SIM905
) | frozenset(DAMAGE_TYPES)


class ConditionPhrase(Phrase, frozen=True):
    """The words "is knocked prone" or "has the Prone condition", where they give the condition."""

    style: Style
    conditions: tuple[str, ...]
    remark: str = ""
    """Words in parentheses between these conditions and the `further` one."""
    further: str = ""


class Rider(Phrase, frozen=True):
    """A save that a hit calls for. It starts at any "and" that joins it to the hit's sentence."""

    subject: Phrase
    """Who must save, after any premise: "If the target is a creature, it"."""
    save: SaveLine
    failure: Phrase
    success: Phrase | None = None
    """Its words, unless the `save` says that it halves the damage."""


def find_conditions(text: str) -> Iterator[ConditionPhrase]:
    """Yields each giving of a condition whose verb can change without spoiling its sentence."""
    for match in compiled(_GIVES_CONDITIONS).finditer(text):
        start, end = match.span("phrase")
        before = text[max(0, start - _LONGEST_SENTENCE) : start].rpartition(". ")[2]
        after = text[end : end + _LONGEST_SENTENCE].partition(". ")[0]
        is_test = compiled(_SUBORDINATE).search(compiled(f"^{_PREMISE}").sub("", before))
        shares_verb = compiled(rf"\b(?:and|or) (?!{_OPENS_A_CLAUSE}\b)").search(after)
        if not is_test and not shares_verb:
            names = compiled(_CONDITION).findall((match["classic"] or match["modern"]).lower())
            style: Style = "2014" if match["classic"] else "2024"
            remark, further = match["remark"] or "", (match["further"] or "").lower()
            yield ConditionPhrase(start, end, style, tuple(names), remark, further)


def find_terms(text: str) -> Iterator[Phrase]:
    """Yields each damage type and each shape of an area."""
    return (Phrase(*match.span()) for match in compiled(_TERMS).finditer(text))


def find_rider(text: str) -> Rider | None:
    """Returns the save in an attack's paragraph, if its words are the stock ones throughout."""
    save = find_save_line(text)
    if save is None or save.target:
        return None
    verb = "" if save.style == "2014" else r" is subjected to the following effect\. "
    lead = compiled(rf"{_RIDER_LEAD}{verb}\Z")
    match = lead.search(text, max(0, save.start - _LONGEST_SENTENCE), save.start)
    if match is None:
        return None
    # Cutting the sentence here would free the save from an "if" before it.
    sentence = text[: match.start()].rpartition(". ")[2]
    if match["joint"] and compiled(rf"{_SUBORDINATE}|, or ").search(sentence):
        return None
    outcomes = _classic_outcomes if save.style == "2014" else _modern_outcomes
    if (found := outcomes(text, save)) is None:
        return None
    end, failure, success = found
    return Rider(match.start(), end, Phrase(*match.span("who")), save, failure, success)


def _classic_outcomes(text: str, save: SaveLine) -> tuple[int, Phrase, None] | None:
    stop = compiled(_SENTENCE_END).search(text, save.end)
    assert stop is not None
    if save.halved:
        start = text.index(save.halved, save.start)
        failure = Phrase(start, start + len(save.halved))
        return (stop.end(), failure, None) if stop.start() == save.end else None
    # Any other verb here follows "must", and could not be told from a noun.
    known = rf"(?:{AFTER_MUST}|{_CONDITION}|knocked|pushed|pulled|until|it|its|the)\b|[0-9]"
    unknown = compiled(rf"\band (?!{known})|\bor (?:{AFTER_MUST}|take)\b")
    if unknown.search(text, save.end, stop.start()):
        return None
    return stop.end(), Phrase(save.end, stop.start()), None


def _modern_outcomes(text: str, save: SaveLine) -> tuple[int, Phrase, Phrase | None] | None:
    failure, label, success = text[save.end :].partition(" Success: ")
    if ":" in failure + success or failure.endswith(" or"):
        return None
    after = Phrase(len(text) - len(success), len(text)) if label else None
    return len(text), Phrase(save.end, save.end + len(failure)), after


def has_rider(words: str) -> bool:
    """Returns whether the words after some damage add an effect, and do not only describe it."""
    return bool(compiled(r"(?:^|, )and (?![0-9])|(?<!\bft)\. \w").search(words))


def has_label(text: str) -> bool:
    """Returns whether the text holds an outcome's label, such as "Second Failure:"."""
    return bool(compiled(r"\b(?:failure|success)(?: by [\w ]{1,12})?:").search(text))


def continues_failure(text: str) -> bool:
    """Returns whether each sentence plainly says more about a failed save."""
    signs = compiled(
        r"\brepeats? the sav|\bsav(?:e|ing throw) fails\b|\bthis way\b"
        rf"|\b(?:the|an?) {_CONDITION} (?:target|creature)\b"
        r"|\b(?:the|this) (?:curse|disease|reduction)\b"
    )
    return all(signs.search(each) for each in compiled(r"(?-i:\. (?=[A-Z]))").split(text))


def limits_reuse(text: str) -> bool:
    """Returns whether the text is one sentence that says when the action can be taken again."""
    again = r"[^.]{1,60} can(?:['’]t|not) (?:take|use) (?:this|it)[\w ]{0,20} again[^.]*\.?"
    return bool(compiled(again).fullmatch(text)) and not compiled(r"if\b").match(text)


def opens_with_common_word(text: str) -> bool:
    """Returns whether the first word is known to be no name, so that it can lose its capital."""
    first = compiled(r"[^\W\d]+(?![\w-])").match(text)
    return bool(first and first[0].lower() in _COMMON_WORDS)
