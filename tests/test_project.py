import ast
from pathlib import Path

import reference

ROOT = Path(__file__).parents[1]
LAYERS = [
    "research",
    "cli",
    "web",
    "synthetic",
    "report",
    "gallery",
    "search",
    "intake",
    "cells",
    "ink",
    "store",
    "models",
    "body",
]


def test_the_command_reference_is_current():
    assert (ROOT / "docs" / "commands.md").read_text() == reference.page(), "run `make docs`"


def test_imports_point_down():
    upward = [
        f"{path.name} imports {node.module}"
        for place, layer in enumerate(LAYERS)
        for path in (ROOT / "src" / "inkmatch" / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom)
        and [*node.module.split("."), ""][1] in LAYERS[:place]
        and node.module.startswith("inkmatch.")
    ]
    assert upward == []
