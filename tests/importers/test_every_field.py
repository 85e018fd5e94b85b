"""Each format brings in every field and entry kind that its reader does not say it cannot hold."""

import json
from functools import cache
from operator import attrgetter

import pytest
from PIL import Image

from statblock import compile_paths, compile_text, render_bytes
from statblock.exporters.formats import FORMATS as EXPORTS
from statblock.importers.formats import FORMATS, reader_of
from statblock.importers.lifting.candidate import field_rows
from statblock.importers.lifting.lift import lift
from statblock.model.entry_kinds import ENTRY_KINDS
from statblock.model.fields import ITEM_LISTS, STORED_FIELDS
from statblock.model.vocabulary import ABILITIES
from tests.fuzz import latex, markdown, text
from tests.importers.corpora import document
from tests.importers.pdfs import printed
from tests.importers.structured_samples import changed, sample
from tests.importers.test_five_e_tools import MOTH
from tests.importers.test_web import epub
from tests.importers.word_files import WRITERS
from tests.support import run

KINDS = [kind.keyword for kind in ENTRY_KINDS]
NAME = "Café Warden"
# Neither gives a Perception bonus, so only a stated passive score differs from the default.
EXAMPLES = {name: kind.example for name, kind in STORED_FIELDS.items()} | {
    "abilities": "str 17, dex 16, con 17, int 7, wis 10, cha 8",
    "skills": "stealth",
    "called": "the warden",
    "legendary uses": "2 (3 in lair)",
    "dies": "[bloodied]",
}
TEXT = "The warden glows."
ENTRY = [{"name": "Glow", "desc": TEXT}]
HEAD = {"damage_threshold": 10, "role": "brute", "crew": 4}
SRD_JSON = {
    **HEAD,
    "size": "Large",
    "damage_vulnerabilities": "thunder",
    "damage_immunities": "poison",
    "condition_immunities": "poisoned",
    "senses": "darkvision 30 ft., passive Perception 14",
    "proficiency_bonus": 3,
    **dict.fromkeys(
        ("bonus_actions", "legendary_actions", "mythic_actions", "lair_actions"), ENTRY
    ),
}
TETRA_CUBE = {
    "size": "large",
    "cr": "*",
    "customCr": "3 Brute",
    "abilities": [{"name": "Damage Threshold", "desc": "10"}, *ENTRY],
    "customProf": 3,
    "skills": ["perception"],
    "damagetypes": [{"name": "fire", "type": "v"}, {"name": "cold", "type": "r"}, {"name": "acid", "type": "i"}],
    "legendariesDescription": "It can take 2 legendary actions.",
    **dict.fromkeys(("isMythic", "isLair", "isRegional"), True),
    **dict.fromkeys(("bonusActions", "reactions", "mythics", "lairs", "regionals"), ENTRY),
}  # fmt: skip
FIGHT_CLUB = "".join(
    [
        "<init>4</init><vulnerable>thunder</vulnerable><immune>poison</immune>",
        "<conditionImmune>poisoned</conditionImmune><environment>urban</environment>",
        *(f"<{key}>{value}</{key}>" for key, value in HEAD.items()),
        "<source>Kiln Tales</source><trait><name>Proficiency Bonus</name><text>+3</text></trait>",
        "<legendary><name>Legendary Actions (2/Turn)</name></legendary>",
        *(f"<trait><name>{name}</name><text>urn</text></trait>" for name in ITEM_LISTS),
        *(f"<{tag}><name>Glow</name><text>{TEXT}</text></{tag}>" for tag in ("bonus", "reaction", "legendary", "mythic", "lair", "regional")),
    ]
)  # fmt: skip
FOUNDRY = {
    "name": NAME,
    "type": "npc",
    "system": {"attributes": {"hp": {"max": 9}}, "abilities": {ability: {"value": 10} for ability in ABILITIES}, "details": {"environment": "urban", "treasure": {"value": ["relics"]}}},
    "items": [{"name": "Urn", "type": "equipment"}],
}  # fmt: skip
COLUMNS = {
    "name": NAME,
    **dict.fromkeys(("hp", *ABILITIES), "10"),
    **{name: EXAMPLES[name] for name in (*ITEM_LISTS, "legendary uses", "source", "tags")},
    **dict.fromkeys(KINDS, f"Glow. {TEXT}"),
}
# For a format that we do not export, or that can hold more than our export puts in it.
SAMPLES = {
    "5etools": [json.dumps(MOTH | {"name": NAME, "environment": ["urban"], "treasure": ["relics"]})],
    "open5e": [
        changed("open5e-v1.json", **SRD_JSON, reactions=ENTRY, legendary_desc="It can take 2 legendary actions.", desc=f"# Regional Effects\n- {TEXT}"),
        changed("open5e-v2.json", proficiency_bonus=3),
    ],
    "5e-database": [changed("5e-database.json", **SRD_JSON, initiative=4, gear="Urn", url="/api/2024/a")],
    "tetra-cube": [changed("tetra-cube.json", **TETRA_CUBE)],
    "fightclub": [sample("fight-club.xml").replace(">M<", ">L<").replace("<passive>10", f"{FIGHT_CLUB}<passive>14")],
    "improved-initiative": [changed("improved-initiative.json", Path="Urban")],
    "markdown": [f"{markdown.PLAIN}### Villain Actions\n**Glow.** {TEXT}"],
    "text": [f"{text.CLASSIC}Villain Actions\nGlow. {TEXT}"],
    "latex": [latex.MONSTER.replace("@", r"\DndMonsterSection{Villain Actions}\DndMonsterAction{Glow} It glows.")],
    "critterdb": [f'{{"name": "Kiln Tales", "creatures": [{changed("critterdb.json", **HEAD)}]}}'],
    "foundry": [json.dumps(FOUNDRY)],
    "obsidian": [sample("obsidian.yaml") + "initiative: 4\npb: 3\nmoods: [{name: Glow, desc: a}]\n" + "".join(f"{name}: urn\n" for name in ITEM_LISTS if name != "languages")],
    "csv": ["\t".join(COLUMNS) + "\n" + "\t".join(COLUMNS.values())],
}  # fmt: skip


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A monster with every field of the table, and an entry of every kind."""
    folder = tmp_path_factory.mktemp("every-field")
    for field in ("image", "map"):
        Image.new("RGB", (1, 1)).save(folder / EXAMPLES[field])
    rows = [row for name, example in EXAMPLES.items() for row in field_rows(name, example)]
    for number, kind in enumerate(KINDS, 1):
        rows += ["section Moods"] if kind == "entry" else []
        rows += [f"{kind} Glow {number}", f"  {TEXT}"]
    (path := folder / "warden.mon").write_text("\n  ".join([f"monster {NAME}", *rows]), "utf-8")
    return path


def our_own(format, source):
    if format in EXPORTS:
        assert run("export", source, "--to", format, "-o", source.parent / format).exit_code == 0
        files = (source.parent / format).iterdir()
        return [path.read_bytes() for path in files if path.suffix != ".png"]
    if format == "json":
        return [render_bytes(*compile_paths(source).monsters, "json")]
    if format == "html":
        (shown,) = our_own("text", source)
        return [render_bytes(*compile_paths(source).monsters, "html"), shown.replace("\n", "<br>")]
    if format == "epub":
        return [epub(**{"Book/text/z 1.xhtml": each}) for each in our_own("html", source)]
    if writer := WRITERS.get(format):
        texts = [*our_own("text", source), *SAMPLES["text"]]
        return [writer.file("".join(map(writer.p, each.splitlines()))) for each in texts]
    if format == "pdf":
        (shown,) = our_own("text", source)
        plain = printed(f"<pre>{shown}</pre>")
        return [render_bytes(*compile_paths(source).monsters, "pdf"), plain]
    if format == "latex":
        (shown,) = our_own("text", source)
        return [shown.replace("\n", "\n\n")]
    if format == "text":
        return [
            run("show", source)
            .stdout.replace("─", "")
            .replace("\nSenses", "\nHabitat urban\nTreasure: relics\nSource Kiln Tales\nSenses")
        ]
    return []


@cache
def bare():
    scores = "str 10, dex 10, con 10, int 10, wis 10, cha 10"
    return compile_text(f"monster {NAME}\n  hit points: 1\n  abilities: {scores}").monsters[0]


def held(monster):
    """Names the kinds of its entries, and the fields in which it differs from a bare monster."""
    values = {name: attrgetter(kind.attribute) for name, kind in STORED_FIELDS.items()}
    fields = {name for name, value in values.items() if value(monster) != value(bare())}
    return fields | {entry.section for entry in monster.entries}


def test_the_full_monster_lacks_nothing(source):
    assert held(*compile_paths(source).monsters) == {*STORED_FIELDS, *KINDS}


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_brings_in_all_that_it_can_hold(format, source):
    reader, found = reader_of(format), set()
    for content in [*our_own(format, source), *SAMPLES.get(format, ())]:
        for record in reader.read(document(content)):
            found |= held(*compile_text(lift(record).text).monsters)
    assert {*STORED_FIELDS, *KINDS} - found == set(reader.cannot_hold)
