"""Whether an "it" in a sentence is its subject, and which verbs must then agree with it."""

from collections.abc import Iterator

from statblock.phrases.matching import Phrase, any_of, compiled


def _any(words: str) -> str:
    return any_of(words.split()) + r"\b"


_ADVERB = (
    r"(?:(?!(?:fly|ally|rally|apply|rely|reply|supply)\b)[a-z]+ly\b|"
    + _any("also then still only never always now instead either first often sometimes otherwise")
    + r"|just\b|already\b|last\b|no longer\b|itself\b|too\b|again\b)"
)
_ADVERBS = rf"(?:{_ADVERB} ){{0,2}}"
_MODAL = _any("can cannot could may might must shall should will would") + r"|\w+n['’]t\b"
_NO_VERB = _any("as its his hers this plus sometimes perhaps always towards upwards backwards")
_ENDS_IN_S = rf"(?!{_NO_VERB}|\w*(?:ss|us)\b)[a-z]+s\b"
_PAST = r"[a-z]+[a-df-z]ed\b|" + _any(
    "had did were saw took made began came fell left lost held met found knew chose dealt drew ate "
    "threw struck slew spent wore became rose went gave got hit cast"
)
_AGREEING = rf"(?:is|was|has|does)n['’]t\b|{_ENDS_IN_S}"
_FINITE = rf"['’](?:s|ll|d)\b| {_ADVERBS}(?:{_MODAL}|{_AGREEING}|(?P<past>{_PAST}))"

_CONJUNCTION = _any("if when whenever while unless until where wherever because although though")
_OPENS_A_CLAUSE = rf"(?:^|[,.;:!?(—–\"“]|\b(?:{_CONJUNCTION}|and|but|or|then|so|as|once)) ?\Z"
_BEFORE_A_SUBJECT = rf"(?:^|[.;:!?]|\b(?:{_CONJUNCTION}|both|whether|neither)) ?\Z"
_PREPOSITION = _any(
    "about above across against along alongside among around at atop behind below beneath beside "
    "between beyond by for from in inside into like near of off on onto outside over past through "
    "to toward towards under underneath upon with within without"
)
_TRANSITIVE = (
    _any(
        "see sees hear hears touches grapples understand understands perceive perceives kills "
        "destroys harms hurts enters approaches attacked damaged touched struck killed harmed "
        "wounded summoned created saw heard"
    )
    + r"|(?:see|hear|touch|grappl|attack|hitt|hold|rid|carry|target|strik|surround|fac)ing\b"
)
_ALSO_A_NOUN = _any(
    "attack attacks hit hits damage damages target targets strike strikes touch grapple miss "
    "misses wound wounds harm"
)
# Each is a verb whose object is followed by the verb of the whole sentence.
_BEFORE_AN_OBJECT = (
    rf"\b(?:{_PREPOSITION}|{_TRANSITIVE}"
    rf"|(?:that|who|which|to|can|can['’]t|cannot|would) {_ADVERBS}{_ALSO_A_NOUN}"
    rf"|(?:that|who) {_ADVERBS}(?:{_ENDS_IN_S})"
    rf"|(?:that|who) [^,.;]{{1,60}} (?:or|and) {_ALSO_A_NOUN}) \Z"
)

_ONLY_A_VERB = r"(?:is|was|has|does)(?:n['’]t)?\b|" + _any(
    "takes makes gains regains loses becomes deals dies falls drops adds succeeds fails chooses "
    "ignores carries wears enters leaves returns reverts remains disappears reappears appears "
    "teleports vanishes explodes emits sheds begins knows sees hears speaks breathes suffers gets "
    "regenerates rises lands reforms retains keeps reaches grows shrinks transforms emerges "
    "recharges dismisses releases swallows escapes flees retreats avoids provokes creates summons "
    "stands sinks collapses crumbles shatters flies descends ascends grabs throws hurls unleashes "
    "awakens wakes kneels swims crawls dissolves melts heals recovers stops continues exhales"
)
_AFTER_A_VERB = _any("a an the its itself one two three all no half up down away off out back")
_BEFORE_ITS_OBJECT = rf"{_ENDS_IN_S}(?= (?:{_AFTER_A_VERB}|[0-9]))"
_JOINT = rf"(?:,? (?:and|or|but|then)|,) {_ADVERBS}"
_ANOTHER_SUBJECT = (
    r"[.;:!?](?<!\bft\.)|\. (?-i:[A-Z])"
    rf"|\b(?:{_CONJUNCTION}|that|who|whose|which|before|after)\b"
    r"|(?:,|\b(?:and|or|but|as|so)) (?:the|an?|each|any|all|its|it|they|he|she|this)\b"
    rf"|\b(?:target|creature|it) (?:{_MODAL}|{_ONLY_A_VERB})"
)
_LIST_OF_VERBS = rf"[^,.;]*, (?:{_ONLY_A_VERB})[^,.;]*, (?:and|or) {_ADVERBS}(?:{_AGREEING})"
_REACH = 300


def is_subject(text: str, pronoun: Phrase) -> bool:
    """Returns whether the pronoun is a subject, going by the words on either side of it."""
    before = _before(text, pronoun)
    if compiled(_BEFORE_A_SUBJECT).search(before):
        return True
    verb = compiled(_FINITE).match(text, pronoun.end)
    if verb is None:
        # "When it roars, it and its allies gain"
        return before.endswith(", ") and text.startswith((" and ", " or "), pronoun.end)
    if not verb[0].startswith(" "):
        return True
    # "The spell leaves it stunned"
    leaves = r"\b(?:leav|keep|kept|left|render|mak|knock|hold|ha[sv])\w* \Z"
    if verb["past"] and compiled(leaves).search(before):
        return False
    return not compiled(_BEFORE_AN_OBJECT).search(before)


def _before(text: str, pronoun: Phrase) -> str:
    return text[max(0, pronoun.start - _REACH) : pronoun.start]


def verbs_of(text: str, subject: Phrase) -> Iterator[Phrase]:
    """Yields the subject's verbs that are in the singular: the first, and those joined to it."""
    first = compiled(rf" {_ADVERBS}(?:(?P<verb>{_AGREEING})|[\w'’]+)|['’]\w+").match(
        text, subject.end
    )
    if first is None:
        return
    if first["verb"]:
        yield Phrase(*first.span("verb"))
    end = first.end()
    while next_ := compiled(rf"{_JOINT}(?P<verb>{_AGREEING})").match(text, end):
        # "The gear it wears or carries" goes on, but "a foe it sees and gains a meal" does not.
        if not _opens_a_clause(text, subject) and not next_[0].startswith(" or "):
            return
        yield Phrase(*next_.span("verb"))
        end = next_.end()
    # In "it bites a creature it can see and moves", a later verb is the first subject's.
    if not _opens_a_clause(text, subject):
        return
    # In "it roars, if it is able, and bites", the comma ends the clause.
    is_aside = compiled(rf"[\w,] \(?{_CONJUNCTION} \Z").search(_before(text, subject))
    lists = compiled(_LIST_OF_VERBS).match(text, first.end())
    stop = rf"[,)]|{_ANOTHER_SUBJECT}" if is_aside and not lists else _ANOTHER_SUBJECT
    other = compiled(stop).search(text, end, end + _REACH)
    later = compiled(rf"{_JOINT}(?P<verb>{_ONLY_A_VERB}|{_BEFORE_ITS_OBJECT})")
    for found in later.finditer(text, end, end + _REACH):
        if other and found.start("verb") > other.start():
            return
        yield Phrase(*found.span("verb"))


def _opens_a_clause(text: str, subject: Phrase) -> bool:
    return bool(compiled(_OPENS_A_CLAUSE).search(_before(text, subject)))
