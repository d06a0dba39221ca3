"""Passwords, sessions and tokens. Only their hashes are stored."""

import hashlib
import secrets
from functools import cache
from typing import Any, Literal

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import UsageError
from inkmatch.gallery.access import Caller, includes, scope_from
from inkmatch.messages import Message
from inkmatch.store import database
from inkmatch.store.schema import accounts, credentials

Kind = Literal["session", "token"]
SHORTEST_PASSWORD, LONGEST_PASSWORD = 12, 1000


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@cache
def _hasher() -> tuple[Any, str]:
    """Argon2, and a hash to check unknown names against, so that they take as long as known ones."""
    from argon2 import PasswordHasher

    return PasswordHasher(), PasswordHasher().hash(secrets.token_hex())


def hashed(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise UsageError(Message("account-password-length", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD))
    return str(_hasher()[0].hash(password.encode(errors="replace")))


def is_right(password: str, stored: str | None) -> bool:
    from argon2.exceptions import VerificationError

    hasher, decoy = _hasher()
    try:
        return bool(hasher.verify(stored or decoy, password.encode(errors="replace")))
    except VerificationError:
        return False


def issue(connection: Connection, account: int, kind: Kind, expires: str | None = None) -> str:
    secret = f"ink_{secrets.token_urlsafe(32)}"
    database.insert(connection, credentials, account_id=account, kind=kind, digest=digest(secret), expires=expires)
    return secret


def caller_of(row: Any, owner: Any = None) -> Caller | None:
    """A token may do no more than its owner may now."""
    role, scope = row.role, scope_from(row.scope)
    if owner:
        if not (includes(owner.role, role) or includes(role, owner.role)):
            return None
        role = role if includes(owner.role, role) else owner.role
        if (theirs := scope_from(owner.scope)) is not None:
            scope = tuple(each for each in theirs if scope is None or each in scope)
    return Caller(
        name=row.name,
        role=role,
        collections=scope,
        account=row.id,
        ref=(owner or row).ref,
        must_change_password=row.temporary_password,
    )


def holder(connection: Connection, secret: str, kind: Kind) -> Caller | None:
    valid = credentials.c.expires.is_(None) | (credentials.c.expires > database.now())
    query = (
        sql.select(accounts).join(credentials).where(credentials.c.digest == digest(secret), credentials.c.kind == kind)
    )
    if not (row := connection.execute(query.where(valid)).first()):
        return None
    owner = connection.execute(sql.select(accounts).filter_by(id=row.owner_id)).first() if row.owner_id else None
    return None if row.owner_id and not owner else caller_of(row, owner)
