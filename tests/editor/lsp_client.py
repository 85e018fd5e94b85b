"""pygls's client talking to the real `statblock lsp`, one step at a time."""

import asyncio
import re
import sys
from collections import defaultdict

from lsprotocol import types
from pygls.lsp.client import LanguageClient

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Editor:
    def __init__(self, encoding="utf-16"):
        self.encoding = encoding
        self.texts = {}
        self._loop = asyncio.new_event_loop()
        self._published = defaultdict(asyncio.Queue)
        self._client = LanguageClient("tests", "1")
        self._version = 0

        @self._client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _(params):
            self._published[params.uri].put_nowait(params)

        self._wait(
            lambda: self._client.start_io(sys.executable, "-m", "statblock", "lsp", "--stdio")
        )
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown])
            ),
        )
        self.ask("initialize", types.InitializeParams(capabilities))
        self._notify("initialized", types.InitializedParams())

    def _wait(self, start):
        async def step():
            return await asyncio.wait_for(start(), 60)

        return self._loop.run_until_complete(step())

    def _notify(self, method, params):
        async def send():
            self._client.protocol.notify(method, params)

        self._wait(send)

    def ask(self, method, params):
        return self._wait(lambda: self._client.protocol.send_request_async(method, params))

    def write(self, uri, text):
        """Opens or changes a file, and gives the diagnostics for that text."""
        self._version += 1
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(version=self._version, uri=uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self._notify(
                "textDocument/didChange", types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "statblock", self._version, text)
            self._notify("textDocument/didOpen", types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        while (found := self._wait(self._published[uri].get)).version != self._version:
            pass
        return list(found.diagnostics)

    def next_diagnostics(self, uri):
        return list(self._wait(self._published[uri].get).diagnostics)

    def close(self, uri):
        del self.texts[uri]
        self._notify(
            "textDocument/didClose",
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)),
        )

    def stop(self):
        self.ask("shutdown", None)
        self._notify("exit", None)
        self._wait(self._client.stop)
        self._loop.close()


def position(before, encoding="utf-16"):
    lines = re.split("\r\n|\n", before)
    codec, width = CODECS[encoding]
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)


def offsets(text, span, encoding="utf-16"):
    every = [position(text[:end], encoding) for end in range(len(text) + 1)]
    return every.index(span.start), every.index(span.end)


def edited(text, edit, encoding="utf-16"):
    start, end = offsets(text, edit.range, encoding)
    return text[:start] + edit.new_text + text[end:]


def at_cursor(editor, uri, method, source):
    editor.write(uri, source.replace("‸", ""))
    cursor = position(source.partition("‸")[0], editor.encoding)
    kind = {
        "hover": types.HoverParams,
        "completion": types.CompletionParams,
        "definition": types.DefinitionParams,
    }[method]
    return editor.ask(
        f"textDocument/{method}",
        kind(text_document=types.TextDocumentIdentifier(uri), position=cursor),
    )


def fixes(editor, uri, found):
    params = types.CodeActionParams(
        types.TextDocumentIdentifier(uri), found.range, types.CodeActionContext([found])
    )
    return [action.edit.changes[uri][0] for action in editor.ask("textDocument/codeAction", params)]
