"""Who may use the workbench and the HTTP API: people and tokens, their roles and their collections."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import ForbiddenError, NotFoundError, UsageError
from inkmatch.gallery import credentials
from inkmatch.gallery.access import ROLES, Caller, Role, Scope, covers, includes, needs, scope_from, stored_scope
from inkmatch.gallery.context import Part
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.messages import Message
from inkmatch.store import catalogue, database, schema
from inkmatch.store.schema import accounts, jobs

SESSION_HOURS = 12
_SESSIONS = schema.credentials.delete().filter_by(kind="session")
_ADMINISTRATORS = sql.select(accounts.c.id).where(
    accounts.c.role == "administrator", accounts.c.password_hash.is_not(None), accounts.c.scope.is_(None)
)
_administrator = needs("administer", whole_gallery=True)


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    role: Role
    collections: Scope
    created: str
    token: bool
    owner: str | None
    """Of a token: the account with which it ends, or else who made it on the gallery's own machine."""
    must_change_password: bool


def _limits(connection: Connection, role: str, collections: Sequence[str] | None) -> dict[str, Any]:
    if role not in ROLES:
        raise UsageError(Message("account-bad-role", roles=", ".join(ROLES)))
    names = [limited("collection", each, MAX_NAME) for each in collections or ()]
    if not all(names) or (role == "partner" and not names):
        raise UsageError(Message("account-needs-collections"))
    return {
        "role": role,
        "scope": stored_scope([catalogue.collection_named(connection, each) for each in names] or None),
    }


def _named(connection: Connection, name: str) -> sql.Row[Any]:
    if not (row := connection.execute(sql.select(accounts).filter_by(name=limited("name", name))).first()):
        raise NotFoundError(Message("account-absent", name=name))
    return row


class Accounts(Part):
    """No `collections`, or an empty list, is the whole gallery."""

    def _log(self, connection: Connection, row: Any, change: str, **details: Any) -> None:
        self._context.log(connection, "account", account=row.name, account_id=row.id, what=change, **details)

    def _add(self, connection: Connection, name: str, **columns: Any) -> int:
        if not (name := limited("name", name, 100)) or not name.isprintable():
            raise UsageError(Message("account-needs-name"))
        if connection.scalar(sql.select(accounts.c.id).filter_by(name=name)):
            raise UsageError(Message("account-exists", name=name))
        made = {"ref": catalogue.new_ref(), "created": database.now(), "made_by": self.caller.name}
        number = database.insert(connection, accounts, name=name, **made, **columns)
        limits = {"role": columns["role"], "collections": scope_from(columns["scope"])}
        self._log(connection, _named(connection, name), "added", owner_id=columns.get("owner_id"), **limits)
        return number

    @_administrator
    def add(
        self,
        name: str,
        role: str,
        password: str,
        first: bool = False,
        *,
        collections: Sequence[str] | None = None,
        temporary: bool = False,
    ) -> None:
        """With `first`, it is refused if an administrator can sign in already.

        A `temporary` password, and any that an account sets for another, must be replaced at the first sign-in.
        """
        hashed, temporary = credentials.hashed(password), temporary or self.caller.account is not None
        with self._context.store.db.writing() as connection:
            if first and self.has_administrator():
                raise UsageError(Message("account-set-up-already"))
            self._add(
                connection,
                name,
                password_hash=hashed,
                temporary_password=temporary,
                **_limits(connection, role, collections),
            )

    @_administrator
    def token(
        self, role: str, name: str | None = None, *, collections: Sequence[str] | None = None, owner: str | None = None
    ) -> str:
        """A new API token. It ends with its `owner`, who is the calling account unless another is named."""
        with self._context.store.db.writing() as connection:
            person = _named(connection, owner) if owner else None
            if not person and self.caller.ref:
                person = connection.execute(sql.select(accounts).filter_by(ref=self.caller.ref)).one()
            if owner and person and person.password_hash is None:
                raise UsageError(Message("account-owner-is-token", name=person.name))
            theirs = scope_from(person.scope) if person else None
            limits = _limits(connection, role, collections or theirs)
            if person and not (includes(person.role, limits["role"]) and covers(theirs, scope_from(limits["scope"]))):
                raise UsageError(Message("account-token-exceeds-owner", name=person.name))
            number = self._add(
                connection, name or f"token-{secrets.token_hex(3)}", owner_id=person and person.id, **limits
            )
            return credentials.issue(connection, number, "token")

    def has_administrator(self) -> bool:
        return bool(self._context.store.db.value(_ADMINISTRATORS))

    @_administrator
    def listing(self) -> list[Account]:
        rows = self._context.store.db.rows(sql.select(accounts).order_by(accounts.c.name))
        names = {row.id: row.name for row in rows}
        return [
            Account(
                id=row.id,
                name=row.name,
                role=row.role,
                collections=scope_from(row.scope),
                created=row.created,
                token=row.password_hash is None,
                owner=None if row.password_hash else names.get(row.owner_id, row.made_by or None),
                must_change_password=row.temporary_password,
            )
            for row in rows
        ]

    def _another(self, connection: Connection, name: str) -> sql.Row[Any]:
        """No one removes or lowers their own account, so an administrator always remains."""
        if (row := _named(connection, name)).id == self.caller.account or row.ref == self.caller.ref:
            raise UsageError(Message("account-not-your-own"))
        return row

    @_administrator
    def change(self, name: str, *, role: str | None = None, collections: Sequence[str] | None = None) -> None:
        """What is left out stays. It holds at once, for sessions and tokens too."""
        with self._context.store.db.writing() as connection:
            row = self._another(connection, name)
            limits = _limits(
                connection, role or row.role, scope_from(row.scope) if collections is None else collections
            )
            connection.execute(accounts.update().filter_by(id=row.id).values(limits))
            self._log(connection, row, "changed", role=limits["role"], collections=scope_from(limits["scope"]))

    @_administrator
    def remove(self, name: str) -> None:
        """The account, its sessions, its tokens and its jobs stop at once."""
        with self._context.store.db.writing() as connection:
            row = self._another(connection, name)
            for each in (row, *connection.execute(sql.select(accounts).filter_by(owner_id=row.id)).all()):
                connection.execute(accounts.delete().filter_by(id=each.id))
                self._log(connection, each, "removed")
            connection.execute(jobs.update().filter_by(person=row.ref).values(cancel=True))

    @_administrator
    def revoke_sessions(self, name: str, new_password: str | None = None, *, temporary: bool = False) -> None:
        hashed = None if new_password is None else credentials.hashed(new_password)
        with self._context.store.db.writing() as connection:
            row = _named(connection, name)
            connection.execute(_SESSIONS.filter_by(account_id=row.id))
            if hashed and row.password_hash is None:
                raise UsageError(Message("account-owner-is-token", name=row.name))
            if hashed:
                temporary = temporary or self.caller.account not in (None, row.id)
                connection.execute(
                    accounts.update().filter_by(id=row.id).values(password_hash=hashed, temporary_password=temporary)
                )
            self._log(connection, row, "password set" if hashed else "signed out")

    def change_password(self, old: str, new: str, session: str = "") -> None:
        """The caller's own. Their other sessions end."""
        stored = self._context.store.db.value(sql.select(accounts.c.password_hash).filter_by(id=self.caller.account))
        if not credentials.is_right(old, stored):
            raise ForbiddenError(Message("account-wrong-password"))
        if new == old:
            raise UsageError(Message("account-same-password"))
        changed = {"password_hash": credentials.hashed(new), "temporary_password": False}
        with self._context.store.db.writing() as connection:
            row = _named(connection, self.caller.name)
            connection.execute(accounts.update().filter_by(id=row.id).values(changed))
            others = schema.credentials.c.digest != credentials.digest(session)
            connection.execute(_SESSIONS.filter_by(account_id=row.id).where(others))
            self._log(connection, row, "password changed")

    def sign_in(self, name: str, password: str) -> str | None:
        """A session's secret, if the password is right."""
        db = self._context.store.db
        row = next(iter(db.rows(sql.select(accounts).filter_by(name=limited("name", name)))), None)
        if not credentials.is_right(password, row and row.password_hash) or not row:
            # An unknown name is not logged: it is often a password typed into the wrong field.
            self._context.note("sign-in refused", account=row and row.name, account_id=row and row.id)
            return None
        expires = (datetime.now(UTC) + timedelta(hours=SESSION_HOURS)).isoformat()
        signed_in = replace(self._context, caller=Caller(row.name, account=row.id))
        with db.writing() as connection:
            connection.execute(schema.credentials.delete().where(schema.credentials.c.expires < database.now()))
            signed_in.log(connection, "sign-in", account=row.name, account_id=row.id, through=self.caller.name)
            return credentials.issue(connection, row.id, "session", expires)

    def sign_out(self, secret: str) -> None:
        with self._context.store.db.writing() as connection:
            if connection.execute(_SESSIONS.filter_by(digest=credentials.digest(secret))).rowcount:
                self._context.log(connection, "sign-out", account=self.caller.name, account_id=self.caller.account)

    def holder(self, secret: str, kind: credentials.Kind) -> Caller | None:
        with self._context.store.db.reading() as connection:
            return credentials.holder(connection, secret, kind)
