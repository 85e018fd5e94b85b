import csv
import io

import pytest

from tests.exporters.fixed_fields import BESTIARY, FULL, exported, written
from tests.exporters.round_trip import AWKWARD, numbers, there_and_back
from tests.importers.corpora import converted_srd, needs_corpora
from tests.support import brute


def row_of(folder, source, style="2014"):
    (row,) = csv.DictReader(io.StringIO(exported(folder, source, "csv", style)[0]))
    return row


def assert_numbers_come_back(sources, folder, style="2014"):
    for sent, back in there_and_back(sources, "csv", folder, style):
        assert numbers(back) == numbers(sent), sent.name


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_the_bestiary_comes_back(tmp_path, style):
    assert_numbers_come_back([BESTIARY, written(tmp_path, FULL + AWKWARD)], tmp_path, style)


@needs_corpora
def test_the_srd_comes_back(tmp_path):
    assert_numbers_come_back([converted_srd(tmp_path, every=4)], tmp_path)


@pytest.mark.parametrize("start", "=+-@＝")
def test_no_cell_begins_like_a_formula(tmp_path, start):
    row = row_of(tmp_path, brute(source=f"{start}A1;{start}B2", initiative="-1"))
    assert (row["Source"], row["Initiative"]) == (f"'{start}A1;'{start}B2", "'-1")


def test_a_name_arrives_as_text(tmp_path):
    assert row_of(tmp_path, AWKWARD)["Name"] == '\'=The <b>"Odd"</b>: a|b *c* {{d}} {@e}'


def test_numbers_can_be_calculated_with(tmp_path):
    bite = "action Bite\n  melee: +5, reach 5 ft.\n  hit: 2d6 + 3 piercing"
    row = row_of(tmp_path, brute(bite, hit_points="77", challenge="1/4"))
    titles = ("HP", "CR", "Proficiency Bonus", "Highest Attack Bonus", "Highest Average Damage")
    assert [row[title] for title in titles] == ["77", "0.25", "2", "5", "10"]


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_each_defense_is_in_its_own_column(tmp_path, style):
    row = row_of(tmp_path, FULL, style)
    titles = ("Vulnerabilities", "Immunities", "Condition Immunities")
    assert [row[title].lower() for title in titles] == ["cold", "fire", "prone"]


def test_what_has_no_column_is_reported(tmp_path):
    _, said = exported(tmp_path, FULL, "csv")
    assert "cannot hold the words of its traits and actions" in said
    assert "cannot hold its lore" in said


def test_the_highest_numbers_count_prose_but_no_escape_or_check(tmp_path):
    body = """
    action Grab
      Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 4 (1d8) cold damage, and it holds on
      (escape DC 19). A DC 18 Strength check frees another.
    action Howl
      Each foe must succeed on a DC 13 Wisdom saving throw or take 7 (2d6) thunder damage.
    """
    row = row_of(tmp_path, brute(body))
    titles = ("Highest Attack Bonus", "Highest Save DC", "Highest Average Damage")
    assert [row[title] for title in titles] == ["6", "13", "7"]
