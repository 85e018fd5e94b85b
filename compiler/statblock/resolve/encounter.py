"""An `encounter` declaration in, its model out."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from statblock.diagnostics import Report
from statblock.model.encounter import Characters, Encounter, Grid, Group, Kind
from statblock.model.english import fold
from statblock.model.monster import SCHEMA_VERSION, Monster
from statblock.resolve import codes
from statblock.resolve.compilation import CompiledEncounter
from statblock.resolve.course_checks import Locate
from statblock.resolve.draft import Draft
from statblock.resolve.encounter_prose import check_prose
from statblock.resolve.inheritance import Resolved
from statblock.resolve.library import Library
from statblock.resolve.page_prose import page_prose_of
from statblock.resolve.pictures import resolve_picture
from statblock.resolve.roster import Listed, Roster
from statblock.resolve.scope import Scope
from statblock.resolve.text import check_without_monster
from statblock.resolve.words import literal
from statblock.syntax import values as v
from statblock.syntax.tree import Declaration, locate


class EncounterResolver:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._rosters: dict[Path, Roster] = {}
        self._listed: dict[Declaration, tuple[list[Listed], Report]] = {}

    def monsters_of(self, declaration: Declaration) -> list[Declaration]:
        """Returns each monster that an encounter names, once."""
        return list(dict.fromkeys(each.monster for each in self._read(declaration)[0]))

    def _roster(self, declaration: Declaration) -> Roster:
        path = declaration.span.source.path
        if path not in self._rosters:
            self._rosters[path] = Roster(self._library, declaration)
        return self._rosters[path]

    def _read(self, declaration: Declaration) -> tuple[list[Listed], Report]:
        if declaration not in self._listed:
            report = Report()
            self._listed[declaration] = self._roster(declaration).read(declaration, report), report
        return self._listed[declaration]

    def _kind_names(self, declaration: Declaration) -> dict[Declaration, str]:
        """Names each kind after its monster, with its folder if another has that name."""
        monsters, roster = self.monsters_of(declaration), self._roster(declaration)
        uses = Counter(fold(each.name) for each in monsters)
        return {
            it: it.name if uses[fold(it.name)] == 1 else f"{it.name} ({roster.folder_of(it)})"
            for it in monsters
        }

    def resolve(
        self, declaration: Declaration, monsters: Mapping[Declaration, Monster], report: Report
    ) -> tuple[CompiledEncounter, Locate]:
        """Returns the encounter with its compiled monsters, and where its values were written."""
        listed, found = self._read(declaration)
        report.extend(found.diagnostics)
        names = self._kind_names(declaration)
        fields = {field.name: field for field in declaration.fields}
        draft = Draft({name: [field] for name, field in fields.items()})
        scope = Scope(draft, declaration.name_span, {}, report)
        origins = scope.origins | {(name,): field.span for name, field in fields.items()}
        if "monsters" not in fields and not declaration.incomplete:
            message = f"'{declaration.name}' needs 'monsters': those that are there at the start."
            hint = "Add a line such as: monsters: Ogre, 4 Goblin"
            report.add(codes.MISSING_FIELD, declaration.name_span, message, hint)

        party = fields["party"].many(v.WrittenCharacters) if "party" in fields else []
        for index, each in enumerate(party):
            origins["party", index, "count"] = locate(fields["party"].span, each.count.at)
            origins["party", index, "level"] = locate(fields["party"].span, each.level.at)
        for index, item in enumerate(listed):
            origins["groups", index] = item.where
        sides = fields["grid"].many(int) if "grid" in fields else []
        passages = declaration.members[0].prose
        check_without_monster(scope, passages)
        if not found.errors:
            check_prose(declaration, listed, self._roster(declaration), report)
        encounter = Encounter(
            schema_version=SCHEMA_VERSION,
            name=declaration.name,
            party=tuple(Characters(each.count.value, each.level.value) for each in party),
            groups=tuple(Group(names[it.monster], it.count, it.round, it.at) for it in listed),
            kinds=tuple(Kind(names[each], monster) for each, monster in monsters.items()),
            map=resolve_picture(scope, "map", self._library.sources),
            grid=Grid(*sides) if sides else None,
            prose=page_prose_of(scope, passages, self._library.sources),
            source=literal(fields.get("source")),
        )
        compiled = CompiledEncounter(encounter, declaration.name_span, tuple(scope.mentions))
        return compiled, Resolved([], origins=origins).locate
