"""Who is calling, and what their role allows."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal, ParamSpec, TypeVar, get_args

from inkmatch.errors import ForbiddenError
from inkmatch.messages import Message

P = ParamSpec("P")
R = TypeVar("R")

Role = Literal["partner", "viewer", "examiner", "administrator"]
ROLES: tuple[Role, ...] = get_args(Role)
Right = Literal["search", "view", "examine", "administer"]
_RIGHTS: dict[Role, tuple[Right, ...]] = {
    "partner": ("search",),
    "viewer": ("view",),
    "examiner": ("view", "search", "examine"),
    "administrator": ("view", "search", "examine", "administer"),
}
Scope = tuple[str, ...] | None
"""The collections that someone may know of; None is the whole gallery."""


def stored_scope(scope: Iterable[str] | None) -> str | None:
    return None if scope is None else json.dumps(sorted(set(scope)))


def scope_from(stored: str | None) -> Scope:
    return None if stored is None else tuple(json.loads(stored))


def covers(scope: Scope, other: Scope) -> bool:
    return scope is None or (other is not None and set(other) <= set(scope))


def includes(role: Role, other: Role) -> bool:
    """Whether a role may do all that another may."""
    return set(_RIGHTS[other]) <= set(_RIGHTS[role])


@dataclass(frozen=True)
class Caller:
    """An account or, without one, a user of this machine, who can read the gallery's files and so may do anything."""

    name: str
    role: Role = "administrator"
    collections: Scope = None
    account: int | None = None
    ref: str | None = None
    """Of the account or, for a token, of its owner. A later account of the same name has another."""
    must_change_password: bool = False

    @property
    def person(self) -> str:
        """Whose an opinion or a job is."""
        return self.ref or f"user {self.name}"

    def may(self, right: Right) -> bool:
        return right in _RIGHTS[self.role]

    def sees(self, collection: str) -> bool:
        return self.collections is None or collection in self.collections

    def require(self, right: Right, whole_gallery: bool = False) -> None:
        if self.must_change_password:
            raise ForbiddenError(Message("account-change-password-first"))
        if not self.may(right):
            raise ForbiddenError(Message("account-needs-role", right=right))
        if whole_gallery and self.collections is not None:
            raise ForbiddenError(Message("account-needs-whole-gallery"))


def needs(right: Right, whole_gallery: bool = False) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Guards a method of anything that has a `caller`."""

    def guard(method: Callable[P, R]) -> Callable[P, R]:
        @wraps(method)
        def guarded(*arguments: P.args, **options: P.kwargs) -> R:
            owner: Any = arguments[0]
            owner.caller.require(right, whole_gallery)
            return method(*arguments, **options)

        return guarded

    return guard
