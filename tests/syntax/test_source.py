from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from statblock.diagnostics import Source


@settings(max_examples=40)
@given(st.lists(st.sampled_from([0, 1, 5, 1022, 1023, 1024, 3000]), min_size=1, max_size=12))
def test_lines_and_positions_agree_with_splitting(lengths):
    source = Source(Path("a"), "\n".join("x" * length for length in lengths))
    start = 0
    for number, length in enumerate(lengths, 1):
        span = source.line_span(number)
        assert (span.start, span.end) == (start, start + length)
        assert source.position(span.start) == (number, 1)
        assert source.position(span.end) == (number, length + 1)
        start += length + 1
    assert source.line_span(len(lengths) + 5) == span
