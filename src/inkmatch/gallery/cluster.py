"""Slow work on a Ray cluster. Only this process reads files and writes records, so a lost worker loses nothing."""

import logging
import pickle
import socket
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlsplit

from inkmatch.errors import InkmatchError, ModelError, UsageError
from inkmatch.ink import describe, lettering
from inkmatch.messages import Message
from inkmatch.models import device, library, registry
from inkmatch.models.threads import in_parallel

T = TypeVar("T")
R = TypeVar("R")

PARCEL = 8
"""The items of one task, unless a model takes more in a batch."""
ROUND_PARCELS, ROUND_BYTES = 2000, 500_000_000
"""What is read ahead and handed to the cluster at once, at most."""
TRIES = 5


def _models() -> dict[str, str]:
    """What features depend on. A model that replaces a built-in one matters by its absence too."""
    found = {name: library.installed(name) for name in registry.everything()}
    present = {
        name: each.origin if each else "none"
        for name, each in found.items()
        if each or not registry.everything()[name].source
    }
    return {"features": describe.origin(), "lettering": lettering.origin(), **present}


def _on_worker(
    work: Callable[[Any], Any], threads: int, kind: str, expected: dict[str, str], row: dict[str, bytes]
) -> dict[str, bytes]:
    outcome: list[Any] | InkmatchError
    try:
        device.use_device(kind)
        outcome = list(in_parallel(work, pickle.loads(row["parcel"]), threads))
        for name, origin in _models().items():
            if expected.get(name, origin) != origin:
                raise ModelError(Message("models-ray-differs", found=origin, name=name, expected=expected[name]))
    except InkmatchError as error:
        outcome = error
    return {"parcel": pickle.dumps(outcome)}


def _rounds(items: Iterable[T], size: int) -> Iterator[list[dict[str, bytes]]]:
    rest, rows, held = iter(items), [], 0
    while parcel := list(islice(rest, size)):
        rows.append({"parcel": pickle.dumps(parcel)})
        held += len(rows[-1]["parcel"])
        if len(rows) >= ROUND_PARCELS or held >= ROUND_BYTES:
            yield rows
            rows, held = [], 0
    if rows:
        yield rows


def _connected(address: str) -> Any:
    if address == "local":  # Ray would start a head of its own, which contacts cloud metadata addresses.
        raise UsageError(Message("models-ray-local"))
    try:
        import ray.data
    except ImportError:
        raise UsageError(Message("models-ray-missing")) from None
    if not ray.is_initialized():
        try:
            if (head := urlsplit(f"//{address.removeprefix('ray://')}")).port:
                socket.create_connection((head.hostname, head.port), 10).close()  # Ray would retry for many minutes.
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InkmatchError(Message("models-ray-unusable", address=address, cause=str(error))) from error
    settings = ray.data.DataContext.get_current()
    settings.enable_progress_bars, settings.execution_options.preserve_order = False, True
    warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")  # It is the only way to limit retries.
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    return ray


def spread(address: str, work: Callable[[T], R], items: Iterable[T], threads: int, gpu: bool) -> Iterator[R]:
    """`work` on each item, in order. A task has one core or one GPU, and is run again if its worker is lost."""
    for rows in _rounds(items, max(PARCEL, 2 * threads)):
        ray = _connected(address)
        if gpu and not ray.cluster_resources().get("GPU"):
            raise UsageError(Message("models-ray-no-gpu", address=address))
        task = partial(_on_worker, work, threads, "cuda" if gpu else "cpu", _models())
        parcels = ray.data.from_items(rows, override_num_blocks=len(rows))
        try:
            for row in parcels.map(task, num_cpus=1, num_gpus=int(gpu), max_retries=TRIES).iter_rows():
                if isinstance(outcome := pickle.loads(row["parcel"]), InkmatchError):
                    raise outcome
                yield from outcome
        except ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise InkmatchError(Message("models-ray-gave-up", cause=cause)) from error
