"""In a book of another language, our English and the designer's words are each marked as such."""

import ctypes
import re
import zlib
from html.parser import HTMLParser

import pypdfium2.raw as pdfium
import pytest

from statblock.model.prose import plain_prose
from statblock.render.languages import marked_block
from statblock.render.options import RenderOptions
from tests.render.printed import opened
from tests.support import MONSTERS, brute, compiled, pdf_pages, run

BODY = """
trait Zäh (1/day)
  Er stirbt **nie** ganz.
action Biss
  melee: str, reach 5 ft.
  hit: 2d6 piercing

  Danach kaut er.
lore
  Niemand mag ihn besonders.
"""
BOOK = """
book Ungeheuer
  language: de
  chapter Anfang
    Hier willkommen im Sumpf.
"""
WORDS = {
    "de": "Ungeheuer Anfang willkommen Unhold Zäh stirbt nie Biss kaut Niemand",
    "en": "Contents Credits Monsters Challenge Armor monstrosity Actions Melee piercing Day Habitat Typesetting",
}


@pytest.fixture
def book(here):
    (here / "a.mon").write_text(
        brute(BODY, habitat="swamp").replace("Brute", "Unhold") + BOOK, "utf-8"
    )

    def build(*flags):
        result = run("build", "a.mon", "--layout", "book", *flags)
        assert result.exit_code == 0, result.output
        return next((here / "build").glob("ungeheuer.*"))

    return build


def assert_marked(pieces):
    """`pieces` holds each text with its language."""
    for language, words in WORDS.items():
        for word in words.lower().split():
            found = {code for text, code in pieces if re.search(rf"\b{word}\b", text.lower())}
            assert found == {language}, word


def test_html(book):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag != "meta":
                open_languages.append(dict(attributes).get("lang", open_languages[-1]))

        def handle_endtag(self, tag):
            open_languages.pop()

        def handle_data(self, data):
            if self.lasttag != "style":
                pieces.append((data, open_languages[-1]))

    open_languages, pieces = [""], []
    Reader().feed(book("--format", "html").read_text("utf-8"))
    assert_marked(pieces)


def objects_of(path):
    streams = re.findall(rb"/ObjStm.*?stream\n(.*?)\nendstream", path.read_bytes(), re.S)
    return b"".join(map(zlib.decompress, streams))


def marked_texts(path):
    """Yields each letter's page, the letter, its content's number, and whether it is in a span."""
    with opened(path) as document:
        for number, page in enumerate(document):
            text = page.get_textpage()
            yield number, " ", -1, False
            for index in range(text.count_chars()):
                drawn = pdfium.FPDFText_GetTextObject(text, index)
                content = pdfium.FPDFPageObj_GetMarkedContentID(drawn)
                is_marked = pdfium.FPDFPageObj_CountMarks(drawn) > 0
                yield number, chr(pdfium.FPDFText_GetUnicode(text, index)), content, is_marked


@pytest.mark.parametrize("css", ["", "p { orphans: 2 }"], ids=["fast", "WeasyPrint"])
def test_a_composed_pdf(here, book, css):
    (here / "a.css").write_text(css)
    path = book("--theme", "a.css" if css else "ink")
    letters = [(letter, is_marked) for _, letter, _, is_marked in marked_texts(path)]
    english = "".join(letter if is_marked else " " for letter, is_marked in letters)
    german = "".join(" " if is_marked else letter for letter, is_marked in letters)
    assert b"/Lang (de)" in objects_of(path)
    assert_marked([(english, "en"), (german, "de")])


def content_languages(element, language):
    """Yields the number of each marked content in an element, with the language that it inherits."""
    own = ctypes.create_string_buffer(64)
    size = pdfium.FPDF_StructElement_GetLang(element, own, len(own))
    language = own.raw[:size].decode("utf-16-le").rstrip("\0") or language
    for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
        if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index):
            yield from content_languages(child, language)
        elif (number := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
            yield number, language


def test_a_tagged_pdf(book):
    path, languages, texts = book("--tagged"), {}, {}
    with opened(path) as document:
        for number, page in enumerate(document):
            tree = pdfium.FPDF_StructTree_GetForPage(page)
            root = pdfium.FPDF_StructTree_GetChildAtIndex(tree, 0)
            languages |= {(number, it): code for it, code in content_languages(root, "de")}
            pdfium.FPDF_StructTree_Close(tree)
    for page, letter, content, _ in marked_texts(path):
        texts[page, content] = texts.get((page, content), "") + letter
    assert_marked([(text, languages[key]) for key, text in texts.items() if key in languages])


@pytest.mark.parametrize("flags", [[], ["--tagged"]])
def test_a_theme_hyphenates_each_by_its_own_rules(here, book, flags):
    (here / "a.css").write_text(
        ".action p, .lore p { hyphens: auto; hyphenate-character: '='; width: 1px; overflow-wrap: normal }"
    )
    text = "".join(pdf_pages(book("--theme", "a.css", *flags))).replace(" ", "")
    for word in ("Da=nach", "be=son=ders", "Mel=ee", "Hab=itat"):
        assert word in text


def test_an_english_book_has_no_marks(here, book):
    source = here / "a.mon"
    source.write_text(source.read_text("utf-8").replace(": de", ": en-GB"), "utf-8")
    assert re.findall(r' lang="(.*?)"', book("--format", "html").read_text("utf-8")) == ["en-GB"]


@pytest.mark.parametrize("name", ["hydra", "reliquary"])
@pytest.mark.parametrize("units", ["imperial", "metric"])
def test_marking_changes_no_word(name, units):
    monster = compiled((MONSTERS / f"{name}.mon").read_text("utf-8"))

    def words(language):
        block = marked_block(monster, RenderOptions("2024", units, language=language))
        return [plain_prose(each.prose) for section in block.sections for each in section.entries]

    assert words("de") == words("en")
