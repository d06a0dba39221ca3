"""Puts the application together."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import inkmatch
from inkmatch.errors import ForbiddenError, InkmatchError, InputError, NotFoundError, UsageError
from inkmatch.gallery.gallery import Gallery
from inkmatch.messages import Message
from inkmatch.web import (
    access,
    account_routes,
    catalogue,
    import_routes,
    job_routes,
    lead_routes,
    picture_routes,
    search_routes,
    subject_routes,
    tattoo_routes,
)
from inkmatch.web.guard import API, Guard
from inkmatch.web.jobs import Runner
from inkmatch.web.limits import Guesses, Readers, Turnstile
from inkmatch.web.wording import refusal

STATIC = Path(__file__).with_name("static")
_ROUTES = (
    account_routes,
    search_routes,
    subject_routes,
    tattoo_routes,
    picture_routes,
    lead_routes,
    import_routes,
    job_routes,
)
_STATUS = {ForbiddenError: 403, NotFoundError: 404, UsageError: 422, InputError: 422}


async def _refused(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        # After "query" or "body" comes the field, and then places within it.
        field = next((part for part in fault["loc"][1:] if isinstance(part, str)), fault["loc"][0])
        return refusal(Message("web-invalid", field=field[:100], fault=fault["type"]), 422)
    if isinstance(error, HTTPException):
        # Those that the framework raises, as for an unknown path or a broken form, have no message of ours.
        own = isinstance(error.detail, Message)
        message = error.detail if own else Message("web-not-understood", status=error.status_code)
        return refusal(message, error.status_code, error.headers)
    assert isinstance(error, InkmatchError)
    # What remains is a stale form, or a state of the gallery or its models, which the message says how to mend.
    return refusal(error.message, next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 409))


def create(gallery: Gallery, hosts: Sequence[str] = (), secure: bool = False) -> FastAPI:
    """`hosts` are the names that requests may use besides loopback's; `secure` says that TLS is in use."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with gallery.temporary_files():
            yield
            app.state.jobs.close()

    # FastAPI's own documentation pages load from a CDN, so they are off.
    app = FastAPI(title="inkmatch", version=inkmatch.__version__, openapi_url=None, lifespan=lifespan)
    app.state.gallery, app.state.secure, app.state.setup_secret = gallery, secure, secrets.token_urlsafe(24)
    readers = Readers()
    app.state.jobs, app.state.turnstile, app.state.guesses = Runner(readers), Turnstile(), Guesses()
    for module in _ROUTES:
        app.include_router(module.router, prefix=API)
    for kind in (InkmatchError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refused)

    @app.get(f"{API}/openapi.json", include_in_schema=False)
    def description(_: access.Anyone) -> dict[str, Any]:
        return app.openapi()

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    app.include_router(catalogue.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, gallery=gallery, hosts=hosts, secure=secure, readers=readers)
    return app
