"""Limits on what a file may make of little text, by copies, versions, changes and shared lore."""

from statblock.importers.allowance import Allowance
from statblock.importers.document import TooLargeError, UnreadableError

_STEPS_FOR_ANY_FILE = 500_000_000
_STEPS_FOR_A_CHARACTER = 500
_STEPS_FOR_A_RECORD = 50_000_000
_CHARACTERS_FOR_A_RECORD = 500_000
# Converting even the smallest monster takes as long as this much text does.
_LEAST_FOR_A_COPY = 5_000


class FileBudget:
    """It grows with the file, so that the work of reading one does too, and no faster."""

    def __init__(self, length: int) -> None:
        self.text = Allowance(length)
        self._steps = _STEPS_FOR_ANY_FILE + _STEPS_FOR_A_CHARACTER * length

    def copy(self, size: int) -> None:
        self.text.spend(max(size, _LEAST_FOR_A_COPY))

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise TooLargeError(
                "Its monsters' changes could take too long for a file of its size. Split the file."
            )


class Budget:
    """For one record's changes, which can multiply text or search it for years."""

    def __init__(self, file: FileBudget) -> None:
        self._file = file
        self._steps = _STEPS_FOR_A_RECORD
        self._characters = _CHARACTERS_FOR_A_RECORD

    def spend(self, steps: int) -> None:
        """Before the work. A step is about one try of a pattern at one place."""
        if steps > self._steps:
            raise UnreadableError(
                "Its changes could take too long. Make fewer, and search for plain words."
            )
        self._steps -= steps
        self._file.spend(steps)

    def write(self, text: str) -> str:
        self._characters -= len(text)
        if self._characters < 0:
            raise too_much_text()
        self._file.text.spend(len(text))
        return text


def too_much_text() -> UnreadableError:
    return UnreadableError(
        "Its base and changes make far more text than a copy can hold. Write it out in full."
    )
