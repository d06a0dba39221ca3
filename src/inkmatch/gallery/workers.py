"""Where slow work runs: on this machine's cores, or on a Ray cluster."""

import os
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from inkmatch.errors import InkmatchError
from inkmatch.models.runtime import in_parallel

T = TypeVar("T")
R = TypeVar("R")

RAY_ROUND = 256
"""Items sent to the cluster at a time. It bounds the memory that photos in flight take."""


def _on_ray(work: Callable[[T], R], items: Iterable[T], address: str) -> Iterator[R]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
        import ray.data
    except ImportError:
        raise InkmatchError("--ray needs Ray; install inkmatch with its `ray` extra") from None
    try:
        ray.init(address, ignore_reinit_error=True, log_to_driver=False, logging_level="ERROR")
    except (ConnectionError, ValueError) as error:
        raise InkmatchError(f"no Ray cluster answers at {address}: {error}") from error
    ray.data.DataContext.get_current().enable_progress_bars = False

    def task(row: dict[str, Any]) -> dict[str, Any]:
        return {"place": row["place"], "result": pickle.dumps(work(pickle.loads(row["item"])))}

    # Ray repeats the tasks of a lost worker. They only compute; this process alone writes records.
    remaining = iter(items)
    while batch := [
        {"place": n, "item": pickle.dumps(item)} for n, item in enumerate(islice(remaining, RAY_ROUND))
    ]:
        rows = ray.data.from_items(batch, override_num_blocks=max(1, len(batch) // 4)).map(task).take_all()
        yield from (pickle.loads(row["result"]) for row in sorted(rows, key=lambda row: row["place"]))


def spread(work: Callable[[T], R], items: Iterable[T], parallel: bool, ray: str | None) -> Iterator[R]:
    """`work` on each item, in order."""
    if ray:
        return _on_ray(work, items, ray)
    return in_parallel(work, items) if parallel else map(work, items)


def in_batches(results: Iterable[R], size: Callable[[R], int] = lambda _: 0) -> Iterator[list[R]]:
    """Groups worth one transaction: half a second's results, and no more than 500 or 64 MB."""
    batch: list[R] = []
    started, held = time.monotonic(), 0
    for result in results:
        batch.append(result)
        held += size(result)
        if len(batch) >= 500 or held > 64_000_000 or time.monotonic() - started > 0.5:
            yield batch
            batch, started, held = [], time.monotonic(), 0
    if batch:
        yield batch
