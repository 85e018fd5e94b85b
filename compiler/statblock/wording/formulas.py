"""The words that the compiler puts into a designer's own text: for braces, and for worn armor."""

from statblock.model.prose import Run, Text, plain


def difficulty_words(dc: int) -> Run:
    return Run(f"DC {dc}")


def escape_words(dc: int) -> Run:
    return Run(f"escape DC {dc}")


def armor_note(armor: str) -> Text:
    return (Run(f"({armor.lower()})"),)


def with_shield(note: Text) -> Text:
    """Returns an armor class's note with a shield added to it."""
    worn = plain(note).strip("()")
    return (Run(f"({worn}, shield)" if worn else "(shield)"),)


def worded_difficulty(words: str) -> Run:
    return Run(f"DC equal to {words}")
