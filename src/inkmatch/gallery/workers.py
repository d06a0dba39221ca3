"""How slow work is spread over the cores, or a cluster, and gathered into transactions."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from inkmatch.gallery import cluster
from inkmatch.models import device
from inkmatch.models.threads import CORES, in_parallel

T = TypeVar("T")
R = TypeVar("R")


GPU_THREADS = 16
"""At least; their pictures make up a batch."""


def spread(
    work: Callable[[T], R], items: Iterable[T], count: int, threads: int | None = None, ray: str | None = None
) -> Iterator[R]:
    """`work` on each item, in order. A few items finish sooner one at a time, each on all cores."""
    gpu = device.current() != "cpu"
    if ray:
        return cluster.spread(ray, work, items, threads or (GPU_THREADS if gpu else 1), gpu)
    if count <= 2 or threads == 1:
        return map(work, items)
    # The spare threads use the moments in which others hand over to a network's own.
    return in_parallel(work, items, threads or (max(GPU_THREADS, 2 * CORES) if gpu else 3 * CORES // 2))


def in_batches(
    results: Iterable[R], size: Callable[[R], int] = lambda _: 0, most: Callable[[], int] = lambda: 500
) -> Iterator[list[R]]:
    """Groups worth one transaction: half a second's results, and no more than `most` or 64 MB."""
    batch: list[R] = []
    started, held = time.monotonic(), 0
    for result in results:
        batch.append(result)
        held += size(result)
        if len(batch) >= most() or held > 64_000_000 or time.monotonic() - started > 0.5:
            yield batch
            batch, started, held = [], time.monotonic(), 0
    if batch:
        yield batch
