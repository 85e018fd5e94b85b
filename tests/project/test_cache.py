import os

import pytest

from statblock import cache as caching
from statblock.cache import Cache
from statblock.ceiling import TooCostlyError
from statblock.render import typesetter
from tests.render.printed import long_monster
from tests.support import brute, run, run_process, shipped


@pytest.fixture
def cache(here, monkeypatch):
    monkeypatch.setenv("STATBLOCK_CACHE_DIR", str(here / "cache"))
    (here / "m").mkdir()
    (here / "m/hydra.mon").write_text(shipped("hydra"))
    (here / "m/long.mon").write_text(long_monster(9, "Long"))
    return here / "cache"


def book(here, *options):
    assert run("build", "m", "--layout", "book", *options).exit_code == 0
    return (here / "build/bestiary.pdf").read_bytes()


def test_an_edit_sets_only_that_monster_and_equals_a_cold_build(here, cache, monkeypatch):
    before = book(here)
    (here / "m/hydra.mon").write_text(shipped("hydra").replace("watch", "vigil"))
    requests = []
    original = typesetter.Typesetter.set
    with monkeypatch.context() as patch:
        patch.setattr(
            typesetter.Typesetter,
            "set",
            lambda self, wanted: requests.extend(wanted) or original(self, wanted),
        )
        edited = book(here)
    assert [request.monster.name for request in requests if request.monster] == ["Lernaean Hydra"]
    assert before != edited == book(here, "--no-cache")


@pytest.mark.parametrize("kinds", ["*", "outputs fonts"])
def test_a_damaged_cache_only_costs_time(here, cache, kinds):
    good = book(here)
    damaged = [path for kind in kinds.split() for path in cache.glob(f"{kind}/*")]
    for path in damaged:
        path.write_bytes(path.read_bytes()[:-9] + b"damaged!!")
    assert damaged and book(here) == good


def test_a_cache_that_cannot_be_written_only_costs_time(here, cache):
    cache.write_text("a file")
    assert book(here) == book(here, "--no-cache")


def test_a_variant_follows_its_base_and_its_folder(here, cache):
    (here / "v.mon").write_text('use "m"\nmonster V\n  extends: Brute\n')
    assert run("check", "v.mon").exit_code == 1
    for points in ("40", "41"):
        (here / "m/brute.mon").write_text(brute(hit_points=points))
        run("build", "v.mon", "--format", "json")
        assert f'"total": {points}' in (here / "build/v.json").read_text()


def test_cached_warnings_are_shown_again(here, cache):
    (here / "w.mon").write_text(brute(skills="stealth +6"))
    assert run("check", "w.mon").stdout == run("check", "w.mon").stdout != run("check", "m").stdout


def write_many(here):
    """Enough files for workers to compile, and enough boxes for them to set in each way."""
    for number in range(100):
        body = f"trait A\n  {'x' * 150}" if number < 40 else "lore\n  Old."
        (here / f"m/{number}.mon").write_text(brute(body).replace("Brute", f"M{number}"))


def test_workers_give_the_same_bytes(here, cache):
    write_many(here)
    flags = ("build", "m", "--layout", "book", "--parts", "auto", "--no-cache")
    # Only a process with no other threads forks its workers.
    assert run_process(*flags, "--jobs", "2", cwd=here).returncode == 0
    shared = (here / "build/bestiary.pdf").read_bytes()
    assert shared == book(here, *flags[4:], "--jobs", "1")


def noting_blocks(monkeypatch, stop_at="", stop=None):
    """Returns a list that gets the name of each monster whose block is set."""
    original, names = typesetter.source_of, []

    def source_of(options, request):
        if request.monster:
            if request.monster.name == stop_at:
                raise stop
            names.append(request.monster.name)
        return original(options, request)

    monkeypatch.setattr(typesetter, "source_of", source_of)
    return names


def test_what_workers_typeset_is_kept(here, cache, monkeypatch):
    write_many(here)
    book(here, "--jobs", "2")
    names = noting_blocks(monkeypatch)
    (here / "m/more.mon").write_text(brute().replace("Brute", "More"))
    book(here, "--jobs", "1")
    assert names == ["More"]


def test_a_book_with_a_broken_monster_does_not_replace_a_whole_one(here, cache):
    good = book(here)
    (here / "m/long.mon").write_text(brute(speed="fast"))
    assert run("build", "m", "--layout", "book").exit_code == 1
    assert (here / "build/bestiary.pdf").read_bytes() == good


def size_of(folder):
    return sum(path.stat().st_size for path in folder.glob("*/*"))


def test_the_cache_never_outgrows_its_size_and_keeps_what_is_used(tmp_path):
    store = Cache(tmp_path, 400_000)
    store.put("pieces", "used", b"kept")
    (mine := tmp_path / "pieces/notes.txt").write_text("not an entry")
    for path in (mine, tmp_path / "pieces/used"):
        os.utime(path, (0, 0))
    assert store.get("pieces", "used")
    for number in range(200):
        store.put("outputs", str(number), bytes(8000))
        os.utime(tmp_path / f"outputs/{number}", (number + 1, number + 1))
        assert size_of(tmp_path) <= 400_000
    assert store.get("pieces", "used") and mine.exists()
    assert store.get("outputs", "170") and not store.get("outputs", "0")


def test_a_cache_from_before_pruning_is_cut_down_by_the_first_build(here, cache, monkeypatch):
    Cache(cache).put("outputs", "old", bytes(2**21))
    (cache / ".added").unlink()
    monkeypatch.setenv("STATBLOCK_CACHE_MB", "1")
    run("check", "m")
    assert 0 < size_of(cache) < 2**20
    monkeypatch.setenv("STATBLOCK_CACHE_MB", "1 GB")
    assert run("check", "m").exit_code == 2


def test_a_warm_build_and_a_small_edit_do_not_list_the_cache(here, cache, monkeypatch):
    run("build", "m", "--format", "json")
    monkeypatch.setattr(caching, "_prune", lambda *_: pytest.fail("the cache was listed"))
    (here / "m/brute.mon").write_text(brute())
    assert run("build", "m", "--format", "json").exit_code == 0


@pytest.mark.parametrize("stop", [KeyboardInterrupt, TooCostlyError])
def test_an_interrupted_book_keeps_its_blocks(here, cache, monkeypatch, stop):
    three = (brute().replace("Brute", name) for name in ("M1", "M2", "M3"))
    (here / "m/hydra.mon").write_text("".join(three))
    with monkeypatch.context() as patch:
        noting_blocks(patch, "M3", stop)
        assert run("build", "m", "--layout", "book").exit_code != 0
    names = noting_blocks(monkeypatch)
    resumed = book(here)
    assert names == ["M3"]
    assert resumed == book(here, "--no-cache")
