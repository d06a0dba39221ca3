import ast
import subprocess
import sys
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


def test_the_product_never_imports_research(enrolled, tmp_path):
    product = [path for path in (ROOT / "src").rglob("*.py") if "research" not in path.relative_to(ROOT).parts]
    assert [path.name for path in product if "inkmatch.research" in path.read_text()] == []
    script = (
        "import sys, inkmatch.cli, inkmatch.web.app; "
        "inkmatch.cli.app(['enroll', *sys.argv[1:], '--no-lettering'], standalone_mode=False); "
        "inkmatch.cli.app(['search', sys.argv[1], '--photo', sys.argv[2], '--text', 'a fish'], standalone_mode=False); "
        "assert 'inkmatch.research' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "gallery", enrolled / "fish.jpg"], check=True)
