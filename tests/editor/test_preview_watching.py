import threading
from types import SimpleNamespace

import pytest

from statblock.editor.watching import changes
from statblock.project.confinement import project_sources
from statblock.storage import write_atomically
from tests.support import brute


@pytest.fixture
def stop():
    stop = threading.Event()
    timer = threading.Timer(20, stop.set)
    timer.start()
    yield stop
    timer.cancel()


@pytest.fixture(params=["linux", "win32"])
def watch(tmp_path, stop, request, monkeypatch):
    monkeypatch.setattr("statblock.editor.watching.sys", SimpleNamespace(platform=request.param))
    return lambda *roots: changes(roots, project_sources(roots, [tmp_path]), stop, 20)


def test_follows_what_sources_reach_and_ignores_outputs(tmp_path, watch):
    project, base, art = tmp_path / "project", tmp_path / "lib/base.mon", tmp_path / "art/a.png"
    write_atomically(base, b"template Big\n")
    write_atomically(art, b"")
    write_atomically(
        project / "a.mon", f'use "../lib/base.mon"\n{brute(image="../art/a.png")}'.encode()
    )
    (project / "build").mkdir()
    bursts = watch(project)
    for path in (base, art, project / "statblock.toml", project / "new/deep/b.mon", base):
        for output in (
            "build/a.png",
            "build/a.json",
            "build/a.html",
            ".cache/x.mon",
            ".cache/statblock.toml",
            "../lib/c.mon",
        ):
            write_atomically(project / output, b"x")
        write_atomically(path, b"# saved\n")
        assert next(bursts) == {path}


def test_follows_a_theme_and_its_pictures(tmp_path, watch):
    (tmp_path / "look.css").write_text(".block { background: url('paper.png') }", "utf-16")
    bursts = watch(tmp_path)
    for name in ("paper.png", "block.html", "look.css"):
        (tmp_path / name).write_text("x")
        assert next(bursts) == {tmp_path / name}


def test_a_save_is_also_reported_as_the_source_spells_it(tmp_path, stop):
    """On macOS, both spellings open the same file."""
    on_disk, written = tmp_path / "carte\u0301.svg", tmp_path / "Cart\u00e9.SVG"
    bursts = changes([tmp_path], lambda: [written], stop, 20)
    on_disk.write_text("x")
    assert next(bursts) == {written}


def test_a_file_saved_before_it_was_known_to_be_read_is_reported(tmp_path, stop):
    art, reached, further = tmp_path / "library/a.png", [], threading.Event()
    write_atomically(art, b"")
    (tmp_path / "book.mon").touch()
    bursts = changes([tmp_path / "book.mon"], lambda: [art.parent, *reached], stop, 20, further)
    (tmp_path / "book.mon").write_text("x")
    assert next(bursts) == {tmp_path / "book.mon"}
    reached.append(art)
    further.set()
    assert next(bursts) == {art}
