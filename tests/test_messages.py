"""The catalogue has every message, in both languages, and the product words nothing by itself."""

import ast
import json
import pickle
import re
from pathlib import Path

import pytest
from fluent.syntax import FluentParser
from fluent.syntax import ast as fluent

from inkmatch import messages
from inkmatch.messages import Message

SOURCE = Path(messages.__file__).parents[1]
PRODUCT = [
    path
    for path in SOURCE.rglob("*.py")
    if not {"research", "export", "synthetic"} & set(path.relative_to(SOURCE).parts)
]
AREAS = sorted({path.name for path in messages.FOLDER.glob("*/*.ftl")})


def entries(language, area):
    text = (messages.FOLDER / language / area).read_text("utf-8")
    body = FluentParser().parse(text).body
    assert [each.content for each in body if isinstance(each, fluent.Junk)] == []
    return {
        each.id.name: (each, text[each.span.start : each.span.end]) for each in body if isinstance(each, fluent.Message)
    }


def parameters(text):
    return set(re.findall(r"\$([\w-]+)", text))


def calls():
    for path in PRODUCT:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                yield path, node


@pytest.mark.parametrize("area", AREAS)
def test_spanish_has_all_that_english_has(area):
    def outline(found):
        return {
            code: (parameters(text), {a.id.name for a in entry.attributes}) for code, (entry, text) in found.items()
        }

    assert outline(entries("es", area)) == outline(entries("en", area))


def test_each_code_exists_and_is_given_its_parameters():
    known, faults = {code: text for area in AREAS for code, (_, text) in entries("en", area).items()}, []
    for path, call in calls():
        if call.func.id == "Message" and isinstance(call.args[0], ast.Constant):
            code, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
            if code not in known or (None not in given and not parameters(known[code]) <= given):
                faults.append(f"{path.name}: {code}")
    assert faults == []


def test_no_refusal_is_worded_in_the_code():
    errors = re.compile(r"(Inkmatch|Usage|Input|Gallery|Model|NotFound|Forbidden|Conflict)Error|Refusal")
    worded = [
        f"{path.name}:{call.lineno}"
        for path, call in calls()
        if errors.fullmatch(call.func.id)
        for text in call.args[call.func.id in ("InputError", "Refusal") :][:1]
        if isinstance(text, ast.Constant | ast.JoinedStr)
    ]
    assert worded == []


def test_a_page_is_never_told_to_run_a_command():
    commanding = [
        code
        for area in AREAS
        if not area.startswith(("command", "pages"))
        for code, (_, text) in entries("en", area).items()
        if re.search(r"`inkmatch |`pip |[ (]--[a-z]", re.sub(r"(?s)\n +\.command =.*?(?=\n +\.page|$)", "", text))
    ]
    assert commanding == []


def test_a_message_keeps_its_code_through_storage_and_pickling():
    message = Message("gallery-input", source="{ $cause }" * 200, cause=Message("subject-absent", name="UB-1"))
    stored = json.loads(json.dumps(messages.stored([message])), object_hook=messages.restored)[0]
    for copy in (stored, pickle.loads(pickle.dumps(message))):
        assert copy.endswith("{ $cause }: there is no subject “UB-1”; `inkmatch list` shows them")
        assert copy.worded("es", "page").endswith(": no existe el registro “UB-1”")
