"""Keeps other sites out of the preview, and scripts out of its page."""

from aiohttp import web
from aiohttp.typedefs import Handler

_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; frame-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
# Users' text and themes go only into the frame, which runs nothing and can reach no other site.
_FRAME_POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'; sandbox allow-same-origin"
)
# A stricter one would stop a browser's own PDF viewer.
_PDF_POLICY = "frame-ancestors 'none'"


@web.middleware
async def only_this_machine(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses other sites: by Host one that points at this machine, by Origin one that calls."""
    _, port = request.get_extra_info("sockname", ("", 0))
    ending = "" if port == 80 else f":{port}"
    host = request.headers.get("Host", "").lower()
    origin = request.headers.get("Origin")
    fetched_by = request.headers.get("Sec-Fetch-Site", "none")
    if (
        host not in (f"127.0.0.1{ending}", f"localhost{ending}")
        or (origin != f"http://{host}" and (origin is not None or request.method == "POST"))
        or (fetched_by not in ("none", "same-origin") and request.path != "/")
    ):
        raise web.HTTPForbidden(text=f"Open the preview at http://127.0.0.1{ending}/")
    return await handler(request)


async def add_policies(request: web.Request, response: web.StreamResponse) -> None:
    policy = _FRAME_POLICY if request.path == "/frame.html" else _PAGE_POLICY
    is_pdf = response.content_type == "application/pdf"
    response.headers["Content-Security-Policy"] = _PDF_POLICY if is_pdf else policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
