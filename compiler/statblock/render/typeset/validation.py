"""Asks WeasyPrint which declarations of CSS it would ignore."""

from typing import Any

from statblock.render.typeset.engine import start


def known_properties() -> list[str]:
    start()
    from weasyprint.css.validation import NOT_PRINT_MEDIA, expanders, properties

    return sorted({*properties.PROPERTIES, *expanders.EXPANDERS, *NOT_PRINT_MEDIA})


def is_ignored(declaration: Any) -> bool:
    """Returns whether its property or its value is unknown. One that only a screen has is not."""
    start()
    from weasyprint.css.validation import NOT_PRINT_MEDIA, preprocess_declarations

    if declaration.lower_name in NOT_PRINT_MEDIA:
        return False
    try:
        return not list(preprocess_declarations("data:,", [declaration]))
    except Exception:
        return True  # Some values trip its parser.
