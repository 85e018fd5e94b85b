import pytest
from msgspec.structs import replace

from statblock.rating import party


@pytest.fixture
def sturdy_party(monkeypatch):
    """Characters with AC 15 who never drop, so that a fight's means can be worked out on paper."""
    usual = party._character
    monkeypatch.setattr(
        party, "_character", lambda *who: replace(usual(*who), hit_points=10**6, armor_class=15)
    )
