"""How slow work is spread over the cores and gathered into transactions."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from inkmatch.models.runtime import in_parallel

T = TypeVar("T")
R = TypeVar("R")


def spread(work: Callable[[T], R], items: Iterable[T], parallel: bool) -> Iterator[R]:
    """`work` on each item, in order. A few items finish sooner one at a time, each on all cores."""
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
