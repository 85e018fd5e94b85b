"""Lists a file's declarations, each with its parts, states, entries, phases or chapters."""

from lsprotocol import types
from lsprotocol.types import SymbolKind as Kind

from statblock.diagnostics import Span
from statblock.editor.lsp.positions import Positions
from statblock.model.fields import PLACED
from statblock.syntax.tree import Declaration, File, Member

_KINDS = {
    "monster": Kind.Class,
    "template": Kind.Interface,
    "table": Kind.Array,
    "book": Kind.Package,
    "encounter": Kind.Object,
    "use": Kind.Module,
    "part": Kind.Struct,
    "state": Kind.Boolean,
    "phase": Kind.Event,
    "section": Kind.Namespace,
    "chapter": Kind.Namespace,
    "lore": Kind.String,
    "secrets": Kind.String,
    "picture": Kind.File,
}
_UNLISTED = ("text", *PLACED)


def outline(tree: File, positions: Positions) -> list[types.DocumentSymbol]:
    def symbol(item: Declaration | Member) -> types.DocumentSymbol:
        item = item.body if isinstance(item, Member) and item.body else item
        header = item.header.span
        found = types.DocumentSymbol(
            # Editors refuse a symbol without a name.
            name=item.name or item.keyword,
            detail=item.keyword,
            kind=_KINDS.get(item.keyword, Kind.Method),
            range=positions.range(Span(tree.source, header.start, max(_end(item), header.end))),
            selection_range=positions.range(header),
        )
        if isinstance(item, Declaration):
            listed = (each for each in item.members if each.keyword not in _UNLISTED)
            found.children = list(map(symbol, listed))
        return found

    return list(map(symbol, tree.declarations))


def _end(item: Declaration | Member) -> int:
    if isinstance(item, Declaration):
        return item.span.end
    spans = [each.span for each in item.fields] + [each.span for each in item.prose]
    return max((span.end for span in spans), default=0)
