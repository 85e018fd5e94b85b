"""Simulated ratings as a PDF report of bar charts with error bars."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from statblock.model.english import capitalize
from statblock.phrases.entries import EntryView
from statblock.rating import as_words
from statblock.rating.rate import Rating
from statblock.rating.tactics import Mean, Tactic, Verdict
from statblock.rating.targets import is_boss
from statblock.render import html
from statblock.render.options import RenderOptions
from statblock.rules.phases import every_phase
from statblock.wording import rating as wording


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

    def at(self, value: float) -> str:
        """Returns a CSS length, on a scale from 0 to the end of the longest interval."""
        return f"{100 * max(0, value) / (max(bar.high for bar in self.bars) or 1):.2f}%"

    def interval(self, bar: Bar) -> str:
        return self.at(bar.high - max(0, bar.low))


class ChartPage(Struct, frozen=True):
    title: str
    subtitle: str
    caption: str
    charts: tuple[Chart, ...]
    findings: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]


def report_pdf(ratings: Iterable[Rating]) -> bytes | None:
    """Returns a page for each simulated rating, or None if none was simulated."""
    pages = [_page(each) for each in ratings if each.tactics]
    if not pages:
        return None
    options = RenderOptions()
    body = html.render(options, "charts.html", pages=pages)
    return html.as_pdf(options, wording.REPORT_TITLE, body, "charts.css")


def _page(rating: Rating) -> ChartPage:
    damage = [_bar(rating, tactic, tactic.damage_taken, 0) for tactic in rating.tactics]
    rounds = [_bar(rating, tactic, tactic.rounds, 2) for tactic in rating.tactics]
    return ChartPage(
        title=rating.monster.name,
        subtitle=as_words.headline(rating),
        caption=wording.CAPTION.format(fights=rating.fights, party=as_words.party(rating)),
        charts=(
            Chart(wording.DAMAGE_TAKEN, damage),
            Chart(wording.ROUNDS_TO_WIN, rounds),
            *([_phase_chart(rating)] if rating.phases else []),
        ),
        findings=as_words.part_findings(rating),
        notes=(
            *_cautions(rating),
            *as_words.simulation_notes(rating),
            wording.LEFT_OUT,
            wording.CREDIT,
        ),
    )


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


def _bar(rating: Rating, tactic: Tactic, value: Mean, digits: int) -> Bar:
    label, figure = as_words.tactic_name(rating, tactic), as_words.with_error(value, digits)
    return Bar(
        label,
        value.mean,
        value.low,
        value.high,
        figure,
        wording.VERDICTS[tactic.verdict],
        tactic.verdict,
    )
