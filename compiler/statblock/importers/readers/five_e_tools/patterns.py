"""The JavaScript regular expressions in a `_mod`, run only where their cost can be bounded."""

import re
import warnings
from collections.abc import Callable
from typing import Any

from statblock.importers.document import UnreadableError
from statblock.importers.readers.five_e_tools.budget import Budget

_LONGEST_PATTERN = 1000
_MOST_GROUPS = 50
_STEPS_FOR_A_CALL = 100
# Python compiles a range of characters by going through every one.
_WIDE_RANGE = re.compile(r"-(?:\\u|[^\0-\xff])")
_STEPS_FOR_A_WIDE_RANGE = 2_000_000
_ANYTHING = r"[\s\S]"
_PIECE = re.compile(
    r"\\(?:x..|u....|\d+|.)|\[\^?+\]?+(?:\\.|[^\]\\])*+\]|\(\?|[*+?]\??|\{[\d,]+\}\??|.", re.DOTALL
)
_REFERENCE = re.compile(r"\$(?:([$&])|(\d)|<(\w+)>)")
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}


class Pattern:
    def __init__(self, written: str, flags: str, budget: Budget) -> None:
        self._budget = budget
        self._length = len(written)
        if len(written) > _LONGEST_PATTERN or written.count("(") > _MOST_GROUPS:
            raise _unusable(written)
        budget.spend(2 * _STEPS_FOR_A_CALL * len(written))
        budget.spend(_STEPS_FOR_A_WIDE_RANGE * len(_WIDE_RANGE.findall(written)))
        self._choices, repeated = _branching(written)
        options = sum(flag for letter, flag in _FLAGS.items() if letter in flags)
        try:
            with warnings.catch_warnings(action="ignore"):
                self._regex = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", written), options)
                self._runs = [re.compile(f"{atom}+", options) for atom in repeated]
        except (re.error, OverflowError):
            raise _unusable(written) from None

    def occurs_in(self, text: str) -> bool:
        self._pay(text)
        return self._regex.search(text) is not None

    def replace(self, text: str, replacement: str) -> str:
        def filled(match: re.Match[str]) -> str:
            self._budget.spend(_STEPS_FOR_A_CALL + _STEPS_FOR_A_CALL * replacement.count("$"))
            return _REFERENCE.sub(
                lambda reference: self._budget.write(_referred(match, reference)),
                self._budget.write(replacement),
            )

        self._pay(text)
        return self._regex.sub(filled, text)

    def _pay(self, text: str) -> None:
        """A repetition can stop anywhere in its longest run, so each multiplies the worst case."""
        steps = self._choices * (len(text) + 1) * (1 + self._length // 20)
        self._budget.spend(
            (_STEPS_FOR_A_CALL + len(text)) * (1 + len(self._runs) + self._length // 4)
        )
        for run in self._runs:
            steps *= max(map(len, run.findall(text)), default=0) + 1
        self._budget.spend(steps)


def _branching(written: str) -> tuple[int, list[str]]:
    """How many ways the fixed choices combine, and what is repeated."""
    choices, previous = 1, ""
    repeated = []
    branches = [1]
    for piece in _PIECE.findall(written):
        if piece in ("(", "(?"):
            branches.append(1)
        elif piece == ")" and len(branches) > 1:
            choices *= branches.pop()
        elif piece == "|":
            branches[-1] += 1
        elif piece[0] == "?":
            choices *= 2
        elif piece[0] in "*+" or (piece[0] == "{" and len(piece) > 1):
            if previous == ")":
                raise _unusable(written)
            repeated.append(_ANYTHING if previous[1:].isdigit() else previous)
        elif (previous == "(?" and piece not in ":=!<") or piece in (r"\N", r"\U"):
            # Python's own extensions, such as comments, could hide a repeated group.
            raise _unusable(written)
        elif piece[0] == "\\" and piece[1:].isdigit():
            repeated.append(_ANYTHING)
        previous = piece
    return choices * branches[0], repeated


def _referred(match: re.Match[str], reference: re.Match[str]) -> str:
    if reference[1]:
        return "$" if reference[1] == "$" else match[0]
    try:
        return match[reference[3] or int(reference[2])] or ""
    except IndexError:
        return reference[0]


def _unusable(written: str) -> UnreadableError:
    return UnreadableError(
        f'Its changes search for "{written[:60]}", a pattern that is broken or could take too '
        "long. Search for plain words instead."
    )


def map_strings(node: Any, change: Callable[[str], str], skip: tuple[str, ...] = ()) -> Any:
    """A copy of a JSON tree, with its strings changed except under the keys in `skip`."""
    if isinstance(node, list):
        return [map_strings(child, change, skip) for child in node]
    if isinstance(node, dict):
        return {k: v if k in skip else map_strings(v, change, skip) for k, v in node.items()}
    return change(node) if isinstance(node, str) else node
