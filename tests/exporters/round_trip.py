"""Exports with the real command, imports the result, and compares it with what went out."""

from statblock import compile_paths
from statblock.exporters.portable import portable
from statblock.importers.lifting.compare import words
from statblock.model.prose import plain_prose
from statblock.wording.exported_phases import page_block
from tests.support import brute, run

AWKWARD = brute(
    r"""
    trait =Odd: <b>"Name"</b> | *x* {{y}} {@z}
      =SUM(A1) <i>is</i> a | b, 2 \* 3 \* 4, \{\{wide\}\} and \{@dice 1d6\}: "quoted" & 'single'.
    """
).replace("Brute", '=The <b>"Odd"</b>: a|b *c* {{d}} {@e}')


def there_and_back(sources, target, folder, style="2014"):
    """Each monster as it went out, with the one that came back."""
    exported = run("export", *sources, "--to", target, "-o", folder / "out", "--style", style)
    assert exported.exit_code == 0, exported.output
    imported = run("import", folder / "out", "-o", folder / "back")
    assert imported.exit_code == 0, imported.output
    back = {monster.name: monster for monster in compile_paths(folder / "back").monsters}
    sent = compile_paths(sources).monsters
    # 5etools has each later phase as a version too, which comes back as a monster of its own.
    versions = [f"{each.name} ({phase.name})" for each in sent for phase in each.phases]
    names = [monster.name for monster in sent] + (versions if target == "5etools" else [])
    assert sent and sorted(back) == sorted(names)
    return [(monster, back[monster.name]) for monster in sent]


def numbers(monster):
    return (
        monster.armor_class.value,
        monster.hit_points.total,
        monster.abilities,
        monster.saves,
        monster.skills,
        monster.passive_perception,
        monster.challenge.rating,
    )


def entry_words(monster, style="2014", on_a_page=False):
    """Each entry's section, name and words, as another tool is given them."""
    whole = portable(monster, style)
    return [
        (section.kind, words(entry.name), words(plain_prose(entry.prose)))
        for section in (page_block(whole.voices) if on_a_page else whole.block).sections
        for entry in section.entries
    ]
