"""The rules for aiming at parts, with only the sentences that one monster needs."""

from statblock.model.english import capitalize, listed
from statblock.model.part import OnDestroyed, Part
from statblock.wording.voice import Voice, counted, whole

NAMES_IT = "names it in parentheses"


def multipart_rules(voice: Voice) -> list[tuple[str, list[str]]]:
    """Returns each rule's name and sentences, of which some or all are empty."""
    targets = [part for part in voice.parts if part.hit_points]
    if not targets:
        return []
    return [
        ("Targeting Components" if voice.is_object else "Multipart Body", _basics(voice, targets)),
        ("Order of a Hit", _order_of_a_hit(voice, targets)),
        (f"Destroyed {capitalize(voice.part_noun)}s", _after_a_loss(voice)),
    ]


def _basics(voice: Voice, targets: list[Part]) -> list[str]:
    noun, depends = voice.part_noun, NAMES_IT if voice.exported else "bears its tag"
    return [
        aiming(voice, targets),
        _transfer(voice, targets),
        f"A condition on a {noun} affects the whole {voice.kind}, unless the {noun} is immune.",
        f"A {noun} at 0 {voice.term('hit points')} is destroyed, and whatever {depends} is lost.",
        _presence(voice, targets),
        _healing(voice),
        _death(voice, targets),
    ]


def aiming(voice: Voice, targets: list[Part]) -> str:
    noun, disadvantage = voice.part_noun, voice.term("disadvantage")
    armored = [part for part in targets if part.armor_class]
    aim = f"An attacker can aim an attack roll at one of {voice.it}’s {noun}s"
    if len(armored) == len(targets):
        return f"{aim}, against that {noun}’s AC."
    own = f", or against the {noun}’s own AC if it has one" if armored else ""
    return f"{aim} by taking {disadvantage}{own}."


def _transfer(voice: Voice, targets: list[Part]) -> str:
    noun = voice.part_noun
    if voice.monster.hit_points.none:
        severed = [part for part in voice.parts if part.sever]
        exception = f", unless it severs {voice.own(severed, 'or')}" if severed else ""
        return (
            f"{voice.subject} has no {voice.term('hit points')} of {voice.its} own, so damage "
            f"that isn’t dealt to a {noun} does nothing{exception}."
        )
    full, capped, spared = (
        [part for part in targets if part.transfer == kind] for kind in ("full", "capped", "none")
    )
    if not full and not capped:
        return f"{voice.subject} takes none of the damage dealt to a {noun}."
    limit = f" (for {voice.own(capped, 'or')}, no more than the {noun} had left)" if capped else ""
    exception = f", except damage to {voice.own(spared, 'or')}" if spared else ""
    return f"{voice.subject} also takes the damage dealt to a {noun}{limit}{exception}."


def _order_of_a_hit(voice: Voice, targets: list[Part]) -> list[str]:
    monster, noun, threshold = voice.monster, voice.part_noun, voice.term("damage threshold")
    has_threshold = any(map(monster.threshold_of, targets))
    sentences = []
    if has_threshold:
        usual = f" ({monster.damage_threshold:,} unless listed)" if monster.damage_threshold else ""
        struck, whose = f"a {noun}", f"the {noun}’s {threshold}"
        if monster.damage_threshold and not monster.hit_points.none:
            struck, whose = f"{voice.it} or {struck}", f"the {threshold}"
        sentences.append(
            f"A hit on {struck} does nothing if, after defenses, it deals less than {whose}{usual}."
        )
    multiplied = [part for part in targets if part.damage_multiplier != 1]
    if multiplied:
        weak = all(part.damage_multiplier > 1 for part in multiplied)
        fraction = any(part.damage_multiplier % 1 for part in multiplied)
        passes_on = not monster.hit_points.none and any(
            part.transfer != "none" for part in multiplied
        )
        sentences.append(
            f"Damage to a {'weak point' if weak else noun} is multiplied"
            f"{' (round down)' if fraction else ''} after defenses"
            f"{' and the threshold' if has_threshold else ''}"
            f"{f', but before {voice.it} takes it' if passes_on else ''}."
        )
    return sentences


def _after_a_loss(voice: Voice) -> list[str]:
    """Returns how to run `on destroyed`, `on` and `recovers`, where a cell cannot say it all."""
    noun, parts = voice.part_noun, voice.parts
    effects = [part.on_destroyed or OnDestroyed() for part in parts]
    rounds = [part.recovers for part in parts]
    rounds += (condition.rounds for each in effects for condition in each.conditions)
    carried = [part for part in parts if part.on]
    has_points = not voice.monster.hit_points.none
    hurts = any(each.damage for each in effects)
    lapses = hurts and any(phase.at_zero for phase in voice.monster.phases)
    ignored = "defenses and the threshold" if voice.monster.damage_threshold else "defenses"
    spared = ""
    if any(part.on_destroyed for part in carried):
        spared = "causes no damage, condition, or state"
    elif has_points and any(part.hit_points and part.transfer != "none" for part in carried):
        spared = f"deals no damage to {voice.it}"
    return [
        f"Damage for a loss follows the hit and ignores {ignored}." if hurts else "",
        f"Skip that damage if the hit drops {voice.it} to 0 {voice.term('hit points')}."
        if lapses
        else "",
        f"A {noun} lost with the one that it is on {spared}." if spared else "",
        f"Count rounds at the end of each of {voice.it}’s turns, beginning with {voice.its} next."
        if any(each and each > 1 for each in rounds)
        else "",
    ]


def _presence(voice: Voice, targets: list[Part]) -> str:
    if voice.exported or not any(part.key for part in targets):
        return ""
    comes_and_goes = any(test.state for part in targets for test in part.key)
    kept = ", and keeps its damage in between" if comes_and_goes else ""
    return (
        f"A {voice.part_noun} listed with a further tag is there only while that tag holds{kept}."
    )


def _healing(voice: Voice) -> str:
    points, survivor = voice.term("hit points"), f"one surviving {voice.part_noun}"
    if voice.monster.hit_points.none:
        return f"{'A repair' if voice.is_object else 'Healing'} restores {points} to {survivor}."
    if voice.is_object:
        return f"When a repair restores {points} to {voice.it}, {survivor} can regain as many."
    return f"When {voice.it} regains {points}, {survivor} can regain as many."


def _death(voice: Voice, targets: list[Part]) -> str:
    if voice.monster.hit_points.none:
        return ""  # The head of the block has every way that it dies.
    divided = [part for part in targets if part.share == "divide"]
    fatal = [
        voice.own([part], "or")
        for part in targets
        if part.vital and not part.sever and [part] != divided
    ]
    if divided:
        all_of = "all " if len(divided) > 1 or divided[0].left > 1 else ""
        names = [
            counted(part, part.left) if part.left > 1 and not part.regrow else whole(part)
            for part in divided
        ]
        fatal.insert(0, f"{all_of}{voice.its} {listed(names)}")
    if not fatal:
        return ""
    return capitalize(f"{voice.dies} if {voice.does('loses')} {listed(fatal, 'or')}.")
