"""The rating's report."""

import re
from typing import get_args

from statblock.rating.as_chart import Bar, Chart, ChartPage
from statblock.rating.simulation.tactics import Verdict
from statblock.render import html
from statblock.render.options import RenderOptions


def test_a_bars_class_follows_its_verdict_however_that_is_worded():
    bars = [Bar("Tail", 2, 1, 3, "2", "reworded", each) for each in (None, *get_args(Verdict))]
    page = ChartPage("", "", "", (Chart("Damage", bars),), (), ())
    body = html.render(RenderOptions(), "charts.html", pages=[page])
    classes = re.findall(r'class="bar ([^"]*)"', body)
    assert classes == ["", "a-trap", "a-real-choice", "always-right"]
