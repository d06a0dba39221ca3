"""Runs converted graphs in OpenVINO."""

import locale
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from inkmatch.errors import ModelError
from inkmatch.messages import Message
from inkmatch.models import compiled
from inkmatch.models.threads import CORES, among_others, meanwhile
from inkmatch.records import Array

_first_call = threading.Lock()
_locales: list[str] = []
"""The process's locale, once for each compilation under way."""
_noting_locale = threading.Lock()


@contextmanager
def _keeping_locale() -> Iterator[None]:
    """OpenVINO switches the whole process to "C" while it uses its cache. Two threads at once would leave it so."""
    with _noting_locale:
        _locales.append(_locales[0] if _locales else locale.setlocale(locale.LC_ALL))
    try:
        yield
    finally:
        with _noting_locale:
            if len(_locales) == 1:
                locale.setlocale(locale.LC_ALL, _locales[0])
            _locales.pop()


@cache
def _new_core() -> Any:
    import openvino

    return openvino.Core()


def _core() -> Any:
    with _first_call:
        return _new_core()


def has_bfloat16() -> bool:
    return "BF16" in _core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def metadata(path: Path, key: str) -> str:
    """A text that an ONNX file carries."""
    return str(_core().read_model(path).get_rt_info()["framework"][key].value)


class Network(Protocol):
    def __call__(self, *inputs: Array, **named: Array) -> list[Array]: ...

    def prepare(self) -> None: ...


class Graph:
    """One network, compiled on first use. Any thread may call it.

    A call spreads over all cores, except inside `in_parallel`, where each call takes one.
    """

    def __init__(self, path: Path, cache_folder: Path | None = None) -> None:
        """The compiled network is kept in `cache_folder`, or else beside its file."""
        self._path = path.resolve()
        self._cache_folder = cache_folder or self._path.parent
        self._compiled: dict[bool, Any] = {}
        self._idle: dict[bool, list[Any]] = {False: [], True: []}
        self._compiling, self._has_run = threading.Lock(), False

    def __call__(self, *inputs: Array, **named: Array) -> list[Array]:
        batch = among_others()
        try:
            request = self._idle[batch].pop()
        except IndexError:
            request = self.compiled(batch).create_infer_request()
        # OpenVINO's binding can deadlock when two threads make their first call at once.
        with nullcontext() if self._has_run else _first_call:
            outputs = list(request.infer(named or list(inputs)).values())
        self._has_run = True
        self._idle[batch].append(request)
        return outputs

    def compiled(self, batch: bool) -> Any:
        with self._compiling:
            if batch not in self._compiled:
                self._compiled[batch] = self._compile(batch)
        return self._compiled[batch]

    def prepare(self) -> None:
        """Start compiling on another core, if this is a cold start."""
        if not self._compiled and not among_others():
            meanwhile(self.compiled, False)

    def _compile(self, batch: bool) -> Any:
        config: dict[str, object] = {"NUM_STREAMS": CORES if batch else 1, "ENABLE_CPU_PINNING": False}
        if precision := os.environ.get("INKMATCH_PRECISION"):
            config["INFERENCE_PRECISION_HINT"] = precision
        try:
            with compiled.cache(self._cache_folder, self._path.stem) as entries, _keeping_locale():
                return _core().compile_model(self._path, "CPU", config | {"CACHE_DIR": str(entries or "")})
        except RuntimeError as error:
            cause = str(error).strip().splitlines()[-1]
            raise ModelError(
                Message("models-not-run", path=str(self._path), cause=cause, name=self._path.parent.name)
            ) from error
