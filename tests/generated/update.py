"""Rewrites every generated file: `make generated`. A test fails when a text one is stale."""

import json

from statblock.model.encounter import Encounter
from statblock.project.catalog import all_codes
from statblock.syntax.grammar import TABLES, fingerprint
from tests.generated.parser_tables import parser_tables_text
from tests.generated.pictures import draw_readme_pictures
from tests.generated.schema_source import schema_text
from tests.generated.snapshots import CASES, reference_page, snapshot
from tests.generated.textmate import textmate_text
from tests.support import ROOT


def generated_texts():
    yield ROOT / "schemas/monster.schema.json", schema_text()
    yield ROOT / "schemas/encounter.schema.json", schema_text(Encounter)
    yield ROOT / "docs/diagnostics.md", reference_page()
    yield ROOT / "grammar/vscode/statblock.tmLanguage.json", textmate_text()
    for code in all_codes():
        yield CASES / f"{code}.txt", snapshot(code)


if __name__ == "__main__":
    # Lark numbers its states differently in each run, so a fingerprint tells if these are stale.
    tables = ROOT / "grammar" / TABLES
    if json.loads(tables.read_bytes())["fingerprint"] != fingerprint():
        tables.write_text(parser_tables_text(), encoding="utf-8")
    for path, text in generated_texts():
        path.write_text(text, encoding="utf-8")
    draw_readme_pictures()
