"""A tree in, its one canonical text out. Comments, prose and the order of entries are kept."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from statblock.model.english import NUMBER_WORDS, noun_for
from statblock.model.fields import (
    BOOK,
    CHAPTER,
    CONTEXTS,
    ENCOUNTER,
    ENTRY,
    MONSTER,
    PART,
    PICTURE,
    PLACED,
    STATE,
    TABLE,
    Context,
)
from statblock.model.vocabulary import (
    ABILITY_SPELLINGS,
    ALIGNMENT_WORDS,
    CONDITIONS,
    CREATURE_TYPES,
    DAMAGE_TYPES,
    SENSES,
    SIZES,
    SKILLS,
    SPEEDS,
)
from statblock.syntax.grammar import tokens
from statblock.syntax.labels import (
    MEMBER_KEYWORDS,
    PROSE_KEYWORDS,
    interrupts,
    keyword,
    written_label,
)
from statblock.syntax.outline import Line
from statblock.syntax.prose import aligned_rows, marker_width
from statblock.syntax.tree import Declaration, Field, File, Member, Passage
from statblock.syntax.values import KeyTest, Quoted, SpellLabel

WIDTH = 100
_STEP = "  "
_AS_WRITTEN = {
    *("TEXT", "PHRASE", "NOTE", "REMARK", "NAME", "ARMOR_NAME", "PART_NAME", "ENTRY_NAME"),
    *("PARENTHESES", "MORE_WORDS", "OTHER_WORDS", "CASTING_WORDS", "SIZE_WORDS"),
    *("LINE_NAME", "LINE_WORDS", "STATE_NAME", "CHECK", "ROSTER_ITEM"),
}
_NUMERIC = {
    "NUMBER",
    "SIGNED",
    "LENGTH",
    "SIGN",
    "_DASH",
    "DICE",
    "RATING",
    "FRACTION",
    "PERCENTAGE",
}
_FIXED = {
    "_XP": "XP",
    "_PB": "PB",
    "EXPERTISE": "(expertise)",
    "_REACH": ", reach",
    "_OR_ROUTINE": ", or",
    "_UNLESS": ", unless",
    "_HEAL": ", heal",
    "_MAX": "(max",
    "_PLUS": "plus",
    "NOTHING": "none",
    "_AND": ",",
    "_LEVEL": "level",
    "_BY": "by",
    "_CHARACTERS": "",
    "_AT_ZERO": "at 0 hit points",
}
_PLAIN_SIGNS = str.maketrans("−–—‐‑⁄", "-----/")
_GAME_WORDS = {
    "type_line": (*SIZES, *CREATURE_TYPES, *ALIGNMENT_WORDS),
    "measures": (*SPEEDS, *SENSES, "passive Perception"),
    "bonuses": tuple(SKILLS),
    "defenses": (*DAMAGE_TYPES, *CONDITIONS),
}


def format_file(file: File) -> str:
    """Returns the canonical text of a file that was read without errors."""
    rows: list[str] = []
    previous = ""
    for declaration in file.declarations:
        if rows and (previous, declaration.keyword) != ("use", "use"):
            rows.append("")
        rows += _declaration(declaration)
        previous = declaration.keyword
    if file.last_comments:
        rows += ["", *file.last_comments]
    text = "\n".join(row.rstrip() for row in rows).strip("\n")
    return f"{text}\n" if text else ""


def _commented(lines: list[Line], rows: list[str], depth: int) -> Iterator[str]:
    """Indents the rows, with the comments from among their source lines above them."""
    above = [comment for line in lines for comment in line.comments_before]
    above += [comment for line in lines[:-1] for comment in line.comments_after]
    yield from (_STEP * depth + comment for comment in above if comment or not depth)
    yield from (_STEP * depth + row for row in rows)
    yield from (_STEP * (depth + 1) + comment for comment in lines[-1].comments_after)


def _declaration(declaration: Declaration) -> Iterator[str]:
    name = f'"{declaration.name}"' if declaration.keyword == "use" else declaration.name
    yield from _commented([declaration.header], [f"{declaration.keyword} {name}"], 0)
    if declaration.keyword == "book":
        yield from _book(declaration)
    elif declaration.keyword == "table":
        yield from _fields_and_prose(declaration, TABLE)
    elif declaration.keyword == "encounter":
        yield from _fields_and_prose(declaration, ENCOUNTER)
    else:
        yield from _monster(declaration, 1)


def _monster(declaration: Declaration, depth: int) -> Iterator[str]:
    yield from _fields(declaration.fields, MONSTER, depth)
    for index, member in enumerate(declaration.members):
        if index or declaration.fields:
            yield ""
        yield from _member(member, depth)


def _fields_and_prose(declaration: Declaration, context: Context) -> Iterator[str]:
    passages = declaration.members[0].prose
    yield from _fields(declaration.fields, context, 1)
    if declaration.fields and passages:
        yield ""
    if context is TABLE:
        passages = [_aligned(each) if each.kind == "table" else each for each in passages]
    yield from _prose(passages, 1)


def _aligned(grid: Passage) -> Passage:
    rows = aligned_rows([line.text for line in grid.lines], WIDTH - len(_STEP))
    lines = [replace(line, text=row) for line, row in zip(grid.lines, rows, strict=True)]
    return replace(grid, lines=lines)


def _book(book: Declaration) -> Iterator[str]:
    yield from _fields(book.fields, BOOK, 1)
    depth, previous = 1, "field" if book.fields else ""
    for member in book.members:
        if previous and not {previous, member.keyword} <= set(PLACED):
            yield ""
        previous = member.keyword
        if member.keyword == "chapter":
            depth, previous = 2, "field" if member.fields else ""
            yield from _commented([member.header], [f"chapter {member.name}"], 1)
        yield from _fields(member.fields, CHAPTER, depth)
        yield from _prose(member.prose, depth)


def _fields(fields: list[Field], context: Context, depth: int) -> Iterator[str]:
    order = list(context.fields)
    for field in sorted(fields, key=lambda field: (order.index(field.name), field.adds)):
        rule = "quoted" if isinstance(field.value, Quoted) else context.fields[field.name].rule
        label = f"add {field.name}" if field.adds else field.name
        label = _spell_list_label(field.spells) if field.spells else label
        text = _format_value(rule, field.text)
        width = WIDTH - len(_STEP) * (depth + 1)
        # With lines under it, a type line could be taken for an entry that lacks its keyword.
        whole = f"{label} {text}" if field.name in ("line", "round") else f"{label}: {text}"
        first, *rest = [text] if field.name == "type line" else wrap(whole, width)
        yield from _commented(field.lines, [first, *(_STEP + row for row in rest)], depth)


def _spell_list_label(label: SpellLabel) -> str:
    if label.level == 0 and label.slots is None:
        return "cantrips"
    if label.level is not None:
        slots = "" if label.slots is None else f" ({label.slots} {noun_for(label.slots, 'slot')})"
        return f"level {label.level}{slots}"
    each = " each" if label.each else ""
    return "at will" if label.uses is None else f"{label.uses}/{label.period}{each}"


def _member(member: Member, depth: int) -> Iterator[str]:
    if member.keyword == "picture":
        yield from _prose(member.prose[:1], depth)
        yield from _prose(member.prose[1:], depth + 1)
        return
    title = "" if member.keyword in PROSE_KEYWORDS else " ".join(member.title_span.text.split())
    if member.key and member.keyword != "section":
        words = re.sub(r"(\\.)|\[[^\[\]]*\]", r"\1", title)
        key = ", ".join(map(_format_test, member.key))
        title = f"{' '.join(words.split())} [{key}]".strip()
    yield from _commented([member.header], [f"{member.keyword} {title}"], depth)
    if member.body:
        yield from _monster(member.body, depth + 1)
    context = {"part": PART, "state": STATE}.get(member.keyword, ENTRY)
    yield from _fields(member.fields, context, depth + 1)
    yield from _prose(member.prose, depth + 1)


def _prose(passages: list[Passage], depth: int) -> Iterator[str]:
    previous = None
    for passage in _with_comments_settled(passages):
        if previous and not _follows_closely(previous, passage):
            yield ""
        yield from _passage(passage, depth + passage.in_sidebar)
        yield from _fields(passage.fields, PICTURE, depth + passage.in_sidebar + 1)
        previous = passage


def _with_comments_settled(passages: list[Passage]) -> list[Passage]:
    """Hands each comment to the next line where that is how the formatted text would be read."""
    copies = [replace(each, lines=list(map(replace, each.lines))) for each in passages]
    rows = [
        (line, each.in_sidebar + (at > 0 and each.kind in ("bullet", "numbered")), each)
        for each in copies
        for at, line in enumerate(each.lines)
    ]
    for (line, level, passage), (below, next_level, _) in pairwise(rows):
        if level <= next_level and not passage.fields:
            below.comments_before = [*line.comments_after, *below.comments_before]
            line.comments_after = []
    return copies


def _follows_closely(previous: Passage, passage: Passage) -> bool:
    if previous.kind == passage.kind == "read aloud":
        return not passage.lines[0].after_blank
    in_one_list = previous.kind == passage.kind and passage.kind in ("bullet", "numbered")
    return previous.kind == "sidebar" or (in_one_list and previous.in_sidebar == passage.in_sidebar)


def _format_test(test: KeyTest) -> str:
    if test.part is None:
        return f"pool {test.number}" if test.test == "pool" else "bloodied"
    if test.test == "left":
        return test.part.text if test.number == 1 else f"{test.number} {test.part.text}"
    return f"{'no' if test.test == 'none' else 'damaged'} {test.part.text}"


def _passage(passage: Passage, depth: int) -> Iterator[str]:
    """Indents prose and keeps its line breaks, so that an edit changes only its own line."""
    hanging = _STEP if passage.kind in ("bullet", "numbered") else ""
    for index, line in enumerate(passage.lines):
        text = " ".join(line.text.split())
        # With less space in it, a line could come to begin like a field.
        if passage.kind == "table" or (written_label(text) and not written_label(line.text)):
            text = line.text
        if index == 0 and passage.kind == "bullet":
            text = f"- {text[marker_width(text) :]}"
        yield from (_STEP * depth + comment for comment in line.comments_before if comment)
        yield _STEP * depth + (hanging if index else "") + text
        yield from (_STEP * (depth + 1) + comment for comment in line.comments_after)


def wrap(text: str, width: int) -> list[str]:
    """Wraps a value, only where the next row cannot be taken for anything but more of it."""
    rows = []
    start = 0
    while len(text) - start > width:
        spaces = (
            index for index in range(start + width, start + width // 3, -1) if text[index] == " "
        )
        cut = next((index for index in spaces if _may_break(text, index)), None)
        if cut is None:
            later = re.compile(" ").finditer(text, start + width)
            cut = next((space.start() for space in later if _may_break(text, space.start())), None)
        if cut is None:
            break
        rows.append(text[start:cut])
        start = cut + 1
    return [*rows, text[start:]]


def _may_break(text: str, space: int) -> bool:
    following = text[space + 1 : space + 41]
    return not (
        text[space - 1] == "\\"
        or following[:1] in "#|"
        or "}" in following.partition("{")[0]
        or marker_width(following + " ")
        or keyword(following, MEMBER_KEYWORDS)
        or any(interrupts(following, context) for context in CONTEXTS)
    )


def _format_value(rule: str, text: str) -> str:
    """Returns a value's tokens, evenly spaced, with game words in their usual case."""
    spelled = ""
    gap = ""
    usual = _GAME_WORDS.get(rule, ())
    unspaced = rule == "rating_range" and " to " not in text.lower()
    for terminal, written in tokens(rule, text):
        piece = _format_token(rule, terminal, " ".join(written.split()), usual)
        if not piece:
            continue
        is_words = terminal in _AS_WRITTEN
        if terminal == "MORE_WORDS":
            closes_up = piece[0] in ",;."
        else:
            closes_up = piece[0] in ",;)]!/:" and not is_words
        spelled += piece if closes_up or unspaced else gap + piece
        gap = "" if piece in ("(", "[", "/") and not is_words else " "
        # What follows other words in a defense list is a qualifier, which prints as written.
        if rule == "defenses" and terminal == "PHRASE" and piece not in usual:
            usual = ()
    return spelled


def _format_token(rule: str, terminal: str, written: str, game_words: tuple[str, ...]) -> str:
    lower = written.lower()
    if terminal in _FIXED:
        return _FIXED[terminal]
    if terminal in _NUMERIC:
        return unicodedata.normalize("NFKC", lower).translate(_PLAIN_SIGNS).replace(" ", "")
    if terminal == "ABILITY" or (terminal == "NAME" and rule == "bonuses"):
        if lower in ABILITY_SPELLINGS:
            return ABILITY_SPELLINGS[lower]
    elif terminal == "UNIT":
        return "m" if lower.startswith("m") else "ft."
    elif terminal == "_RANGE":
        return "or range" if "or" in lower else ", range"
    elif terminal == "COUNT" and lower in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(lower))
    elif terminal == "_TIMES":
        return ""
    elif terminal == "QUOTED":
        return f'"{written[1:-1].strip()}"'
    if terminal not in _AS_WRITTEN:
        return re.sub(r"^,(?=\w)", ", ", lower)
    usual = {word.lower(): word for word in game_words}
    if terminal in ("NAME", "PHRASE", "SIZE_WORDS") and lower in usual:
        return usual[lower]
    if (rule, terminal) == ("type_line", "TEXT") and all(word in usual for word in lower.split()):
        return lower
    return written
