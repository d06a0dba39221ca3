"""What the commands share: their common arguments, and how they print."""

import json
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from inkmatch import messages
from inkmatch.messages import Language, Message

if TYPE_CHECKING:
    from inkmatch.gallery.gallery import Gallery
    from inkmatch.records import Progress

GalleryArgument = Annotated[str, typer.Argument(metavar="GALLERY", help="A folder, or a postgresql:// URL.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Cropped = Annotated[bool, typer.Option("--cropped", help="Each image is one tattoo already.")]
Collection = Annotated[str | None, typer.Option(metavar="NAME", help="Only this collection.")]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN=VALUE", help="Only subjects with this value, as class=PLANT."),
]
Map = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="HEADER=COLUMN", help="Read a table's header as one of ours."),
]
Method = Annotated[str, typer.Option(metavar="NAME", help="A paper's method, with any settings: global:visual=clip.")]
NoLettering = Annotated[bool, typer.Option("--no-lettering", help="Leave out the pass that reads lettering.")]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Compute on this Ray cluster.")]


def _use(name: str) -> str:
    from inkmatch.models.device import use_device

    use_device(name)
    return name


Device = Annotated[str, typer.Option(metavar="NAME", callback=_use, help="cpu, cuda or cuda:N.")]


def opened(location: str, create: bool = False) -> "Gallery":
    from inkmatch.gallery.gallery import Gallery

    return Gallery.open(location, create)


_language: Language = "en"


def use_language(language: Language) -> None:
    global _language
    _language = language


def language() -> Language:
    return _language


def worded(text: str) -> str:
    return messages.worded(text, _language)


def header(code: str) -> list[str]:
    """A table's column titles, which the catalogue holds as one list."""
    return worded(Message(code)).split(", ")


def _plain(text: object) -> str:
    """Records come from outside, so their control characters must not reach a terminal."""
    if not isinstance(text, str):
        text = "" if text is None else str(text)
    return "".join(c if c.isprintable() else " " for c in worded(text))


def say(message: str) -> None:
    print(_plain(message), file=sys.stderr)


def show(text: str) -> None:
    print(_plain(text))


def show_json(value: object) -> None:
    print(json.dumps(value if _language == "en" else messages.all_worded(value, _language, "command")))


def show_table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(map(worded, titles)), *([_plain(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


@contextmanager
def stopping() -> Iterator[threading.Event]:
    """Turn Ctrl-C into a request, so that work ends between two items and never inside one."""
    asked = threading.Event()
    earlier = {kind: signal.signal(kind, lambda *_: asked.set()) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        for kind, handler in earlier.items():
            signal.signal(kind, handler)


@contextmanager
def progress() -> Iterator["Progress"]:
    """Bars on a terminal; elsewhere a line every five seconds, and one at the end of each task."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def line(task: str, done: int, total: int) -> None:
            nonlocal last
            if total and (done == total or time.monotonic() - last > 5):
                last = time.monotonic()
                say(Message("command-progress", task=task, done=done, total=total))

        yield line
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    tasks: dict[str, TaskID] = {}
    with Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True), transient=True
    ) as bars:

        def bar(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(worded(task))
            bars.update(tasks[task], completed=done, total=total)

        yield bar
