"""Answers and refusals in the caller's language, with the remedy that fits a page or a program."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from inkmatch.messages import LANGUAGES, Interface, Language, Message


@dataclass(frozen=True)
class Reader:
    language: Language
    interface: Interface

    @classmethod
    def of(cls, headers: Mapping[str, str]) -> "Reader":
        """The first of the accepted languages that the catalogue has. Programs send a token, and pages do not."""
        accepted = (each.strip().lower()[:2] for each in headers.get("accept-language", "").split(","))
        language = next((known for each in accepted for known in LANGUAGES if known == each), LANGUAGES[0])
        return cls(language, "command" if "authorization" in headers else "page")

    def plain(self, value: Any) -> Any:
        """Dataclasses as dictionaries, with each message in them worded."""
        if isinstance(value, Message):
            return value.worded(self.language, self.interface)
        if isinstance(value, list | tuple):
            return [self.plain(each) for each in value]
        if isinstance(value, dict):
            return {key: self.plain(each) for key, each in value.items()}
        if is_dataclass(value):
            return {field.name: self.plain(getattr(value, field.name)) for field in fields(value)}
        return value


reader: ContextVar[Reader] = ContextVar("reader")
"""Of the request in hand. The guard sets it."""


class WordedRoute(APIRoute):
    """Its response model describes the answer. Passing through that model would turn messages into English text."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        @wraps(endpoint)
        def answer(*arguments: Any, **keywords: Any) -> Any:
            found = endpoint(*arguments, **keywords)
            if found is None or isinstance(found, Response):
                return found
            return JSONResponse(reader.get().plain(found), options.get("status_code") or 200)

        super().__init__(path, answer, **options)


@dataclass(frozen=True)
class Refused:
    detail: str
    code: str | None
    """The same in every language."""


def routes(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=WordedRoute, responses={"4XX": {"model": Refused}})


def refusal(message: str, status: int, headers: Mapping[str, str] | None = None) -> JSONResponse:
    detail = reader.get().plain(message).encode(errors="replace").decode()
    return JSONResponse(vars(Refused(detail, getattr(message, "code", None))), status, headers)
