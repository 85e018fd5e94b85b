"""Starts a real preview, and a real Chromium to look at it."""

import contextlib
import http.client
import re
import shutil
import signal
import subprocess
import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_TERMINATED = "Stopped by the system. No file was left half-written."
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextlib.contextmanager
def preview(folder, *arguments, env=None, stop=signal.SIGINT):
    """Gives the address. Ctrl-C must then end it without a word, and SIGTERM with one line."""
    command = [sys.executable, "-m", "statblock", "preview", *arguments, "--port", "0", "--no-open"]
    with subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        # A job in the background would otherwise hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:  # fmt: skip
        try:
            address = server.stdout.readline().strip()
            assert address, server.stderr.read()
            yield address
            server.send_signal(stop)
            _, said = server.communicate(timeout=60)
            ending = (0, []) if stop == signal.SIGINT else (-stop, [_TERMINATED])
            assert (server.returncode, said.splitlines()[1:]) == ending
        finally:
            server.kill()


def fetch(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    try:
        connection.request("POST" if body else "GET", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


def picture(page, heading):
    return page.get_by_alt_text(re.compile(rf", {heading}(,|$)"))


def drawn(locator):
    """Waits for the picture, and returns its address."""
    expect(locator).to_have_attribute("src", re.compile("picture"))
    return locator.evaluate("async (image) => (await image.decode(), image.getAttribute('src'))")


def follows(page, heading, save):
    """Checks that after the save the page with this heading is new, drawn and in sight."""
    before = picture(page, heading).locator("..").get_attribute("data-key")
    save()
    expect(picture(page, heading).locator("..")).not_to_have_attribute("data-key", before)
    expect(picture(page, heading)).to_be_in_viewport()
    assert before not in drawn(picture(page, heading))


def pdf_of(page):
    return page.request.get(page.locator("#pdf").evaluate("link => link.href")).body()
