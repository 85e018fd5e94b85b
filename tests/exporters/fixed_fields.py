"""Monsters and checks shared by the formats with fixed fields."""

from statblock.exporters.portable import portable
from statblock.importers.lifting.compare import words
from statblock.model.prose import plain_prose
from statblock.wording.exports import keyed_name
from tests.exporters.round_trip import entry_words, numbers, there_and_back
from tests.support import ROOT, brute, run

BESTIARY = ROOT / "monsters"
FULL = brute(
    """
    immunities: fire
    vulnerabilities: cold
    resistances: acid
    condition immunities: prone
    saves: dex -1, con +5
    skills: perception +5
    initiative: +7
    gear: iron key
    tags: deep bog
    lore
      It sleeps in *peat*.
    trait Moods
      Roll a die.

      | d4 | Mood |
      | 1 | Calm |
    bonus action Lurch
      It moves.
    reaction Flinch
      It ducks.
    legendary action Stamp
      It stamps.
    mythic action Rise
      It rises.
    lair action
      Mud boils.

      Then it cools:

      - slowly
    lair action Fog
      Fog rolls in.
    regional effect
      Wells sour.
    """
)
OWN_SECTION = brute("section Villain Actions\n  Once each.\nentry Gloat\n  It gloats.")


def written(folder, source):
    (folder / "brute.mon").write_text(source, encoding="utf-8")
    return folder / "brute.mon"


def exported(folder, source, target, style="2014"):
    """The text of the one file written, and what the command said."""
    out = folder / f"only-{style}"
    result = run("export", written(folder, source), "--to", target, "-o", out, "--style", style)
    assert result.exit_code == 0, result.output
    (file,) = out.iterdir()
    return file.read_text(encoding="utf-8-sig"), " ".join(result.output.split())


def assert_comes_back(sources, target, folder, style="2014"):
    for sent, back in there_and_back(sources, target, folder, style):
        assert numbers(back) == numbers(sent), sent.name
        assert entry_words(back, style) == list(_expected(sent, style)), sent.name


def _expected(monster, style):
    """These tools have no sections of a designer's own, so those come back as the last traits."""
    moved = []
    for section in portable(monster, style).block.sections:
        if section.kind == "entry":
            named = [(section.heading, section.introduction)] * bool(section.introduction)
            named += [
                (each.name.replace(name, f"{name} {section.heading}", 1), each.prose)
                for each in section.entries
                for name in [keyed_name(each)]
            ]
            moved += [("trait", words(name), words(plain_prose(prose))) for name, prose in named]
    entries = entry_words(monster, style)
    traits = [each for each in entries if each[0] == "trait"]
    return [*traits, *moved, *(each for each in entries if each[0] not in ("trait", "entry"))]


def shapes(value, path=""):
    """Each path of keys in the data, with the type found there."""
    found = {(path, type(value))}
    if isinstance(value, dict):
        found = found.union(*(shapes(each, f"{path}.{key}") for key, each in value.items()))
    elif isinstance(value, list):
        found = found.union(*(shapes(each, f"{path}[]") for each in value))
    return found


def entry_list_shapes(key, *fields):
    return shapes({key: [dict.fromkeys(fields, "")]})
