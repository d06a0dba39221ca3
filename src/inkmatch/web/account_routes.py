"""Routes for signing in, accounts and the audit log."""

import hmac
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from fastapi import HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from inkmatch.gallery.access import Role, Scope
from inkmatch.gallery.accounts import SESSION_HOURS, Account
from inkmatch.gallery.gallery import Gallery
from inkmatch.gallery.history import Event
from inkmatch.messages import Message
from inkmatch.text import tidy
from inkmatch.web.access import Administrator, Anyone, Limit, Offset
from inkmatch.web.guard import COOKIE, csrf_token
from inkmatch.web.wording import routes

router = routes("administration")
Time = Annotated[str, Query(max_length=40)]


class Credentials(BaseModel):
    name: str = Field(max_length=100)
    password: str = Field(max_length=1000)


class Setup(Credentials):
    secret: str


class PasswordChange(BaseModel):
    old_password: str = Field(max_length=1000)
    new_password: str


class NewAccount(Credentials):
    role: Role
    collections: list[str] = []


class AccountChange(BaseModel, extra="forbid"):
    role: Role | None = None
    collections: list[str] | None = Field(None, description="An empty list is the whole gallery.")


class NewToken(BaseModel):
    name: str
    role: Role
    collections: list[str] = []
    owner: str | None = None


class SignOut(BaseModel):
    name: str
    new_password: str | None = None


@dataclass(frozen=True)
class Session:
    id: int | None
    name: str
    role: Role
    collections: Scope
    must_change_password: bool
    csrf: str


@dataclass(frozen=True)
class Token:
    token: str


@dataclass(frozen=True)
class Head:
    number: int
    hash: str


@dataclass(frozen=True)
class Log:
    head: Head
    entries: list[Event]


@router.post("/session", status_code=204)
def sign_in(body: Credentials, request: Request, response: Response) -> None:
    """Start a browser's session. Programs send a token instead."""
    state, name = request.app.state, tidy(body.name)
    gallery: Gallery = state.gallery.as_user(request.client.host if request.client else "unknown")
    state.guesses.count(name)
    with state.turnstile.turn():
        session = gallery.accounts.sign_in(name, body.password)
    if not session:
        raise HTTPException(401, Message("web-wrong-password"))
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
        raise HTTPException(403, Message("web-setup-link"))
    state.gallery.accounts.add(body.name, "administrator", body.password, first=True)
    state.setup_secret = ""
    sign_in(body, request, response)


@router.get("/session")
def session(gallery: Anyone, request: Request) -> Session:
    caller = gallery.caller
    return Session(
        id=caller.account,
        name=caller.name,
        role=caller.role,
        collections=caller.collections,
        must_change_password=caller.must_change_password,
        csrf=csrf_token(request.cookies.get(COOKIE, "")),
    )


@router.delete("/session", status_code=204)
def sign_out(gallery: Anyone, request: Request, response: Response) -> None:
    gallery.accounts.sign_out(request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE)


@router.put("/session/password", status_code=204)
def change_password(body: PasswordChange, gallery: Anyone, request: Request) -> None:
    """The caller's own. Their other sessions end."""
    state = request.app.state
    state.guesses.count(gallery.caller.name)
    with state.turnstile.turn():
        gallery.accounts.change_password(body.old_password, body.new_password, request.cookies.get(COOKIE, ""))
    state.guesses.forget(gallery.caller.name)


@router.get("/accounts")
def accounts(gallery: Administrator) -> list[Account]:
    return gallery.accounts.listing()


@router.post("/accounts", status_code=201)
def add_account(body: NewAccount, gallery: Administrator) -> None:
    """Its password must be replaced at the first sign-in."""
    gallery.accounts.add(body.name, body.role, body.password, collections=body.collections)


@router.patch("/accounts", status_code=204)
def change_account(name: str, body: AccountChange, gallery: Administrator) -> None:
    gallery.accounts.change(name, role=body.role, collections=body.collections)


@router.post("/accounts/tokens", status_code=201)
def add_token(body: NewToken, gallery: Administrator) -> Token:
    """It is shown only this once."""
    return Token(gallery.accounts.token(body.role, body.name, collections=body.collections, owner=body.owner))


@router.post("/accounts/sign-out", status_code=204)
def end_sessions(body: SignOut, gallery: Administrator) -> None:
    """End all sessions of an account, and perhaps set its password."""
    gallery.accounts.revoke_sessions(body.name, body.new_password)


@router.delete("/accounts", status_code=204)
def remove_account(name: str, gallery: Administrator) -> None:
    """Remove a person, or revoke a token."""
    if tidy(name) == gallery.caller.name:
        raise HTTPException(409, Message("account-not-your-own"))
    gallery.accounts.remove(name)


@router.get("/audit")
def audit(
    gallery: Administrator,
    actor: str = "",
    action: str = "",
    subject: str = "",
    case: str = "",
    since: Time = "",
    until: Time = "",
    before: Offset = 0,
    limit: Limit = 100,
) -> Log:
    """The log, newest first, from just before the entry `before`; and the chain's head."""
    wanted = {"actor": actor, "action": action, "subject": subject, "case": case, "since": since, "until": until}
    events = gallery.audit(newest_first=True, beyond=before, **wanted)
    return Log(Head(*gallery.audit_head()), list(islice(events, limit)))
