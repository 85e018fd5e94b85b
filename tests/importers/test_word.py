"""What Word's and OpenDocument's XML says of text, and the files that are refused."""

import json
import struct

import pytest

from statblock.importers.archive import OLD_OFFICE
from statblock.importers.document import UnreadableError
from statblock.limits import LARGEST_FILE
from tests.importers.test_word_layouts import NAMES, block, read
from tests.importers.word_files import WRITERS, Docx, Odt, W, zipped
from tests.support import run

r = Docx.run


def style(name, look="", base="", kind="character", own="", title=""):
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{title or name}"/>'
        f'<w:basedOn w:val="{base}"/><w:pPr>{own}</w:pPr><w:rPr>{look}</w:rPr></w:style>'
    )


def odt_style(name, text="", base="", family="text", paragraph=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" style:parent-style-name="{base}">'
        f"<style:paragraph-properties {paragraph}/><style:text-properties {text}/></style:style>"
    )


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>' for mark in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>IF </w:instrText></w:r>{code}{separate}{result}{end}"


def span(text, name):
    return f'<text:span text:style-name="{name}">{text}</text:span>'


DOCX_PARTS = {
    "styles": style("Slant", "<w:i/>") + style("Heir", base="Slant") + style("Loop", base="Loop")
    + style("Secret", "<w:vanish/>") + style("Aside", "<w:i/>", kind="paragraph")
    + style("Abschnitt", kind="paragraph", title="Überschrift 3")
    + style("Mine", kind="paragraph", base="Abschnitt")
    + style("Outlined", kind="paragraph", own='<w:outlineLvl w:val="2"/>')
    + style("Large", '<w:sz w:val="32"/>', kind="paragraph"),
    "numbering": '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    "footnotes": f'<w:footnote w:id="2">{Docx.p("Twice in rain.")}</w:footnote>',
}  # fmt: skip
ODT_STYLES = (
    odt_style("Secret", 'text:display="none"') + odt_style("Heir", base="1") + odt_style("Loop", base="Loop")
    + odt_style("Upright", 'fo:font-style="normal"') + odt_style("Struck", 'style:text-line-through-style="solid"')
    + odt_style("Large", 'fo:font-size="150%"', family="paragraph")
    + odt_style("Sign", 'style:font-name="Symbol"') + odt_style("Page", family="paragraph", paragraph='fo:break-before="page"')
    + '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" text:start-value="3"/></text:list-style>'
)  # fmt: skip
ODT_CHANGES = '<text:tracked-changes><text:changed-region text:id="d"><text:deletion><text:p>old</text:p></text:deletion></text:changed-region></text:tracked-changes>'


def file_of(w, body):
    return w.file(body, **DOCX_PARTS) if w is Docx else w.file(body, ODT_STYLES)


def toad_with(w, after, before=""):
    (toad,) = read(file_of(w, before + block(w) + after))
    return toad


INLINE = {
    "a word in pieces": (Docx, r("ha", "<w:i/>") + "<w:proofErr/>" + r("rd", '<w:i w:val="true"/>'), "*hard*"),
    "emphasis switched off": (Docx, r("hard", '<w:b w:val="0"/><w:i w:val="false"/>'), "hard"),
    "an inherited style": (Docx, r("hard", '<w:rStyle w:val="Heir"/>'), "*hard*"),
    "a style overruled": (Docx, r("hard", '<w:rStyle w:val="Heir"/><w:i w:val="0"/>'), "hard"),
    "a style based on itself": (Docx, r("hard", '<w:rStyle w:val="Loop"/>'), "hard"),
    "earlier formatting": (Docx, r("hard", "<w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>"), "hard"),
    "small capitals": (Docx, r("hard", "<w:smallCaps/>"), "hard"),
    "hyphens": (Docx, "<w:r><w:t>10</w:t><w:noBreakHyphen/><w:t>fo</w:t><w:softHyphen/><w:t>ot</w:t></w:r>", "10-foot"),
    "symbols": (Docx, '<w:r><w:t>2</w:t><w:sym w:font="Symbol" w:char="F0B4"/><w:t>3</w:t></w:r>', "2×3"),
    "a tab": (Docx, "<w:r><w:t>so</w:t><w:tab/><w:t>hard</w:t></w:r>", "so hard"),
    "a link": (Docx, f"<w:hyperlink>{r('hard')}</w:hyperlink>", "hard"),
    "a field in a field's code": (Docx, field(field("", r("code")), r("hard")), "hard"),
    "a simple field": (Docx, f'<w:fldSimple w:instr="REF a">{r("hard")}</w:fldSimple>', "hard"),
    "controls": (Docx, f"<w:sdt><w:sdtContent>{r('hard')}</w:sdtContent></w:sdt><w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{r('Click')}</w:sdtContent></w:sdt>", "hard"),
    "changes": (Docx, f"<w:del><w:r><w:delText>old</w:delText><w:tab/></w:r></w:del><w:ins>{r('ha')}</w:ins><w:moveFrom>{r('x')}</w:moveFrom><w:moveTo>{r('rd')}</w:moveTo>", "hard"),
    "hidden text": (Docx, r("hard") + r("x", '<w:rStyle w:val="Secret"/>'), "hard"),
    "spans": (Odt, span("ha", "Heir") + span(span("rd", "Loop"), "1"), "*hard*"),
    "a span overruled": (Odt, span(span("hard", "Upright"), "1"), "hard"),
    "spaces": (Odt, 'so<text:s text:c="999999999"/>very<text:tab/>ha\u00adrd', "so very hard"),
    "a non-breaking hyphen": (Odt, "10\u2011foot", "10-foot"),
    "a link and a field": (Odt, "<text:a>so</text:a> <text:variable-get>hard</text:variable-get>", "so hard"),
    "a comment": (Odt, "ha<office:annotation><dc:creator>A</dc:creator><text:p>x</text:p></office:annotation>rd", "hard"),
    "a picture": (Odt, "hard<draw:frame><draw:image/><svg:title>x</svg:title></draw:frame>", "hard"),
    "a sign in the Symbol font": (Odt, "2" + span("\uf0b4", "Sign") + "3", "2×3"),
    "a hidden span": (Odt, "hard" + span("x", "Secret"), "hard"),
}  # fmt: skip


@pytest.mark.parametrize("case", INLINE)
def test_inline(case):
    w, xml, words = INLINE[case]
    entry = toad_with(w, w.p(f"***Hop.*** It lands {{{xml}}} here.")).entries[-1]
    assert (entry.name, entry.text) == ("Hop", f"It lands {words} here.")


def test_emphasis_within_an_italic_style_is_upright():
    upright = r("hard", '<w:rStyle w:val="Slant"/>')
    hop = Docx.p(f"***Hop.*** It lands {{{upright}}}", '<w:pStyle w:val="Aside"/>')
    assert toad_with(Docx, hop).entries[-1].text == "*It lands* hard"


@pytest.mark.parametrize(
    ("w", "own"),
    [*((Docx, f'<w:pStyle w:val="{name}"/>') for name in ("Mine", "Outlined", "Large")), (Odt, "Large")],
)  # fmt: skip
def test_a_heading_by_its_style(w, own):
    entry = toad_with(w, w.p("Mud tricks", own) + w.p("***Hop.*** It lands.")).entries[-1]
    assert (entry.heading, entry.name) == ("Mud tricks", "Hop")


def test_lists():
    def item(text, depth):
        return Docx.p(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')

    inner = f"<text:list><text:list-item>{Odt.p('Deep.')}</text:list-item></text:list>"
    items = f"<text:list-item>{Odt.p('Mud.')}{inner}</text:list-item><text:list-item>{Odt.p('Rain.')}</text:list-item>"
    for w, xml in [
        (Docx, item("Mud.", 0) + item("Deep.", 1) + item("Rain.", 0)),
        (Odt, f'<text:list text:style-name="L">{items}</text:list>'),
    ]:
        entry = toad_with(w, w.p("***Hop.*** Pick one:") + xml + w.p("•\tFog.")).entries[-1]
        assert entry.text == "Pick one:\n3. Mud.\n- Deep.\n4. Rain.\n- Fog."


def test_a_deleted_paragraph_end_joins_and_a_deleted_row_goes():
    joined = Docx.p("***Hop.*** It lands in ", "<w:rPr><w:del/></w:rPr>") + Docx.p("Bog Town.")
    row = Docx.table([Docx.p("Gone.")]).replace("<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>")
    toad, other = read(Docx.file(block(Docx) + joined + row + block(Docx, NAMES[1]) + joined))
    assert (toad.entries[-1].text, "Gone" in str(toad)) == ("It lands in Bog Town.", False)
    assert str(toad.remarks + other.remarks).count("tracked changes") == 1


def test_a_deletion_that_stands_in_place():
    old = '{<text:change-start text:change-id="d"/>}12{<text:change-end text:change-id="d"/>}'
    toad = toad_with(Odt, Odt.p(f"***Hop.*** DC {old}14."), ODT_CHANGES)
    assert toad.entries[-1].text == "DC 14."
    assert "tracked changes" in toad.remarks[0]


@pytest.mark.parametrize(
    ("w", "xml"),
    [
        (Docx, '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        (Docx, r("Twice in rain.", "<w:strike/>")),
        (Odt, "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Twice in rain.</text:p></text:note-body></text:note>"),
        (Odt, span("Twice in rain.", "Struck")),
    ],
)  # fmt: skip
def test_notes_and_struck_words_are_left_out_and_reported(w, xml):
    elsewhere = w.h("Credits", 1) + w.p("Thanks.") * 20 + w.p(f"Printed in winter.{{{xml}}}")
    toad = toad_with(w, w.p(f"***Hop.*** It lands.{{{xml}}}") + elsewhere)
    assert toad.entries[-1].text == "It lands."
    assert ["Twice in rain." in doubt for doubt in toad.doubts] == [True]


def test_borders_frame_a_block():
    sides = '<w:pPr><w:pBdr><w:left w:val="single"/><w:right w:val="single"/></w:pBdr>'
    after = Docx.p("A deafened target also falls prone.")
    (framed,), (bare,) = (
        read(Docx.file(block(Docx).replace("<w:pPr>", own) + after)) for own in (sides, "<w:pPr>")
    )
    assert ["prone" in toad.entries[-1].text for toad in (framed, bare)] == [False, True]


TURN = "{<w:r><w:lastRenderedPageBreak/></w:r>}"
BREAK = Docx.p('{<w:r><w:br w:type="page"/></w:r>}')


@pytest.mark.parametrize(
    ("w", "before", "page"),
    [
        (Docx, Docx.p("A.") + BREAK + Docx.p(f"{TURN}B. {TURN}C."), 3),
        (Docx, Docx.table([Docx.p(f"A. {TURN}B.")] * 3), 2),
        (Docx, Docx.p("A.") + BREAK, 0),
        (Docx, "", 0),
        (Odt, Odt.p("A.{<text:soft-page-break/>}B.") + Odt.p("C.", "Page"), 3),
    ],
    ids=range(5),
)
def test_pages_are_given_only_where_the_file_tells_them(w, before, page):
    assert toad_with(w, "", before).page == page


@pytest.mark.parametrize(("stated", "page"), [(2, 2), (3, 0)])
def test_forced_breaks_tell_the_pages_if_they_come_to_the_stated_count(stated, page):
    meta = f'<office:meta><meta:document-statistic meta:page-count="{stated}"/></office:meta>'
    flat = Odt.flat(Odt.p("A.") + Odt.p("B.", "Page") + block(Odt), ODT_STYLES)
    assert read(flat.replace("<office:body>", f"{meta}<office:body>"))[0].page == page


def test_older_text_boxes_are_read_from_left_to_right():
    def box(name, left):
        content = f"<w:txbxContent>{block(Docx, name)}</w:txbxContent>"
        return f'<w:r><w:pict><v:shape style="position:absolute;margin-left:{left}pt">{content}</v:shape></w:pict></w:r>'

    found = read(Docx.file(f"<w:p>{box(NAMES[1], 300)}{box(NAMES[0], 0)}</w:p>"))
    assert tuple(toad.name for toad in found) == NAMES


def test_a_file_that_spells_out_every_default_as_google_docs_does():
    nothing = '<w:pBdr><w:left w:val="nil"/><w:right w:val="nil"/></w:pBdr><w:shd w:fill="auto"/><w:pageBreakBefore w:val="0"/><w:ind w:left="0.0" w:firstLine="0"/>'
    off = (
        '<w:b w:val="0"/><w:i w:val="0"/><w:strike w:val="0"/><w:sz w:val="22"/><w:rtl w:val="0"/>'
    )
    plain = block(Docx) + Docx.p("A deafened target also falls prone.")
    spelled = plain.replace("<w:pPr>", f"<w:pPr>{nothing}").replace("<w:rPr>", f"<w:rPr>{off}")
    wrapped = spelled.replace("<w:tbl>", "<w:sdt><w:sdtContent><w:tbl>").replace("</w:tbl>", "</w:tbl></w:sdtContent></w:sdt>")  # fmt: skip
    assert read(Docx.file(wrapped)) == read(Docx.file(plain))


def test_other_packagings():
    strict = f'<document xmlns="http://purl.oclc.org/ooxml/wordprocessingml/main"><body>{block(Docx)}</body></document>'
    moved = {
        "_rels/.rels": '<a><Relationship Type="a/officeDocument" Target="/word/document2.xml"/></a>',
        "word/document2.xml": strict.replace("w:", ""),
    }
    for content in (zipped(moved), Odt.flat(block(Odt))):
        assert [toad.name for toad in read(content)] == [NAMES[0]]


def encrypted():
    content = bytearray(Docx.file(block(Docx)))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def stating(size):
    content = Docx.file(block(Docx))
    at = content.index(b"PK\x01\x02") + 24
    return content[:at] + struct.pack("<I", size) + content[at + 4 :]


REFUSED = {
    "cut short.docx": (lambda: Docx.file(block(Docx))[:300], "document is damaged"),
    "cut short.odt": (lambda: Odt.file(block(Odt))[:300], "document is damaged"),
    "broken XML.docx": (lambda: Docx.file("<w:p>"), "document is damaged"),
    "endless field.docx": (lambda: Docx.file('<w:p><w:r><w:fldChar w:fldCharType="begin"/></w:r></w:p>' + block(Docx)), "damaged"),
    "other zip.docx": (lambda: zipped({"a": ""}), "document is damaged"),
    "understated.docx": (lambda: stating(10), "document is damaged"),
    "huge.docx": (lambda: stating(LARGEST_FILE + 1), "too large.*new document"),
    "many tags.odt": (lambda: Odt.file("<a/>" * 4_000_000), "too large"),
    "many paragraphs.docx": (lambda: Docx.file("<w:p/>" * 250_001), "250,000 paragraphs"),
    "deep.docx": (lambda: Docx.file("<w:sdt>" * 200 + "</w:sdt>" * 200), "100 levels"),
    "entities.docx": (lambda: zipped({"word/document.xml": f'<!DOCTYPE a [<!ENTITY b "c">]><a xmlns="{W}"/>'}), "XML entities"),
    "pictures.docx": (lambda: Docx.file(Docx.p("")), "no text.*pictures"),
    "web page inside.docx": (lambda: Docx.file("<w:altChunk/>"), "save it again"),
    "zip password.docx": (encrypted, "password"),
    "password.docx": (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "document is locked"),
    "password.odt": (lambda: Odt.file("", manifest="<manifest:encryption-data/>"), "document is locked"),
    "old.doc": (lambda: OLD_OFFICE + b"a", "older .doc format.*save it as .docx"),
    "rich.doc": (lambda: r"{\rtf1 Armor Class 13}", "Rich Text.*save it as .docx"),
    "apple.pages": (lambda: zipped({"Index/Document.iwa": ""}), "Export To > Word"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSED)
def test_refused(name):
    make, message = REFUSED[name]
    with pytest.raises(UnreadableError, match=message):
        read(make(), name)


def test_a_folder_goes_on_past_a_damaged_document_and_skips_lock_files(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.docx").write_bytes(Docx.file("")[:60])
    (folder / "~$toad.docx").write_bytes(b"\x05Owner\0\0")
    for w, name in zip(WRITERS.values(), NAMES, strict=True):
        (folder / f"toad.{w.name}").write_bytes(w.file(block(w, name)))
    run("import", folder, "-o", tmp_path / "out", "--report", tmp_path / "report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    assert [each["format"] for each in report["monsters"]] == ["docx", "odt"]
    assert [each["file"][-6:] for each in report["notes"]] == ["a.docx"]
    assert not report["skipped"]


def test_a_style_or_list_without_a_name_applies_to_no_paragraph():
    level = '<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>'
    nameless = f"<w:num>{level}</w:num><w:style><w:rPr><w:vanish/></w:rPr></w:style>"
    content = Docx.file(block(Docx), styles=nameless, numbering=nameless)
    assert [each.name for each in read(content)] == ["Peat Toad"]
