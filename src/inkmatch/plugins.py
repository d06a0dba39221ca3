"""Where the research package plugs in. The product knows it only by the entry points of pyproject.toml."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from inkmatch.errors import UsageError
from inkmatch.messages import Message

if TYPE_CHECKING:
    from inkmatch.intake.probes import Evidence
    from inkmatch.search.corpus import Corpus
    from inkmatch.search.extractors import Extractor
    from inkmatch.search.results import SearchResult
    from inkmatch.store.store import Store


class OtherMethod(Protocol):
    """A way to search other than the default."""

    def passes(self, store: "Store") -> list["Extractor"]:
        """What it needs computed for the gallery, in order."""

    def search(self, corpus: "Corpus", evidence: "Evidence", top: int, cache: Path | None) -> "SearchResult": ...


@cache
def load(name: str) -> Any:
    from importlib.metadata import entry_points

    for point in entry_points(group="inkmatch.plugins", name=name):
        return point.load()
    raise UsageError(Message("gallery-no-plugin", name=name))


def method(text: str) -> OtherMethod | None:
    """The method that `NAME` or `NAME:SETTING=VALUE,...` names; None for the default."""
    if text.strip() == "default":
        return None
    found: OtherMethod | None = load("method")(text)
    return found
