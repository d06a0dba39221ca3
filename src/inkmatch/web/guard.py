"""What every request passes before its body is read: host, sign-in, CSRF and size."""

import hashlib
import hmac
from collections.abc import Sequence
from contextlib import nullcontext

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inkmatch import messages
from inkmatch.errors import ForbiddenError
from inkmatch.gallery.access import Caller
from inkmatch.gallery.gallery import Gallery
from inkmatch.web.limits import Readers
from inkmatch.web.wording import Reader, reader, refusal

API = "/api/v1"
COOKIE = "inkmatch_session"
OPEN = (("POST", f"{API}/session"), ("POST", f"{API}/setup"))
MAX_JSON_BYTES, MAX_SEARCH_BYTES, MAX_JOB_BYTES = 500_000, 250_000_000, 2_000_000_000
_UPLOADS = {
    **dict.fromkeys(("search", "detect", "subjects", "subject/photos", "import/columns"), MAX_SEARCH_BYTES),
    **dict.fromkeys(("jobs/enrol", "jobs/batch", "import/plan", "import/refused"), MAX_JOB_BYTES),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    # Nothing may stay in a browser's cache, where erasure cannot reach it.
    "Cache-Control": "no-store",
}


def csrf_token(session: str) -> str:
    return hmac.new(session.encode(), b"csrf", hashlib.sha256).hexdigest()


class Guard:
    def __init__(self, app: ASGIApp, gallery: Gallery, hosts: Sequence[str], secure: bool, readers: Readers) -> None:
        self._app, self._accounts, self._readers = app, gallery.accounts, readers
        self._hosts = {"localhost", "127.0.0.1", "[::1]", *(host.lower() for host in hosts)}
        self._headers = HEADERS | ({"Strict-Transport-Security": "max-age=31536000"} if secure else {})

    async def _account(self, request: Request) -> Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        session = request.cookies.get(COOKIE, "")
        if scheme.lower() == "bearer":
            account = await run_in_threadpool(self._accounts.holder, token.strip(), "token")
        else:
            account = await run_in_threadpool(self._accounts.holder, session, "session")
            sent = request.headers.get("x-csrf-token", "").encode()
            if (
                account
                and request.method not in ("GET", "HEAD")
                and not hmac.compare_digest(sent, csrf_token(session).encode())
            ):
                raise HTTPException(403, messages.Message("web-csrf"))
        if not account:
            raise HTTPException(401, messages.Message("web-sign-in"), {"WWW-Authenticate": "Bearer"})
        return account

    async def _admit(self, request: Request) -> int:
        """Give the most bytes that the request's body may have."""
        host, path = request.headers.get("host", "").lower(), request.scope["path"]
        if (host if host.endswith("]") else host.rsplit(":", 1)[0]) not in self._hosts:
            raise HTTPException(400, messages.Message("web-host"))
        if request.method not in ("GET", "HEAD") and request.headers.get("sec-fetch-site", "none") not in (
            "same-origin",
            "none",
        ):
            raise HTTPException(403, messages.Message("web-other-site"))
        limit = MAX_JSON_BYTES
        if path != "/" and not path.startswith("/static/") and (request.method, path) not in OPEN:
            request.state.caller = caller = await self._account(request)
            if request.method == "POST" and (upload := _UPLOADS.get(path.removeprefix(f"{API}/"))):
                caller.require("search" if path == f"{API}/search" else "examine")
                limit = upload
        if int(request.headers.get("content-length") or 0) > limit:
            raise _too_large(limit)
        return limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        with self._readers.reading() if scope["method"] == "GET" else nullcontext():
            return await self._answer(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > limit:
                raise _too_large(limit)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        request = Request(scope)
        reader.set(Reader.of(request.headers))
        try:
            limit = await self._admit(request)
        except ForbiddenError as error:
            return await refusal(error.message, 403)(scope, receive, with_headers)
        except HTTPException as error:
            return await refusal(error.detail, error.status_code, error.headers)(scope, receive, with_headers)
        return await self._app(scope, counted, with_headers)


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, messages.Message("web-too-large", megabytes=limit / 1e6))
