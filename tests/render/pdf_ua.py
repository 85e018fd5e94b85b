"""Checks PDFs against PDF/UA-1 with veraPDF, and reads their tags back."""

import ctypes
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pypdfium2.raw as pdfium
import pytest

from tests.render.printed import opened

needs_verapdf = pytest.mark.skipif(
    not shutil.which("verapdf") and not os.environ.get("CI"), reason="veraPDF is not installed"
)


def broken_rules(*paths):
    """For each file, a line for each rule that it breaks. Java starts slowly: give all at once."""
    done = subprocess.run(
        ["verapdf", "--flavour", "ua1", "--format", "xml", *map(str, paths)],
        capture_output=True,
        check=False,
    )
    assert done.stdout, done.stderr.decode()
    found = {}
    for job in ElementTree.fromstring(done.stdout).iter("job"):
        report = job.find("validationReport")
        assert report is not None, f"veraPDF cannot read {job.findtext('item/name')}"
        found[job.findtext("item/name")] = [
            f"{rule.get('clause')}-{rule.get('testNumber')}: {rule.findtext('check/errorMessage')}"
            f" at {rule.findtext('check/context')}"
            for rule in report.iter("rule")
            if rule.get("status") == "failed"
        ]
    assert len(found) == len(paths) > 0
    return found


def assert_accessible(*paths):
    broken = [f"{name}: {rule}" for name, rules in broken_rules(*paths).items() for rule in rules]
    assert not broken, "\n".join(broken)


def read_aloud(path, strip=True):
    """What a screen reader meets, in order: the roles that lead to each text, and that text."""
    found = []
    with opened(path) as document:
        for page in document:
            texts = _marked_texts(page)
            tree = pdfium.FPDF_StructTree_GetForPage(page)
            for index in range(pdfium.FPDF_StructTree_CountChildren(tree)):
                found += _read(pdfium.FPDF_StructTree_GetChildAtIndex(tree, index), (), texts)
            pdfium.FPDF_StructTree_Close(tree)
    return [(roles, text.strip()) for roles, text in found] if strip else found


def _read(element, roles, texts):
    roles = (*roles, _string(pdfium.FPDF_StructElement_GetType, element))
    if alt := _string(pdfium.FPDF_StructElement_GetAltText, element):
        yield "/".join(roles[1:]), alt
    for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
        if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index):
            yield from _read(child, roles, texts)
        elif text := texts.get(pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)):
            # pdfium has a code of its own for a hyphen that ends a line.
            yield "/".join(roles[1:]), text.replace("\x02", "-")


def _marked_texts(page):
    texts, text_page = {}, page.get_textpage()
    for each in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        if (mark := pdfium.FPDFPageObj_GetMarkedContentID(each)) >= 0:
            buffer = (ctypes.c_ushort * 2000)()
            size = pdfium.FPDFTextObj_GetText(each, text_page, buffer, ctypes.sizeof(buffer))
            texts[mark] = texts.get(mark, "") + bytes(buffer)[: size - 2].decode("utf-16-le")
    return texts


def _string(call, element):
    buffer = ctypes.create_string_buffer(2000)
    size = call(element, buffer, len(buffer))
    return buffer.raw[: max(0, size - 2)].decode("utf-16-le")
