import pytest

from statblock.importers.document import UnreadableError, each_record
from statblock.importers.formats import detect, reader_of
from tests.importers.corpora import document
from tests.importers.structured_samples import JSON_SAMPLES, changed, problems, read, sample

SAMPLES = [*JSON_SAMPLES, "obsidian.yaml", "fight-club.xml", "sheet.csv"]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(name, encoding):
    clean = read(sample(name))
    assert clean[0].name == "Café Warden"
    assert read(sample(name).replace("\n", "\r\n").encode(encoding)) == clean


@pytest.mark.parametrize("name", SAMPLES[:-1])
def test_a_code_fence_around_the_data(name):
    assert read(f"\n```{name.partition('.')[2]}\n{sample(name)}```\n") == read(sample(name))


@pytest.mark.parametrize("wrapping", ["// Mine\n{}", "/* Mine\n*/ {}", "~~~\n// Mine\n{}~~~"])
def test_comments_above_json(wrapping):
    text = sample("tetra-cube.json")
    assert read(wrapping.format(text)) == read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('```json\n// Mine\n{"a" 1}\n```', "line 3, column 6. Look there"),
        ('{"a": 1,\n// Mine\n"b": 2}', "line 2, column 1. Remove the comment"),
        ('{"a": [1,', "the whole of it was copied"),
        ('{"a": 1}\n{"a": 2}', "in one list"),
        pytest.param('{"a": ' + "9" * 5000 + "}", "thousands of digits", id="huge number"),
    ],
)
def test_broken_json_is_explained(text, message):
    assert message in problems(text)


def test_a_note_that_begins_with_a_wiki_link_is_not_broken_json():
    assert detect(document("[[Bog]] is wet.", "note.md")) is None


@pytest.mark.parametrize("content", [b"", b" \r\n", "\n".encode("utf-16")])
def test_an_empty_file(content):
    assert "It is empty" in problems(content, "a.json")
    assert detect(document(content, "Untitled.md")) is None
    with pytest.raises(UnreadableError, match="It is empty"):
        reader_of("markdown").read(document(content))


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [("windows-1251", "cp1251", "Страж"), ("windows-1251", "utf-8", "Страж"), ("ISO-8859-1", "cp1252", "O’x")],
)  # fmt: skip
def test_the_encoding_that_xml_declares(declared, saved, name):
    text = f'<?xml version="1.0" encoding="{declared}"?><monster><name>{name}</name></monster>'
    assert read(text.encode(saved))[0].name == name


@pytest.mark.parametrize("name", ["5e-database.json", "open5e-v1.json", "tetra-cube.json"])
def test_control_codes_and_half_characters_in_json(name):
    (record,) = read(changed(name, name="\x1b[32mOx\x1b[0m\0 \ud83d 🐂"))
    assert record.name == "Ox \ufffd 🐂"


def test_control_codes_in_xml_and_in_yaml_escapes():
    assert read("<monster><name>\x1b[32mOx\x07</name></monster>")[0].name == "Ox"
    assert read(sample("obsidian.yaml").replace("Café Warden", r'"\e[32mOx\0"'))[0].name == "Ox"


def test_a_fault_of_ours_is_owned_up_to_and_costs_one_record():
    (result,) = each_record([{"name": "Ox"}], lambda item, _: item.horns, lambda item: item["name"])
    assert result.name == "Ox"
    assert "bug in statblock, worth reporting: AttributeError at importers/test_" in result.problem
