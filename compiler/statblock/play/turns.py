"""What happens to one creature as its turn starts and ends, and as another's does."""

from typing import Literal

from statblock.model.english import listed
from statblock.play.commands import Heal
from statblock.play.conditions import end_timed
from statblock.play.damage import heal
from statblock.play.hindrances import incapacitated_by
from statblock.play.members import carriers_first, check_death, recover, regrow
from statblock.play.update import Update
from statblock.play.uses import renew_for_any_turn, renew_for_own_turn
from statblock.wording import fight as wording


def take_turn(update: Update) -> None:
    """Takes a whole turn, which counts toward all that was switched on before it."""
    number = update.state.turns + 1
    update.say("turn", wording.TAKES_TURN, number=number)
    _start(update, whole_turn=True)
    if update.state.alive:
        _end(update, whole_turn=True)
        _recall_effects(update)
    update.change(turns=number, lost_since_turn={}, taken_since_turn=())


def start_turn(update: Update) -> None:
    _start(update, whole_turn=False)
    if update.state.alive:
        _recall_effects(update)
        _forget_losses(update, "start")


def end_turn(update: Update) -> None:
    _end(update, whole_turn=False)
    _forget_losses(update, "end")
    update.change(turns=update.state.turns + 1)


def pass_turn(update: Update) -> None:
    """Ends anyone's turn: damage stops adding up toward severing."""
    update.change(toward_severing={}, severed_this_turn=())
    if update.state.spent:
        renew_for_any_turn(update)


def _start(update: Update, whole_turn: bool) -> None:
    if update.state.timers:
        end_timed(update, True, whole_turn)
        check_death(update)
        if not update.state.alive:
            return
    if causes := incapacitated_by(update.state):
        update.say("note", wording.CANNOT_ACT, conditions=listed(causes))
    if update.state.spent:
        renew_for_own_turn(update)
    _grow_back(update, "start")


def _end(update: Update, whole_turn: bool) -> None:
    if update.state.timers:
        end_timed(update, False, whole_turn)
    _grow_back(update, "end")
    pass_turn(update)


def _grow_back(update: Update, moment: Literal["start", "end"]) -> None:
    if not (update.state.lost_since_turn or update.state.timers):
        return
    for part in carriers_first(update.monster):
        if part.regrow and part.regrow.at == moment:
            healing = regrow(update, part, part.regrow) * part.regrow.heal
            if healing and update.state.pools:
                heal(update, Heal(healing))
        if moment == "end" and update.state.timers:
            recover(update, part)


def _forget_losses(update: Update, moment: Literal["start", "end"]) -> None:
    """Forgets the losses that have had their chance to regrow, and the damage that stops it."""
    moments = {part.name: part.regrow.at for part in update.monster.parts if part.regrow}
    losses = update.state.lost_since_turn.items()
    update.change(lost_since_turn={name: n for name, n in losses if moments.get(name) != moment})
    if moment == ("end" if "end" in moments.values() else "start"):
        update.change(taken_since_turn=())


def _recall_effects(update: Update) -> None:
    for place, effect in update.state.effects.items():
        update.tell("effect", wording.STILL_IN_EFFECT.format(place=place, effect=effect))
