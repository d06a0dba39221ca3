"""The manual's examples, run from a wheel as they are written, in a folder with the files that they name."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import servers
from hatchling.builders.wheel import WheelBuilder
from support import run, save, serving, tattoo
from typer.main import get_command

from inkmatch.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "CONTRIBUTING.md"]
# These need the research data, other machines or a certificate, or never end. Their words are checked.
ONLY_PARSED = re.compile(r"\bDIR\b|--ray|inkmatch serve")
OF_OTHER_PROGRAMS = "--disable-usage-stats --saved-model --tag --output --write"
ELSEWHERE = re.compile(r"make |(\w+=\S+ )?python benchmarks/|\.ci/with-postgres ")


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.M | re.S)


def parse(line):
    command, words = get_command(app), shlex.split(line, comments=True)[1:]
    while hasattr(command, "commands"):
        command, words = command.get_command(None, words[0]), words[1:]
    command.make_context("inkmatch", words)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """A folder with the built wheel's files."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.unpack_archive(next(WheelBuilder(str(ROOT)).build(directory=str(folder))), folder, "zip")
    return folder


def test_the_wheel_is_whole_and_runs_the_demo(wheel, enrolled, tmp_path, monkeypatch):
    def files(folder):
        return {path.relative_to(folder) for path in folder.glob("inkmatch/**/*.*") if path.suffix != ".pyc"}

    assert files(wheel) == files(ROOT / "src")
    monkeypatch.setenv("PYTHONPATH", str(wheel))
    where = subprocess.check_output([sys.executable, "-c", "import inkmatch; print(inkmatch.__file__)"], text=True)
    assert where.startswith(str(wheel))
    assert run("demo", cwd=tmp_path).returncode == 0 and (tmp_path / "inkmatch-demo" / "match.png").exists()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples_run(page, wheel, enrolled, install, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(wheel))
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "photos" / "17" / "front.jpg", tattoo("dove")[0])
    save(tmp_path / "found.jpg", tattoo("dove", 1)[0])
    (tmp_path / "missing.csv").write_text("subject,description\nMP-1,a dove on the left forearm\n")
    for name in ("cert.pem", "key.pem"):
        (tmp_path / name).touch()
    (tmp_path / ".venv").symlink_to(sys.prefix)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    if "morgue" in page.read_text() and page.name != "README.md":
        shutil.copytree(enrolled / "gallery", "morgue")
        assert run("enroll", "morgue", "photos", "--subject-from-folder", "--collection", "missing").returncode == 0
    for language, code in blocks(page):
        with ExitStack() as stack:
            if language == "sh":
                for line in filter(ONLY_PARSED.search, code.splitlines()):
                    ELSEWHERE.match(line) or parse(line)
                code = "\n".join(x for x in code.splitlines() if not (ONLY_PARSED.search(x) or ELSEWHERE.match(x)))
            if "127.0.0.1:8000" in code:
                address = stack.enter_context(serving(tmp_path / "morgue"))[0]
                code = code.replace("http://127.0.0.1:8000", f"--fail {address}")
            if "postgresql://" in code:
                code = re.sub(r'postgresql://[^"]+', stack.enter_context(servers.database(tmp_path / "shared")), code)
            interpreter = ["bash", "-ec"] if language == "sh" else [sys.executable, "-c"]
            done = subprocess.run([*interpreter, code], capture_output=True, text=True, check=False)
            assert done.returncode == 0, f"{code}\n{done.stderr[-2000:]}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_commands_and_options_exist(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.M) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
    reference = (ROOT / "docs" / "commands.md").read_text()
    assert [name for name in re.findall(r"`inkmatch ([a-z]+)", text) if f"## inkmatch {name}" not in reference] == []
    known = reference + "".join(path.read_text() for path in ROOT.glob("benchmarks/*.py")) + OF_OTHER_PROGRAMS
    assert [option for option in re.findall(r"[` ](--[a-z][a-z-]+)", text) if option not in known] == []
    assert [name for name in re.findall(r"python (\S+\.py)", text) if not (ROOT / name).exists()] == []


def test_the_scale_benchmark_runs(enrolled, tmp_path):
    sizes = ["--enrolled", "4", "--records", "2000", "--work", tmp_path, "--json"]
    done = subprocess.run([sys.executable, ROOT / "benchmarks" / "scale.py", *sizes], capture_output=True, text=True)
    assert '"records": 2000' in done.stdout and '"shortlist_recall": 1.0' in done.stdout, done.stderr[-2000:]
