"""The TextMate grammar, with its keywords and labels taken from the tables of fields and entry kinds."""

import json

from statblock.model.entry_kinds import SECTION_HEADINGS
from statblock.model.fields import (
    BOOK,
    CHAPTER,
    ENCOUNTER,
    ENTRY,
    MONSTER,
    PART,
    PICTURE,
    STATE,
    TABLE,
)
from statblock.syntax import labels
from statblock.syntax.grammar import build_parser
from statblock.syntax.page_prose import PICTURE_PATH

_IS_BLANK = r"\s*$|\s*#(?:\s|$)"


def _any_of(*groups):
    """Longest first, so that 'melee or ranged' is not cut short at 'melee'."""
    words = sorted(
        {word for group in groups for word in group}, key=lambda word: (-len(word), word)
    )
    return "|".join(word.replace(" ", r"\s+") for word in words)


def _include(*names):
    return [{"include": f"#{name}"} for name in names]


def _match(scope, pattern):
    return {"name": f"{scope}.statblock", "match": f"(?i){pattern}"}


def _scopes(*scopes):
    return {
        str(number): {"name": f"{scope}.statblock"}
        for number, scope in enumerate(scopes, 1)
        if scope
    }


def _labels(*contexts):
    """A label that released files lacked counts only in lower case."""
    kinds = [(label, each.fields[name]) for each in contexts for label, name in each.labels.items()]
    released = _any_of(label for label, kind in kinds if not kind.added_later)
    later = _any_of(label for label, kind in kinds if kind.added_later)
    return "|".join(filter(None, (released and f"(?i:{released})", later)))


def _field(label, *scopes, **more):
    """Its value goes on over the lines that are indented further, whatever they begin with."""
    captures = _scopes("", "support.type.property-name", *scopes)
    return {
        "begin": rf"^([ \t]+){label}\s*:",
        "beginCaptures": captures,
        "end": r"^(?!\1[ \t])",
        "patterns": _include("comment", "value"),
        **more,
    }


def _line(pattern, *scopes):
    """A mark at a line's start, with prose after it."""
    captures = _scopes("", *scopes)
    return {
        "begin": rf"^([ \t]+){pattern}",
        "beginCaptures": captures,
        "end": "$|^",
        "patterns": _include("prose"),
    }


def _member(keywords, *body):
    """Its body is all that is indented under it, so prose there is never taken for a header."""
    name = {"name": "entity.name.function.statblock", "patterns": _include("escape", "key")}
    return {
        "begin": rf"^([ \t]+)({keywords})(?=\s|$)(?!\s*:)\s*(.*)",
        "beginCaptures": _scopes("", "keyword.control") | {"3": name},
        "end": rf"^(?!\1[ \t]|{_IS_BLANK})",
        "patterns": [*_include("comment"), *body],
    }


def _declaration(keywords, *body):
    return {
        "begin": rf"(?i)^({_any_of(keywords)})(?=\s|$)\s*(.*)",
        "beginCaptures": _scopes("keyword.control", "entity.name.type"),
        "end": rf"^(?![ \t]|{_IS_BLANK})",
        "patterns": [*_include("comment"), *body, *_include("prose")],
    }


def textmate_text():
    parser = build_parser()

    def terminal(name):
        return parser.get_terminal(name).pattern.value

    spells = rf"(?:{terminal('_AT_WILL')}|{terminal('_CANTRIPS')}|level\s+[0-9]|[0-9]+/|{terminal('ORDINAL')})[^:.]{{0,30}}"
    creatures = ("monster", "template")
    repository = {
        "comment": _match("comment.line.number-sign", r"^\s*#(?:[ \t].*)?$"),
        "creature": _declaration(creatures, *_include("statistics")),
        "encounter": _declaration(
            ["encounter"], _field(rf"({_labels(ENCOUNTER)}|round\s+[0-9]+)"), *_include("page")
        ),
        "declaration": _declaration(
            set(labels.DECLARATION_KEYWORDS) - {*creatures, "encounter"},
            _field(f"({_labels(BOOK, TABLE)})"),
            _member(
                f"(?i:{_any_of(labels.BOOK_KEYWORDS)})",
                _field(f"({_labels(CHAPTER)})"),
                *_include("page"),
            ),
            *_include("page"),
        ),
        "statistics": {
            "patterns": [
                _field(rf"((?:(?i:add)\s+)?(?:{_labels(MONSTER)}))"),
                _field(
                    r"((?:add\s+)?line)\s+([^:\[\]]+?)\s*(\[[^\[\]]*\])?",
                    "entity.name.tag",
                    "variable.other.key",
                ),
                _member("(?i:part)", _field(f"({_labels(PART)})")),
                _member(f"(?i:{_any_of(SECTION_HEADINGS)})", *_include("entry")),
                _member("(?i:section)", _member("entry", *_include("entry")), *_include("prose")),
                _member("(?i:lore)|secrets", *_include("page")),
                *_include("picture"),
                _member("state", _field(f"({_labels(STATE)})"), *_include("paragraphs")),
                _member("phase", *_include("statistics", "prose")),
            ]
        },
        "entry": {
            "patterns": [
                _field("(becomes)", contentName="variable.other.key.statblock"),
                _field(f"({_labels(ENTRY)}|(?i:{spells}))"),
                *_include("paragraphs"),
            ]
        },
        "picture": {
            "begin": rf"^([ \t]+)(picture):\s*((?i:{PICTURE_PATH.pattern}))\s*$",
            "beginCaptures": _scopes("", "keyword.control", "string.unquoted.path"),
            "end": rf"^(?!\1[ \t]|{_IS_BLANK})",
            "patterns": [*_include("comment"), _field(f"({_labels(PICTURE)})")],
        },
        # The prose of lore, secrets and chapters.
        "page": {
            "patterns": [
                *_include("picture"),
                _line("(sidebar):(.*)", "keyword.control", "markup.heading"),
                _line(
                    r"(break):\s*((?i:column|page|spread))\s*$",
                    "keyword.control",
                    "support.constant",
                ),
                _line(r"(#{2,6}\s.*)", "markup.heading"),
                _line(r"(-{3,})\s*$", "meta.separator"),
                {
                    **_line(r"(>)(?=\s|$)", "punctuation.definition.quote"),
                    "contentName": "markup.quote.statblock",
                },
                _match("string.other.link", terminal("REFERENCE")),
                _match("string.other.link", terminal("IMAGE")),
                _match(
                    "markup.underline.link",
                    terminal("LINK_START") + r"[^\[\]]+" + terminal("LINK_END"),
                ),
                _match("constant.character.escape", r"\\$"),
                *_include("prose"),
            ]
        },
        # Once the prose has begun, no line is a field.
        "paragraphs": {
            "begin": r"^([ \t]+)(?=\S)",
            "end": rf"^(?!\1|{_IS_BLANK})",
            "patterns": _include("comment", "prose"),
        },
        "value": {
            "patterns": [
                _match("string.quoted.double", terminal("QUOTED")),
                *_include("prose", "key", "arithmetic"),
            ]
        },
        "escape": _match("constant.character.escape", r"\\."),
        "key": _match("variable.other.key", r"\[[^\[\]]*\]"),
        "arithmetic": {
            "patterns": [
                _match("constant.numeric", rf"\b(?:{terminal('DICE')}|[0-9]+(?:[,/][0-9]+)*\b!?)"),
                _match("support.constant", rf"\b(?:{terminal('ABILITY')})"),
            ]
        },
        "prose": {
            "patterns": [
                *_include("escape"),
                {
                    **_match("variable.other.formula", terminal("BRACES")),
                    "captures": {"0": {"patterns": _include("arithmetic")}},
                },
                _match("markup.bold", r"\*\*[^*]+\*\*"),
                _match("markup.italic", r"\*[^*\s][^*]*\*"),
            ]
        },
    }
    grammar = {
        "comment": "Written by tests/generated/textmate.py. Run 'make generated' after a change to the Lark grammar.",
        "name": "Statblock",
        "scopeName": "source.statblock",
        "fileTypes": ["mon"],
        "patterns": _include("comment", "creature", "encounter", "declaration", "prose"),
        "repository": repository,
    }
    return json.dumps(grammar, indent=2, ensure_ascii=False) + "\n"
