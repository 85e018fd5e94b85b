"""Jinja's sandbox, with limits on what a theme's template may cost and may put in a page."""

import contextlib
import re
import sys
from collections.abc import Iterator, Sized
from types import FrameType
from typing import Any

from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

IN_THEME = "theme:"
"""Begins the file name of a theme's template, as Python's frames have it."""

_MOST_STEPS = 5_000_000
_LARGEST_PRODUCT = 1_000_000
# The page's content policy stops these in a browser, all but a `meta` that leaves for another page.
_ACTIVE_ELEMENT = re.compile(r"<(script|meta|link|base|i?frame|object|embed|form)[\s/>]", re.I)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            too_large = abs(right) > 10 or abs(left) > _LARGEST_PRODUCT
        else:
            too_large = _size(left) * _size(right) > _LARGEST_PRODUCT
        if too_large:
            raise SecurityError(f"the result of '{operator}' is too large")
        return super().call_binop(context, operator, left, right)


def _size(value: Any) -> Any:
    return len(value) if isinstance(value, Sized) else abs(value)


@contextlib.contextmanager
def limited_steps() -> Iterator[None]:
    """Ends a theme's loop that would run for hours."""
    steps = 0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps
        if not frame.f_code.co_filename.startswith(IN_THEME):
            return None
        steps += 1
        if steps > _MOST_STEPS:
            raise SecurityError(f"it takes more than {_MOST_STEPS:,} steps")
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def refuse_active_elements(html: str) -> None:
    """Users' text is escaped, so only a template can have written one."""
    if found := _ACTIVE_ELEMENT.search(html):
        raise SecurityError(f"a theme may not write <{found[1].lower()}>")
