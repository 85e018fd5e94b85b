"""Serves the preview beside the watcher. No address names a file on disk: each is listed here."""

import asyncio
import contextlib
import logging
import signal
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar, get_args

import msgspec
from aiohttp import WSCloseCode, web
from aiohttp.http_exceptions import HttpProcessingError

from statblock.cache import Cache
from statblock.editor.preview import guards
from statblock.editor.preview.documents import DocumentKind
from statblock.editor.preview.editions import Editions, Latest
from statblock.editor.preview.fights import Fights, Order
from statblock.editor.preview.messages import message, tally
from statblock.editor.preview.printing import Alter
from statblock.editor.preview.viewing import Choice, after_losses, options_for, view
from statblock.editor.preview.workspace import Workspace
from statblock.editor.watching import changes
from statblock.model.monster import Monster
from statblock.package_data import data_folder
from statblock.project.workers import Workers
from statblock.render.fonts import FACES
from statblock.render.outputs import Output, render_output
from statblock.render.problems import LayoutError, PangoMissingError, ThemeError
from statblock.render.typesetter import Typesetter

_QUIET_MILLISECONDS = 10
_NO_SUCH_MONSTER = "The project has no such monster."
_NO_SUCH_DOCUMENT = "The project has no such book, cards or encounter."
_WIDTHS = "600|900|1200|1800|2400"
_KEPT = {"Cache-Control": "max-age=86400"}
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}

T = TypeVar("T")


def serve(
    workspace: Workspace,
    cache: Cache,
    alter: Alter,
    listener: socket.socket,
    ready: Callable[[], None],
) -> None:
    """Serves the page and follows every save, until Ctrl-C."""
    for name in ("aiohttp.server", "asyncio"):
        logging.getLogger(name).addFilter(_is_news)
    with _until_stopped(), Workers(len(get_args(DocumentKind))) as workers:
        site = Site(workspace, Editions(workspace, workers, cache, alter))
        asyncio.run(_run(workspace, site, listener, ready))


def _is_news(record: logging.LogRecord) -> bool:
    """Leaves out a malformed request, such as https:// for http://, and a browser's hanging up,
    which asyncio reports on Windows."""
    problem = record.exc_info and record.exc_info[1]
    return not isinstance(problem, HttpProcessingError | ConnectionError)


@contextlib.contextmanager
def _until_stopped() -> Iterator[None]:
    """Ends quietly at Ctrl-C. SIGTERM unwinds likewise, so that the workers are shut down, and
    then has its usual effect."""
    terminated = Event()

    def unwind(*_: object) -> None:
        terminated.set()
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGTERM, unwind)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, usual)
    if terminated.is_set():
        signal.raise_signal(signal.SIGTERM)


async def _run(
    workspace: Workspace, site: "Site", listener: socket.socket, ready: Callable[[], None]
) -> None:
    loop, stop = asyncio.get_running_loop(), Event()
    bursts = changes(
        [workspace.root], workspace.reached, stop, _QUIET_MILLISECONDS, workspace.reaches_further
    )
    workspace.refresh(set())

    def follow() -> None:
        for saved in bursts:
            workspace.refresh(saved)
            loop.call_soon_threadsafe(lambda: asyncio.ensure_future(site.announce()))

    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        ready()
        await asyncio.to_thread(follow)
    finally:
        stop.set()
        await runner.cleanup()


class Site:
    def __init__(self, workspace: Workspace, editions: Editions) -> None:
        self._workspace, self._editions = workspace, editions
        self._fights = Fights()
        self._pages: set[web.WebSocketResponse] = set()
        self._following_fights: set[web.WebSocketResponse] = set()
        # The typesetter is slow and not made for threads, so it has one to itself.
        self._thread = ThreadPoolExecutor(1)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[guards.only_this_machine])
        app.on_response_prepare.append(guards.add_policies)
        app.on_shutdown.append(self._close)
        folder = data_folder("templates") / "preview"
        files = {f"/{it.name}": it for it in folder.iterdir() if it.suffix in _MEDIA_TYPES}
        for address, file in (files | {"/": folder / "index.html"}).items():
            app.router.add_get(address, partial(_own_file, file))
        for face in FACES:
            app.router.add_get(f"/fonts/{face.file}", partial(_font, face.path))
        app.router.add_get("/fonts.css", _font_rules)
        app.router.add_get("/saves", self._saves)
        app.router.add_get("/pdf/{name}", self._pdf)
        app.router.add_get("/document/{name}", self._document)
        app.router.add_get(f"/picture/{{key}}/{{width:{_WIDTHS}}}", self._picture)
        app.router.add_post("/pages", self._pages_of_document)
        app.router.add_post("/view", self._view)
        app.router.add_post("/fight", self._fight)
        return app

    async def announce(self) -> None:
        await _tell(self._pages, "saved")

    async def _close(self, _: web.Application) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._editions.close()
        await asyncio.gather(*[page.close(code=WSCloseCode.GOING_AWAY) for page in self._pages])

    async def _saves(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(timeout=0.5)
        await page.prepare(request)
        self._pages.add(page)
        if "fights" in request.query:
            self._following_fights.add(page)
        try:
            await page.send_str("ready")
            async for _ in page:
                pass
        finally:
            self._pages.discard(page)
            self._following_fights.discard(page)
        return page

    async def _view(self, request: web.Request) -> web.Response:
        choice = _decoded(await request.read(), Choice)
        return _json(view(self._workspace.snapshot, choice))

    async def _fight(self, request: web.Request) -> web.Response:
        order = _decoded(await request.read(), Order)
        before = self._fights.revision
        answer = self._fights.obey(self._workspace.snapshot, order)
        if answer is None:
            raise web.HTTPNotFound(text=_NO_SUCH_MONSTER)
        response = _json(answer)
        if self._fights.revision != before:
            await _tell(self._following_fights, "fought")
        return response

    async def _pdf(self, request: web.Request) -> web.Response:
        choice = _choice_in_address(request)
        monster = after_losses(
            self._monster(request.match_info["name"].removesuffix(".pdf")), choice
        )
        output = Output(monster.name, "pdf", "handout", (monster,))
        typesetter = Typesetter(options_for(self._workspace.snapshot, choice))
        try:
            content = await asyncio.wrap_future(
                self._thread.submit(render_output, output, typesetter)
            )
        except LayoutError as problem:
            raise web.HTTPConflict(text=f"There is no PDF, because {problem}.") from None
        except PangoMissingError as problem:
            raise web.HTTPServiceUnavailable(text=str(problem)) from None
        except ThemeError:
            text = "A template of the theme fails. The preview shows where."
            raise web.HTTPConflict(text=text) from None
        return web.Response(body=content, content_type="application/pdf")

    async def _pages_of_document(self, request: web.Request) -> web.Response:
        latest = await self._latest(request, _decoded(await request.read(), Choice))
        found = (*latest.messages, *map(message, self._workspace.snapshot.diagnostics))
        shown = latest.shown
        answer = {"pages": shown.pages, "headings": shown.headings}
        return _json(
            answer | {"edited": latest.edited, "stale": latest.stale} | tally(dict.fromkeys(found))
        )

    async def _document(self, request: web.Request) -> web.Response:
        latest = await self._latest(request, _choice_in_address(request))
        if not latest.shown.pdf:
            raise web.HTTPConflict(text="There is no PDF. The preview shows why.")
        return web.Response(body=latest.shown.pdf, content_type="application/pdf")

    async def _picture(self, request: web.Request) -> web.Response:
        asked = request.match_info
        if not (picture := await self._editions.picture(asked["key"], int(asked["width"]))):
            raise web.HTTPNotFound(text="No document has this page now.")
        return web.Response(body=picture, content_type="image/jpeg", headers=_KEPT)

    async def _latest(self, request: web.Request, choice: Choice) -> Latest:
        # A browser that has moved on to another choice has hung up.
        latest = await self._editions.latest(choice, lambda: request.transport is not None)
        if not latest:
            raise web.HTTPNotFound(text=_NO_SUCH_DOCUMENT)
        return latest

    def _monster(self, name: str) -> Monster:
        if shown := self._workspace.snapshot.monsters.get(name):
            return shown.monster
        raise web.HTTPNotFound(text=_NO_SUCH_MONSTER)


async def _tell(pages: set[web.WebSocketResponse], news: str) -> None:
    await asyncio.gather(*[page.send_str(news) for page in pages], return_exceptions=True)


def _choice_in_address(request: web.Request) -> Choice:
    return _decoded(request.query.get("choice", "{}").encode(errors="replace"), Choice)


def _decoded(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
        raise web.HTTPBadRequest(text=f"This request cannot be read: {problem}") from None


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")


async def _own_file(file: Path, _: web.Request) -> web.Response:
    media_type = _MEDIA_TYPES[file.suffix]
    return web.Response(body=file.read_bytes(), content_type=media_type, charset="utf-8")


async def _font(file: Path, _: web.Request) -> web.Response:
    return web.Response(body=file.read_bytes(), content_type="font/ttf", headers=_KEPT)


async def _font_rules(_: web.Request) -> web.Response:
    rules = "".join(face.rule(f"/fonts/{face.file}") for face in FACES)
    return web.Response(text=rules, content_type="text/css")
