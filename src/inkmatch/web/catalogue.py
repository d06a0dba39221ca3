"""Hands the message catalogue to the browser, already parsed. It holds no data, so it needs no sign-in."""

import json
from functools import cache
from typing import Any

from fastapi import APIRouter, Response
from fluent.syntax import ast, parse

from inkmatch.messages import FOLDER, Language

router = APIRouter(include_in_schema=False)


def _piece(node: Any) -> Any:
    """Text as a string; a variable, a reference or a choice as an object. `static/base/words.js` reads these."""
    match node:
        case ast.TextElement():
            return node.value
        case ast.StringLiteral() | ast.NumberLiteral():
            return str(node.parse()["value"])
        case ast.Placeable():
            return _piece(node.expression)
        case ast.VariableReference():
            return {"variable": node.id.name}
        case ast.FunctionReference():
            return _piece(node.arguments.positional[0])
        case ast.MessageReference() | ast.TermReference():
            return {"message": node.id.name}
    return {
        "selector": _piece(node.selector),
        "variants": {_key(variant): _pattern(variant.value) for variant in node.variants},
        "otherwise": next(_key(variant) for variant in node.variants if variant.default),
    }


def _key(variant: ast.Variant) -> str:
    return variant.key.name if isinstance(variant.key, ast.Identifier) else variant.key.value


def _pattern(pattern: ast.Pattern) -> list[Any]:
    return [_piece(element) for element in pattern.elements]


@cache
def messages(language: Language) -> dict[str, list[Any]]:
    return {
        entry.id.name: _pattern(entry.value)
        for file in (FOLDER / language).glob("*.ftl")
        for entry in parse(file.read_text(encoding="utf-8"), with_spans=False).body
        if isinstance(entry, ast.Message | ast.Term) and entry.value
    }


@router.get("/static/messages/{language}.json")
def catalogue(language: Language) -> Response:
    return Response(json.dumps(messages(language)), media_type="application/json")
