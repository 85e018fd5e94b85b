"""Written prose and amounts in, the model's text and rolls out: this is where braces compute."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from statblock.diagnostics import Span
from statblock.model.dice import Dice, Roll, format_dice, format_roll
from statblock.model.english import capitalize, number_word, signed
from statblock.model.prose import Paragraph, Prose, Run, Text, joined
from statblock.phrases.dice import average
from statblock.resolve import codes
from statblock.resolve.compilation import Mention
from statblock.resolve.pronouns import with_pronouns
from statblock.resolve.scope import Derivation, Scope, added
from statblock.rules import numbers
from statblock.syntax import values as v
from statblock.syntax.inline import Piece, pieces, unescape
from statblock.syntax.tree import Field, Passage, locate
from statblock.wording.formulas import (
    difficulty_words,
    escape_words,
    worded_difficulty,
)

_ENDS_IN_AN_ARTICLE = re.compile(r"(\b(?i:the|an|another|each|every)|\ba|(^|[.!?:] )A) $")


def text_of(scope: Scope, words: v.Word | None, origin: Span, on_page: bool = False) -> Text:
    """Works out words. `on_page`, as in lore, they may hold links, and name pages."""
    if words is None:
        return ()
    return text_of_pieces(scope, pieces(words.at.raw, on_page), locate(origin, words.at), on_page)


def text_of_pieces(scope: Scope, written: Sequence[Piece], origin: Span, on_page: bool) -> Text:
    runs: list[Run] = []
    for piece in with_pronouns(written, scope.pronouns):
        if piece.formula is None and not piece.is_reference:
            runs.append(Run(piece.text, piece.italic, piece.bold, link=piece.link))
            continue
        where = origin.slice(piece.start, len(piece.text))
        if piece.formula is None or isinstance(piece.formula, v.PageNumber):
            run = _reference(scope, piece, where, on_page)
        elif isinstance(piece.formula, v.OwnName) and _after_an_article(runs):
            run = Run(re.sub("^[Tt]he ", "", scope.called))
        else:
            run = _compute(scope, piece.formula, where) or Run(piece.text)
        runs.append(replace(run, italic=piece.italic, bold=piece.bold, link=piece.link))
    return joined(runs)


def _reference(scope: Scope, piece: Piece, where: Span, on_page: bool) -> Run:
    """Returns a name in double brackets, or the place for a page's number."""
    if not isinstance(piece.formula, v.PageNumber):
        name = piece.text[2:-2].strip()
        scope.mentions.append(Mention("reference", name, where))
        return Run(piece.text, refers_to=name)
    if not on_page:
        message = "A page number can stand only in lore, secrets or a chapter."
        scope.impossible(where, None, message, "Move this sentence there, or take the braces out.")
    scope.mentions.append(Mention("page", piece.formula.name.text, where))
    return Run(piece.formula.name.text, page_of=piece.formula.name.text)


def _after_an_article(runs: list[Run]) -> bool:
    return bool(runs and _ENDS_IN_AN_ARTICLE.search(runs[-1].text[-20:]))


def field_text(scope: Scope, field: Field | None) -> Text:
    if field is None:
        return ()
    if quoted := field.one(v.Quoted):
        return joined([Run(quoted.text)])
    return text_of(scope, field.one(v.Word), field.span)


def prose_of(scope: Scope, passages: list[Passage]) -> Prose:
    return tuple(paragraph_of(scope, each) for each in passages if each.words.text or each.rows)


def paragraph_of(scope: Scope, passage: Passage) -> Paragraph:
    text = partial(text_of, scope, origin=passage.span, on_page=passage.on_page)
    rows = tuple(tuple(map(text, row)) for row in passage.rows)
    return Paragraph(text(passage.words), passage.kind, rows, passage.alignments)


def plain_prose_of(scope: Scope, passages: list[Passage]) -> Prose:
    """Works out prose outside any monster, where braces may hold only dice."""
    check_without_monster(scope, passages)
    return prose_of(scope, passages)


def check_without_monster(
    scope: Scope, passages: list[Passage], fields: Sequence[Field] = ()
) -> None:
    """Reports braces, in prose or in fields, that only a monster could work out."""
    texts = [(words, passage.span) for passage in passages for words in passage.texts]
    captions = (
        field for passage in passages for field in passage.fields if field.name == "caption"
    )
    texts += [(words, each.span) for each in (*fields, *captions) if (words := each.one(v.Word))]
    for words, origin in texts:
        for piece in pieces(words.at.raw):
            if _needs_a_monster(piece.formula):
                where = locate(origin, words.at).slice(piece.start, len(piece.text))
                message = f"There is no monster here for '{piece.text}'."
                hint = "Outside a monster, braces hold only dice. Write the words out."
                scope.impossible(where, None, message, hint)


def _needs_a_monster(formula: object) -> bool:
    if isinstance(formula, v.Amount):
        return bool(formula.sum and formula.sum.modifiers)
    # A count is reported as naming no part.
    return isinstance(formula, v.Node) and not isinstance(formula, v.MemberCount | v.PageNumber)


def _compute(scope: Scope, formula: object, where: Span) -> Run | None:
    match formula:
        case v.OwnName(capital):
            return Run(capitalize(scope.called) if capital else scope.called)
        case v.Amount(sum=v.Sum(words=words)) if words:
            return Run(amount_in_words(scope, formula, where))
        case v.Amount():
            roll = roll_of(scope, formula, where)
            return Run(format_roll(roll), roll=roll)
        case v.Difficulty(words=v.Quoted(dc_words)):
            return worded_difficulty(unescape(dc_words))
        case v.Difficulty():
            return difficulty_words(difficulty_of(scope, formula, where))
        case v.EscapeDifficulty(ability):
            dc = numbers.escape_dc(scope.modifier(ability))
            scope.explain(where, "Escape DC", dc, lambda: added((10, ""), scope.term(ability)))
            return escape_words(dc)
        case v.AttackBonus(ability):
            bonus = scope.trained(ability)
            scope.explain(where, "Attack bonus", bonus.value, lambda: bonus, sign=True)
            return Run(signed(bonus.value))
        case v.Modifier(of):
            term = scope.term(of)
            return Run(signed(scope.explain(where, "Modifier", term[0], lambda: added(term), True)))
        case v.MemberCount(part) if name := scope.part_named(part, where):
            count = scope.counts[name]
            scope.explain(where, "Count", count, lambda: added((count, name)))
            return Run(number_word(count), count_of=name)
    return None


def difficulty_of(scope: Scope, written: v.Difficulty, origin: Span) -> int:
    if written.stated:
        scope.unexplained(written.stated, origin, base=8, usual="con")
        return written.stated.value
    term = scope.term(written.ability or "con")
    dc = numbers.save_dc(term[0], scope.proficiency)
    return scope.explain(origin, "DC", dc, lambda: added((8, ""), scope.term("pb"), term))


def dice_of(scope: Scope, written: v.Sum, origin: Span) -> tuple[Dice, ...]:
    if written.takes_dice_away:
        scope.impossible(origin, None, "Dice cannot be subtracted.", "Subtract a number instead.")
    return tuple(Dice(count, faces) for count, faces in written.dice)


def roll_of(scope: Scope, amount: v.Amount, origin: Span, what: str = "Average") -> Roll:
    roll = _roll(scope, amount, origin)
    if (written := amount.sum) and (written.dice or written.modifiers):
        scope.explain(origin, what, roll.average, lambda: _sum_of(scope, written, roll))
    return roll


def amount_in_words(scope: Scope, amount: v.Amount, origin: Span) -> str:
    """Returns an amount as it is printed, if words may stand for a number in it."""
    if not (amount.sum and amount.sum.words):
        return format_roll(roll_of(scope, amount, origin))
    if amount.stated:
        message = "A sum with words in it has no average."
        scope.impossible(origin, amount.stated.at, message, "Give only what is in the parentheses.")
    roll = _roll(scope, replace(amount, stated=None), origin)
    known = format_dice(roll) if roll.dice else format_roll(roll)
    terms = (f" {'+' if sign > 0 else '−'} {unescape(words)}" for sign, words in amount.sum.words)
    return known + "".join(terms)


def _sum_of(scope: Scope, written: v.Sum, roll: Roll) -> Derivation:
    terms = [(average([each]), f"{each.count}d{each.faces}") for each in roll.dice]
    terms += [(written.number.value, "")] if written.number else []
    for sign, of in written.modifiers:
        number, label = scope.term(of)
        terms.append((sign * number, label))
    sum_ = added(*terms)
    return sum_ if sum_.value > 0 else Derivation(1, f"{sum_.working}, but at least 1")


def _roll(scope: Scope, amount: v.Amount, origin: Span) -> Roll:
    written = amount.sum
    if written is None:
        return Roll(amount.stated.value if amount.stated else 0)
    dice = dice_of(scope, written, origin)
    bonus = written.number.value if written.number else 0
    for sign, of in written.modifiers:
        bonus += sign * scope.term(of)[0]
    ability = next((of for sign, of in written.modifiers if sign > 0 and of != "pb"), None)
    if not dice:
        return Roll(max(bonus, 1 if written.modifiers else 0), ability=ability)
    roll = Roll(average(dice, bonus), dice, bonus, ability)
    if stated := amount.stated:
        where = locate(origin, stated.at)
        agrees = stated.value == roll.average
        found, warn = scope.agreement(where, 0 if agrees else None, stated.meant)
        if warn:
            scope.report.add(
                codes.STATED_NUMBER,
                where,
                f"The average is stated as {stated.value}, but {format_dice(roll)} averages "
                f"{roll.average}.",
                f"Give only the dice to have it worked out, or write {stated.value}! to keep it.",
            )
        if found is None:
            return replace(roll, average=stated.value)
    return roll
