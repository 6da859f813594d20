"""Who may talk to the workbench: its own page, on this machine, with the token."""

from __future__ import annotations

from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 2_000_000
TOO_LARGE = f"The request is over the limit of {MAX_REQUEST_BYTES:,} bytes."

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token is in the query of the first address, and leads the path of every later one.

    It is never a cookie, which a browser would also send to every other port of this machine.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host = ",".join(headers.getlist("host")).lower()
        if host not in self._hosts or set(headers.getlist("origin")) - {f"http://{host}"}:
            return PlainTextResponse("Refused: only the workbench's own page may ask this.", 403)
        in_path = scope["path"].removeprefix("/").partition("/")[0]
        offered = in_path, QueryParams(scope["query_string"]).get("token", "")
        if not any(compare_digest(one.encode(errors="replace"), self._token) for one in offered):
            return PlainTextResponse("Refused: open the whole address that `serve` printed.", 403)
        if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return PlainTextResponse(TOO_LARGE, 413)
        return None
