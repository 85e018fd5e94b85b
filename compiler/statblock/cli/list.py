import json
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from statblock.cli import options, output, projects, ratings
from statblock.diagnostics.display import printable
from statblock.diagnostics.suggest import choices, did_you_mean, shorten
from statblock.model.english import counted_noun

if TYPE_CHECKING:
    from statblock.project.finding import Filters, Summary

_MOST_CHOICES = 40


def _filter(metavar: str, help: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help)


def run(
    paths: options.ProjectPaths = None,
    challenge: Annotated[
        list[str] | None, _filter("RANGE", "3, 1/4, 2-4, 5+ or none.", "--challenge", "--cr")
    ] = None,
    types: Annotated[
        list[str] | None, _filter("TYPE", "Such as undead, swarm or goblinoid.", "--type")
    ] = None,
    sizes: Annotated[list[str] | None, _filter("SIZE", "Such as large.", "--size")] = None,
    tags: Annotated[list[str] | None, _filter("TAG", "One of its tags.", "--tag")] = None,
    search: Annotated[
        list[str] | None,
        _filter("WORDS", "All of these, anywhere in its block or lore.", "--search"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list, for scripts.")] = False,
    allow: options.Allow = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = None,
) -> None:
    """Find monsters. Each filter takes several values, repeated or with commas."""
    from statblock.cli.list_table import table
    from statblock.project import finding
    from statblock.project.workers import Workers

    ranges = [ratings.rating_range(each, "--challenge") for each in _values(challenge)]
    words = " ".join(_values(search)).split()
    filters = finding.Filters(ranges, _values(types), _values(sizes), _values(tags), words)
    named, files, sources = projects.files_to_read(paths, allow)
    with Workers(jobs, output.progress) as workers:
        monsters, errors = finding.summaries(files, sources, options.open_cache(no_cache), workers)
    if not monsters and not errors:
        output.fail_without_monsters(named)

    found = finding.matching(monsters, filters)
    if as_json:
        # Asked to indent, the standard library takes ten times as long.
        print(msgspec.json.format(json.dumps(list(map(_as_data, found)))))
    elif found:
        among = f"{len(found):,} of " if len(found) < len(monsters) else ""
        output.tell(f"{table(found)}\n\n{among}{counted_noun(len(monsters), 'monster')}.")
    elif monsters:
        output.tell(f"No match among {counted_noun(len(monsters), 'monster')}.")
    if monsters:
        _tell_choices(monsters, filters, none_found=not found)
    if errors:
        output.print_diagnostics(errors)
        output.tell(f"{output.tally(errors)}. A monster that has one is not listed.", True)
    output.finish(errors)


def _values(given: list[str] | None) -> list[str]:
    return [value.strip() for each in given or () for value in each.split(",") if value.strip()]


def _as_data(monster: "Summary") -> dict[str, object]:
    return {
        "name": monster.name,
        "challenge": monster.challenge.rating,
        "xp": monster.challenge.xp,
        "size": monster.size,
        "type": monster.type,
        "armor_class": monster.armor_class.value,
        "hit_points": monster.hit_points.total,
        "tags": monster.tags,
        "file": printable(monster.file),
    }


def _tell_choices(monsters: "list[Summary]", filters: "Filters", none_found: bool) -> None:
    from statblock.project.finding import Filters, matching, unmatched
    from statblock.rules.selection import rating_value

    for each in unmatched(monsters, filters):
        there = f"There is: {choices(each.choices, _MOST_CHOICES)}." if each.choices else ""
        advice = (did_you_mean(each.value, each.choices, ""), there or f"None has a {each.filter}.")
        lack = f"No monster has the {each.filter} '{shorten(each.value)}'."
        output.tell(" ".join(filter(None, (lack, *advice))), to_stderr=True)
    if none_found and filters.ratings and not matching(monsters, Filters(filters.ratings)):
        known = sorted({each.challenge.rating for each in monsters}, key=rating_value)
        there = choices((each or "none" for each in known), _MOST_CHOICES)
        output.tell(f"No monster has that challenge. There is: {there}.", to_stderr=True)
