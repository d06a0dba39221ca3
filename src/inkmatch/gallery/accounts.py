"""Who may use the workbench and the HTTP API: accounts, passwords, sessions and tokens."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, Literal, get_args

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError, UsageError
from inkmatch.gallery.context import Context
from inkmatch.intake.entry import limited
from inkmatch.store import database
from inkmatch.store.schema import accounts, credentials

Role = Literal["viewer", "examiner", "administrator"]
ROLES: tuple[Role, ...] = get_args(Role)
SHORTEST_PASSWORD, SESSION_HOURS = 12, 12


@dataclass(frozen=True)
class Account:
    name: str
    role: Role

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@cache
def _hasher() -> tuple[Any, str]:
    """Argon2, and a hash to check unknown names against, so that they take as long as known ones."""
    from argon2 import PasswordHasher

    return PasswordHasher(), PasswordHasher().hash(secrets.token_hex())


def _hashed(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= 1000:
        raise UsageError(f"a password needs {SHORTEST_PASSWORD} to 1,000 characters")
    return str(_hasher()[0].hash(password.encode(errors="replace")))


class Accounts:
    """Only hashes of passwords, sessions and tokens are stored."""

    def __init__(self, context: Context) -> None:
        self._context, self._db = context, context.store.db

    def _add(self, connection: Connection, name: str, role: str, password_hash: str | None) -> int:
        if role not in ROLES:
            raise UsageError(f"the role is one of {', '.join(ROLES)}")
        if not name or not name.isprintable():
            raise UsageError("an account needs a name of printable characters")
        if connection.scalar(sql.select(accounts.c.id).filter_by(name=name)):
            raise UsageError(f"there is an account called {name!r} already")
        self._context.log(connection, "account", added=name, role=role)
        return database.insert(
            connection, accounts, name=name, role=role, password_hash=password_hash, created=database.now()
        )

    def _issue(self, connection: Connection, account: int, kind: str, expires: str | None = None) -> str:
        secret = f"ink_{secrets.token_urlsafe(32)}"
        database.insert(connection, credentials, account_id=account, kind=kind, digest=_digest(secret), expires=expires)
        return secret

    def add(self, name: str, role: str, password: str, first: bool = False) -> None:
        """With `first`, it is refused if an administrator can sign in already."""
        hashed = _hashed(password)
        with self._db.writing() as connection:
            if first and self.has_administrator():
                raise UsageError("the administrator has been created already")
            self._add(connection, limited("name", name, 100), role, hashed)

    def token(self, role: str, name: str | None = None) -> str:
        """A new API token, with an account of its own, which names it in the audit log."""
        with self._db.writing() as connection:
            account = self._add(connection, limited("name", name or f"token-{secrets.token_hex(3)}", 100), role, None)
            return self._issue(connection, account, "token")

    def has_administrator(self) -> bool:
        query = sql.select(accounts.c.id).where(
            accounts.c.role == "administrator", accounts.c.password_hash.is_not(None)
        )
        return bool(self._db.value(query))

    def listing(self) -> list[dict[str, Any]]:
        query = sql.select(*accounts.c["name", "role", "created"], accounts.c.password_hash.is_(None).label("token"))
        return [row._asdict() for row in self._db.rows(query.order_by(accounts.c.name))]

    def _id(self, connection: Connection, name: str) -> int:
        if not (found := connection.scalar(sql.select(accounts.c.id).filter_by(name=limited("name", name)))):
            raise NotFoundError(f"there is no account {name!r}")
        return int(found)

    def remove(self, name: str) -> None:
        """The account, its sessions and its token stop working at once."""
        with self._db.writing() as connection:
            connection.execute(accounts.delete().filter_by(id=self._id(connection, name)))
            self._context.log(connection, "account", removed=name)

    def revoke_sessions(self, name: str, new_password: str | None = None) -> None:
        hashed = None if new_password is None else _hashed(new_password)
        with self._db.writing() as connection:
            account = self._id(connection, name)
            connection.execute(credentials.delete().filter_by(account_id=account, kind="session"))
            if hashed:
                connection.execute(accounts.update().filter_by(id=account).values(password_hash=hashed))
            self._context.log(connection, "account", signed_out=name, new_password=bool(hashed))

    def sign_in(self, name: str, password: str) -> str | None:
        """A session's secret, if the password is right."""
        from argon2.exceptions import VerificationError

        row = next(iter(self._db.rows(sql.select(accounts).filter_by(name=limited("name", name)))), None)
        hasher, decoy = _hasher()
        try:
            hasher.verify((row and row.password_hash) or decoy, password.encode(errors="replace"))
        except VerificationError:
            # An unknown name is not logged: it is often a password typed into the wrong field.
            self._context.note("sign-in refused", account=row and row.name)
            return None
        assert row
        expires = (datetime.now(UTC) + timedelta(hours=SESSION_HOURS)).isoformat()
        with self._db.writing() as connection:
            connection.execute(credentials.delete().where(credentials.c.expires < database.now()))
            self._context.log(connection, "sign-in", account=row.name)
            return self._issue(connection, row.id, "session", expires)

    def sign_out(self, secret: str) -> None:
        with self._db.writing() as connection:
            connection.execute(credentials.delete().filter_by(digest=_digest(secret), kind="session"))

    def holder(self, secret: str, kind: Literal["session", "token"]) -> Account | None:
        valid = credentials.c.expires.is_(None) | (credentials.c.expires > database.now())
        query = sql.select(*accounts.c["name", "role"]).join(credentials)
        rows = self._db.rows(query.where(credentials.c.digest == _digest(secret), credentials.c.kind == kind, valid))
        return Account(*rows[0]) if rows else None
