"""From a save to the new text or page in Chromium, beside checking that file or building the book."""

import contextlib
import itertools
import re
import shutil
import time
from functools import partial

from statblock.storage import write_atomically
from tests.benchmarks.importing import BESTIARY, cold
from tests.benchmarks.timing import TOOLS, medians, report, seconds
from tests.editor.previewing import CHROMIUM, chromium, preview

FILE = "adult-red-dragon.mon"
# The page notes the moment itself, so that driving the browser is not counted.
AWAIT_TEXT = """text => {
  const body = document.getElementById("sheet").contentDocument.body;
  window.shown = new Promise((done) => new MutationObserver((_, observer) => {
    if (!body.textContent.includes(text)) return;
    observer.disconnect();
    body.getBoundingClientRect();
    done(Date.now() / 1000);
  }).observe(body, { childList: true }));
}"""
AWAIT_PAGE = """heading => {
  const old = new Set([...document.querySelectorAll("#sheets li")].map((each) => each.dataset.key));
  window.shown = new Promise((done) => document.addEventListener("load", async ({ target }) => {
    if (!target.alt?.split(", ").includes(heading) || old.has(target.parentElement.dataset.key)) return;
    await target.decode();
    done(Date.now() / 1000);
  }, true));
}"""


def main(folder):
    if not CHROMIUM:
        print("preview: skipped, because there is no chromium on PATH")
        return
    many, one, env = folder / "many", folder / "one", cold(folder)
    seconds([TOOLS / "statblock", "import", BESTIARY, "-o", many], env=env)
    one.mkdir()
    built = shutil.copytree(many, folder / "built")
    shutil.copy(many / FILE, one)
    source, edits = (one / FILE).read_text(encoding="utf-8"), itertools.count(1)

    def edit(project, mark):
        edited = re.sub("languages: ", f"languages: {mark}, ", source)
        write_atomically(project / FILE, edited.encode())

    def save(project, page, heading=None):
        mark = f"Dialect{next(edits)}"
        page.evaluate(AWAIT_PAGE if heading else AWAIT_TEXT, heading or mark)
        time.sleep(0.2)
        start = time.time()
        edit(project, mark)
        return page.evaluate("window.shown") - start

    def rebuild():
        edit(built, f"Dialect{next(edits)}")
        book = ["build", built, "--layout", "book", "-o", folder / "out"]
        return seconds([TOOLS / "statblock", *book], env=env)

    check = [TOOLS / "statblock", "check", one / FILE]
    contenders, addresses = {}, {}
    with contextlib.ExitStack() as stack:
        browser = stack.enter_context(chromium())
        for project in (many, one):
            page = browser.new_page()
            addresses[project] = stack.enter_context(preview(project, env=env))
            page.goto(f"{addresses[project]}#monster={FILE.removesuffix('.mon')}")
            page.frame_locator("#sheet").locator(".block").wait_for()
            contenders[project.name] = partial(save, project, page)
        contenders["check"] = lambda: seconds([*check, "--no-cache"], env=env)
        contenders["cached"] = lambda: (seconds(check, env=env), seconds(check, env=env))[1]
        times = medians(contenders, rounds=9)

        page = browser.new_page()
        page.goto(f"{addresses[many]}#document=book/bestiary")
        page.locator("#sheets img[src]").first.wait_for(timeout=300_000)
        rebuild()
        paged = partial(save, many, page, "Adult Red Dragon")
        times |= medians({"page": paged, "build": rebuild}, rounds=5)
    report("save to preview, 334 monsters / check --no-cache", times["many"], times["check"], 0.5)
    report("save to preview, 334 monsters / cached check", times["many"], times["cached"], 0.5)
    report("save to preview, 334 monsters / one monster", times["many"], times["one"], 2)
    report("save to changed page, book of 334 / its rebuild", times["page"], times["build"], 2)
