"""What a fight says of initiative, turns and rounds."""

from collections.abc import Sequence

from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.model.english import counted_noun, listed, signed

ROUND = "Round {number}."
SET = "{name} now has initiative {count}."
JOINS = "{name} joins as a player, with initiative {count}."
WAITS = "That count has passed, so {name} first acts in round {number}."
LEAVES = "{name} leaves the turn order."
FLEES = "{name} is out of the fight until 'return'."
RETURNS = "{name} is back in the fight."
ALREADY_AWAY = "{name} is already out of the fight. 'return' brings it back."
NOT_AWAY = "{name} has not left the fight."
AWAY = "out of the fight"
ALREADY_ROLLED = "Every monster has its initiative. 'initiative again' rolls afresh."
TOO_MANY_PLAYERS = "A fight has at most {most} players."
END_TAKES_OVER = "From now on 'end' runs each turn, so 'turn' is no longer needed."
TURN_FINISHED = "That finishes the turn. 'end' starts the next, and does not count this one again."
EXTRA_TURN = "That was an extra turn, since 'end' runs each in its order. If not meant, undo it."
NOT_THEIR_TURN = "It is {name}’s turn. A plain 'end' ends it."
NOBODY_LEFT = "Nobody is left to take a turn. 'undo' takes back the last command."
LEGENDARY_ON_OWN_TURN = (
    "This is its own turn, and legendary actions follow another’s. "
    "If it came earlier, undo back to before 'end'."
)
LAIR_ROW, EACH, CAN_USE = "lair actions", "each", "Can use"
FIRST_STEPS = "'initiative' rolls, 'initiative Ana 17' adds a player, and 'end' ends a turn."
NOT_ROLLED = "The monsters go last until 'initiative' rolls for them."
NOTHING_LASTS = "No survivor has scars or losses."
ALL_DOWN = "Every creature is down or gone."
MORE_TO_COME = "Every creature is down or gone, but more arrive in round {number}."


def rolled(kind: str, d20: int, bonus: int, in_words: str) -> str:
    rest = f" Its block says '{in_words}', so correct it if need be." if in_words else ""
    return f"{kind}: initiative {d20 + bonus} ({d20} on the d20, {signed(bonus)}).{rest}"


def which_turn(turn: int, turns: int) -> str:
    return f"turn {turn} of {turns}" if turns > 1 else ""


def whose_turn(name: str, turn: int, turns: int) -> str:
    return f"{name}’s {which_turn(turn, turns) or 'turn'}."


def arrival(creatures: Sequence[tuple[str, str]]) -> str:
    """Tells of reinforcements, given each one's name and square."""
    names = [f"{name} at {square}" if square else name for name, square in creatures]
    return f"Arriving: {listed(names) if len(names) < 12 else choices(names)}."


def lair(names: Sequence[str]) -> str:
    return f"Count 20: a lair action for {listed(names) if len(names) < 12 else choices(names)}."


def legendary(name: str, left: int, last_chance: str) -> str:
    """`last_chance` names whoever is about to take the last turn before the creature's own."""
    sentence = f"{name} has {counted_noun(left, 'legendary action')} left."
    return (
        f"{sentence} To use one after {last_chance}, do so before 'end'."
        if last_chance
        else sentence
    )


def no_such_player(name: str, players: Sequence[str]) -> str:
    there = f"The players are: {choices(players)}." if players else "No player has joined."
    return f"'{shorten(name)}' is not a player. {did_you_mean(name, players, there)}"


def heading(name: str, number: int) -> str:
    return f"{name}, round {number}" if name else f"Round {number}"


def prompt(number: int, name: str) -> str:
    return f"Round {number}, {shorten(name, 24)}"


def gone(dead: Sequence[str], fled: Sequence[str]) -> str:
    groups = {"Down": dead, AWAY.capitalize(): fled}
    return ". ".join(f"{label}: {', '.join(names)}" for label, names in groups.items() if names)


def still_to_come(number: int, names: Sequence[str]) -> str:
    return f"In round {number}: {choices(names)}"


def members_left(part: str, left: int, members: int) -> str:
    return f"{part} {left}/{members}" if left else f"no {part}"
