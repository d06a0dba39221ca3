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

import inkmatch
from inkmatch.errors import InkmatchError, InputError, NotFoundError, UsageError
from inkmatch.gallery.gallery import Gallery
from inkmatch.web import access, administration, job_routes, record_routes, search_routes
from inkmatch.web.guard import API, Guard
from inkmatch.web.jobs import Jobs
from inkmatch.web.limits import Guesses, Turnstile

STATIC = Path(__file__).with_name("static")
_STATUS = {NotFoundError: 404, UsageError: 422, InputError: 422}


def _refused(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        return JSONResponse({"detail": faults.encode(errors="replace").decode()}, 422)
    # What remains is a state of the gallery or its models, which the message says how to mend.
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, _STATUS.get(type(error), 409))


def create(gallery: Gallery, hosts: Sequence[str] = (), secure: bool = False) -> FastAPI:
    """`hosts` are the names that requests may use besides loopback's; `secure` says that TLS is in use."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        app.state.jobs.close()

    # FastAPI's own documentation pages load from a CDN, so they are off.
    app = FastAPI(title="inkmatch", version=inkmatch.__version__, openapi_url=None, lifespan=lifespan)
    app.state.gallery, app.state.secure, app.state.setup_secret = gallery, secure, secrets.token_urlsafe(24)
    app.state.jobs, app.state.turnstile, app.state.guesses = Jobs(), Turnstile(), Guesses()
    for module in (administration, search_routes, record_routes, job_routes):
        app.include_router(module.router, prefix=API)
    for kind in (InkmatchError, RequestValidationError):
        app.add_exception_handler(kind, _refused)

    @app.get(f"{API}/openapi.json", include_in_schema=False)
    def description(_: access.Viewer) -> dict[str, Any]:
        return app.openapi()

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, gallery=gallery, hosts=hosts, secure=secure)
    return app
