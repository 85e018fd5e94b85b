"""The words of the challenge line, and of the proficiency bonus that follows from it."""

from statblock.model.english import number_word, signed
from statblock.model.monster import Monster
from statblock.model.prose import Text
from statblock.wording.voice import Voice, followed


def unquoted_proficiency(voice: Voice) -> str:
    return "" if "proficiency" in voice.monster.quoted else proficiency_words(voice.monster)


def proficiency_words(monster: Monster) -> str:
    return monster.quoted.get("proficiency", signed(monster.challenge.proficiency_bonus))


def challenge_words(voice: Voice) -> Text:
    monster, challenge = voice.monster, voice.monster.challenge
    if "challenge" in monster.quoted:
        return ()
    pools = len(monster.hit_points.pools)
    covers = f" for {number_word(pools)} pools" if pools > 1 and challenge.xp else ""
    if challenge.xp and any(phase.at_zero for phase in monster.phases):
        covers = " for all phases"
    amount = f"{challenge.xp or 0:,}"
    amount += "" if challenge.other_xp is None else f" or {challenge.other_xp:,}"
    if voice.modern:
        lair = f", or {challenge.lair_xp:,} in lair" if challenge.lair_xp else ""
        xp = f"XP {amount}{covers}{lair}"
        words = f"{challenge.rating or 'None'} ({xp}; PB {proficiency_words(monster)})"
        return followed(words, challenge.note)
    words = challenge.rating or "—"
    if challenge.xp is not None:
        words += f" ({amount} XP{covers})"
    if challenge.lair_xp:
        words += f", or {challenge.lair_xp:,} XP in {voice.its} lair"
    return followed(words, challenge.note)
