"""Keeps other sites' pages away from a daemon that has no login."""

import re
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # the browser's disk cache would keep a trace of where the rider has been
}


def refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # A hostile name that resolves to 127.0.0.1 would count as the same origin.
    if not _LOOPBACK.fullmatch(host):
        return "This service answers only at 127.0.0.1 or localhost."
    is_foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
    follows_a_link = headers.get("sec-fetch-dest") == "document" and scope["path"] in ("/", "/docs")
    if is_foreign or (headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not follows_a_link):
        return "This service does not answer another site's page."
    return None


class Guard:
    def __init__(self, app: ASGIApp, refusal: Callable[[Scope], str | None]) -> None:
        self._app, self._refusal = app, refusal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = self._refusal(scope)
        answer = self._app if reason is None else JSONResponse({"detail": reason}, 403)
        return await answer(scope, receive, send_with_headers)
