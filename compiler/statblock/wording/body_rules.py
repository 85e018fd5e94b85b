"""The multipart, paragon, severing and regrowth rules, worded for what one monster uses."""

from collections.abc import Iterator

from statblock.model.english import capitalize, listed, number_word, singular, title_case
from statblock.model.part import Part, Regrow, Sever
from statblock.model.prose import Paragraph
from statblock.wording.block import PrintedEntry
from statblock.wording.losses import is_many
from statblock.wording.multipart import NAMES_IT, multipart_rules
from statblock.wording.voice import Voice, counted, one, say, several, whole


def rule_traits(voice: Voice) -> Iterator[PrintedEntry]:
    """Yields a trait for each of these rules that the monster uses."""
    rules = [
        *multipart_rules(voice),
        ("Paragon Pools", _paragon(voice)),
    ]
    for part in voice.parts:
        name = title_case(whole(part))
        if part.sever:
            rules.append((f"Severed {name}", _severing(voice, part, part.sever)))
        if part.regrow:
            rules.append(
                (
                    f"{'Rebuilding' if voice.is_object else 'Regrowing'} {name}",
                    _regrowth(voice, part, part.regrow),
                )
            )
    for name, sentences in rules:
        if words := " ".join(filter(None, sentences)):
            yield PrintedEntry(name, (Paragraph(say(words)),), is_rule=True)


def _paragon(voice: Voice) -> list[str]:
    monster = voice.monster
    pools, points = len(monster.hit_points.pools), voice.term("hit points")
    if pools < 2:
        return []
    its, has = voice.its, voice.does("has")
    one_turn = capitalize(f"{voice.does('takes')} one turn a round")
    turns = {
        "exhaustion": f"{one_turn} for each pool {has} left.",
        "fury": f"{one_turn}, plus one for each pool {has} lost.",
        None: "",
    }
    return [
        f"{voice.subject} has {number_word(pools)} pools of {points}, "
        f"which {voice.does('loses')} in order.",
        f"Damage and {'repairs' if voice.is_object else 'healing'} apply only to {its} "
        "current pool.",
        f"When a pool drops to 0 {points}, any excess damage is lost and all conditions on the "
        f"{voice.kind} end. {capitalize(voice.dies)} when {its} last pool is empty.",
        turns[monster.paragon_turns],
        f"Each pool is {monster.hit_points.pools[0]:,} of {its} {points}."
        if voice.exported
        else "",
    ]


def _damage_of(voice: Voice, types: tuple[str, ...]) -> str:
    return f"{listed([voice.term(word) for word in types], 'or')} damage".strip()


def _severing(voice: Voice, part: Part, sever: Sever) -> list[str]:
    many = is_many(part)
    within = "over a single turn" if sever.within == "turn" else "from a single hit"
    loss = f"one {one(part)}, at most once a turn" if many else f"{voice.its} {whole(part)}"
    fatal = f"That {voice.kills}."
    if many:
        fatal = capitalize(f"{voice.dies} if {voice.does('has')} no {several(part)} left.")
    multiplied = any(each.hit_points and each.damage_multiplier != 1 for each in voice.parts)
    depends = NAMES_IT if voice.exported else "bears the tag"
    lost = f"Whatever {depends} is lost with {'the last one' if many else 'it'}."
    count = f"{voice.subject} {'starts with' if part.regrow else 'has'} {counted(part, part.left)}."
    return [
        count if many else "",
        f"When {voice.does('takes') if many else f'{voice.it} takes'} {sever.damage:,} or more "
        f"{_damage_of(voice, sever.types)} {within}, aimed or not, {voice.does('loses')} {loss}.",
        "Count the damage before it is multiplied." if multiplied else "",
        fatal if part.vital else "",
        "" if part.vital or any(each.hit_points for each in voice.parts) else lost,
    ]


def _regrowth(voice: Voice, part: Part, regrow: Regrow) -> list[str]:
    unless = f", unless {voice.does('has')} taken {_damage_of(voice, regrow.unless)} in that time"
    healing = f"{regrow.heal:,} {voice.term('hit points')}"
    return [
        f"At the {regrow.at} of {voice.its} turn, {voice.it} "
        f"{'rebuilds' if voice.is_object else 'grows'} {counted(part, regrow.count)} for "
        f"each one lost since {voice.its} last turn{unless if regrow.unless else ''}.",
        capitalize(f"{voice.does('regains')} {healing} for each new {singular(part.name)}.")
        if regrow.heal
        else "",
    ]
