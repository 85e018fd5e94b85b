"""A simulated rating as a page of the report."""

from collections.abc import Callable

from statblock.rating import as_words
from statblock.rating.estimate import Estimate
from statblock.rating.rate import Rating
from statblock.rating.tactics import Mean, Tactic
from statblock.render.charts import Bar, Chart, ChartPage


def chart_page(rating: Rating, found: Estimate) -> ChartPage:
    def chart(title: str, measure: Callable[[Tactic], Mean], digits: int) -> Chart:
        bars = [
            Bar(
                as_words.tactic_name(rating, tactic),
                measure(tactic).mean,
                measure(tactic).low,
                measure(tactic).high,
                as_words.with_error(measure(tactic), digits),
                as_words.VERDICTS[tactic.verdict] if tactic.verdict else "",
            )
            for tactic in rating.tactics
        ]
        return Chart(title, tuple(bars))

    party = as_words.party_words(rating)
    return ChartPage(
        title=rating.monster.name,
        subtitle=as_words.headline(rating),
        caption=f"Means of {rating.fights:,} fights for each tactic against {party}, with 95% "
        "intervals. Shorter is better for the party. The dotted line marks the first tactic.",
        charts=(
            chart("Damage taken", lambda tactic: tactic.damage_taken, 0),
            chart("Rounds to win", lambda tactic: tactic.rounds, 2),
        ),
        findings=as_words.part_findings(rating, found),
        notes=(*as_words.simulation_notes(rating), as_words.LEFT_OUT, as_words.CREDIT),
    )
