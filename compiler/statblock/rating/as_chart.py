"""Simulated ratings as a PDF report of bar charts with error bars."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from statblock.model.english import capitalize
from statblock.phrases.entries import EntryView
from statblock.rating import as_fights, as_words
from statblock.rating.encounters import EncounterRating
from statblock.rating.rate import Rating
from statblock.rating.simulation.means import Mean
from statblock.rating.simulation.tactics import Verdict
from statblock.rating.simulation.targets import is_boss
from statblock.render import html
from statblock.render.options import RenderOptions
from statblock.rules.phases import every_phase
from statblock.wording import rating as wording
from statblock.wording.encounters import difficulty_words


class Bar(Struct, frozen=True):
    label: str
    value: float
    low: float
    high: float
    figure: str
    verdict: str
    meaning: Verdict | None = None


class Chart(Struct, frozen=True):
    title: str
    bars: list[Bar]
    least: float = 0
    """The scale goes at least so far, and to the end of the longest interval."""

    def at(self, value: float) -> str:
        """Returns a CSS length, on a scale from 0."""
        end = max(self.least, *(bar.high for bar in self.bars)) or 1
        return f"{100 * value / end:.2f}%"

    def interval(self, bar: Bar) -> str:
        return self.at(bar.high - bar.low)


class ChartPage(Struct, frozen=True):
    title: str
    subtitle: str
    caption: str
    charts: tuple[Chart, ...]
    findings: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]


def report_pdf(ratings: Iterable[Rating | EncounterRating]) -> bytes | None:
    """Returns a page for each simulated rating, or None if none was simulated."""
    pages = [
        _monster_page(each) if isinstance(each, Rating) else _encounter_page(each)
        for each in ratings
        if each.tactics
    ]
    if not pages:
        return None
    options = RenderOptions()
    body = html.render(options, "charts.html", pages=pages)
    return html.as_pdf(options, wording.REPORT_TITLE, body, "charts.css")


def _monster_page(rating: Rating) -> ChartPage:
    page = _page(as_fights.monster_fights(rating), as_words.headline(rating))
    return replace(
        page,
        charts=(*page.charts, *([_phase_chart(rating)] if rating.phases else [])),
        findings=as_words.part_findings(rating),
        notes=(*_cautions(rating), *page.notes, wording.CREDIT),
    )


def _encounter_page(rating: EncounterRating) -> ChartPage:
    encounter = rating.encounter
    page = _page(as_fights.encounter_fights(rating), f"{difficulty_words(encounter)}.")
    return replace(page, notes=(*filter(None, [rating.cut_short]), *page.notes))


def _page(fights: as_fights.Fights, subtitle: str) -> ChartPage:
    def chart(title: str, measure: str, figure: Callable[[Mean], str]) -> Chart:
        values = ((name, each.verdict, getattr(each, measure)) for name, each in fights.rows)
        bars = [
            Bar(name, it.mean, it.low, it.high, figure(it), wording.VERDICTS[verdict], verdict)
            for name, verdict, it in values
        ]
        return Chart(title, bars, least=1)

    charts = (
        chart(wording.WON, "win_rate", as_fights.percentage),
        chart(wording.DOWN, "characters_down", partial(as_fights.with_error, digits=2)),
        chart(wording.DAMAGE_TAKEN, "damage_taken", partial(as_fights.with_error, digits=0)),
        chart(wording.ROUNDS, "rounds", partial(as_fights.with_error, digits=2)),
    )
    caption = wording.CAPTION.format(fights=fights.count, party=fights.party)
    return ChartPage(fights.name, subtitle, caption, charts, (), (*fights.notes, wording.LEFT_OUT))


def _cautions(rating: Rating) -> list[str]:
    """Returns, for a boss or a monster with words for numbers, what the figures do not hold."""
    entries = (entry for phase in every_phase(rating.monster) for entry in phase.entries)
    if not (is_boss(rating.monster) or any(EntryView(entry).worded for entry in entries)):
        return []
    return [*filter(None, [rating.cut_short]), *(f"{capitalize(each)}." for each in rating.unsure)]


def _phase_chart(rating: Rating) -> Chart:
    """Returns each phase's estimate. The first bar, which the dotted line follows, is as stated."""
    bars = []
    if rating.stated:
        stated = float(Fraction(rating.stated))
        bars.append(Bar(wording.STATED, stated, stated, stated, f"CR {rating.stated}", ""))
    for phase in rating.phases:
        found, differs = phase.estimate, phase.stated != rating.stated
        low, high = map(float, rating.range_of(found))
        figure = wording.phase_figure(found.rating, phase.stated if differs else None)
        bars.append(Bar(phase.names[0], float(found.rating), low, high, figure, ""))
    return Chart(wording.PHASE_CHART, bars)
