import pytest

from tests.editor.lsp_client import Editor
from tests.editor.previewing import CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    """One a module: while Playwright runs, no other test can start an event loop."""
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    with chromium() as browser:
        yield browser


@pytest.fixture
def window(browser):
    with browser.new_context(has_touch=True) as window:
        errors = []
        window.on("weberror", lambda event: errors.append(event.error))
        yield window
        assert not errors


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.stop()


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "bête noire.mon").as_uri()
