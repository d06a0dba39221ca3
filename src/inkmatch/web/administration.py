"""Routes for signing in, accounts, the audit log and erasing cases."""

import hmac
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from inkmatch.gallery.accounts import SESSION_HOURS, Role
from inkmatch.gallery.gallery import Gallery
from inkmatch.text import tidy
from inkmatch.web.access import Administrator, Limit, Offset, Viewer
from inkmatch.web.guard import COOKIE, csrf_token

router = APIRouter(tags=["administration"])


class Credentials(BaseModel):
    name: str = Field(max_length=100)
    password: str = Field(max_length=1000)


class Setup(Credentials):
    secret: str


class NewAccount(Credentials):
    role: Role


class SignOut(BaseModel):
    name: str
    new_password: str | None = None


@router.post("/session", status_code=204)
def sign_in(body: Credentials, request: Request, response: Response) -> None:
    """Start a browser's session. Programs send a token instead."""
    state, name = request.app.state, tidy(body.name)
    gallery: Gallery = state.gallery.as_user(f"sign-in from {request.client.host if request.client else 'unknown'}")
    state.guesses.count(name)
    with state.turnstile.turn():
        session = gallery.accounts.sign_in(name, body.password)
    if not session:
        raise HTTPException(401, "the name or the password is wrong")
    state.guesses.forget(name)
    response.set_cookie(COOKIE, session, SESSION_HOURS * 3600, httponly=True, samesite="strict", secure=state.secure)


@router.post("/setup", status_code=204)
def set_up(body: Setup, request: Request, response: Response) -> None:
    """Create the administrator, with the secret that the server printed."""
    state = request.app.state
    if (
        not hmac.compare_digest(body.secret.encode(errors="replace"), state.setup_secret.encode())
        or not state.setup_secret
    ):
        raise HTTPException(403, "this link is not valid; use the one that the server printed when it last started")
    state.gallery.accounts.add(body.name, "administrator", body.password, first=True)
    state.setup_secret = ""
    sign_in(body, request, response)


@router.get("/session")
def session(_: Viewer, request: Request) -> dict[str, str]:
    return {**vars(request.state.account), "csrf": csrf_token(request.cookies.get(COOKIE, ""))}


@router.delete("/session", status_code=204)
def sign_out(gallery: Viewer, request: Request, response: Response) -> None:
    gallery.accounts.sign_out(request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE)


@router.get("/accounts")
def accounts(gallery: Administrator) -> list[dict[str, Any]]:
    return gallery.accounts.listing()


@router.post("/accounts", status_code=201)
def add_account(body: NewAccount, gallery: Administrator) -> None:
    gallery.accounts.add(body.name, body.role, body.password)


@router.post("/accounts/sign-out", status_code=204)
def end_sessions(body: SignOut, gallery: Administrator) -> None:
    """End all sessions of an account, and perhaps set its password."""
    gallery.accounts.revoke_sessions(body.name, body.new_password)


@router.delete("/accounts", status_code=204)
def remove_account(name: str, gallery: Administrator, request: Request) -> None:
    """Remove a person, or revoke a token."""
    if tidy(name) == request.state.account.name:
        raise HTTPException(409, "you cannot remove your own account")
    gallery.accounts.remove(name)


@router.get("/audit")
def audit(
    gallery: Administrator,
    actor: str = "",
    action: str = "",
    subject: str = "",
    case: str = "",
    since: Annotated[str, Query(max_length=30)] = "",
    until: Annotated[str, Query(max_length=30)] = "",
    before: Offset = 0,
    limit: Limit = 100,
) -> dict[str, Any]:
    """The log, newest first, from just before the entry `before`; and the chain's head."""
    events = gallery.audit(
        newest_first=True,
        beyond=before,
        actor=actor,
        action=action,
        subject=subject,
        case=case,
        since=since,
        until=until,
    )
    head = gallery.audit_head()
    return {
        "head": {"number": head[0], "hash": head[1]},
        "entries": [each.to_dict() for each in islice(events, limit)],
    }


@router.delete("/cases", status_code=204)
def erase_case(case: str, gallery: Administrator) -> None:
    gallery.erase(case=case)
