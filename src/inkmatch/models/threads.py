"""Shares the processor's cores between threads, and gathers their calls into batches."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Generic, TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_thread = threading.local()


def among_others() -> bool:
    """Whether this thread is one of `in_parallel`'s, and so has one core."""
    return getattr(_thread, "among_others", False)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def small_matrices() -> AbstractContextManager[object]:
    """Keep BLAS to one thread: our products are small, and its idle threads spin on the networks' cores."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES, "inkmatch")


def meanwhile(work: Callable[..., R], *arguments: object) -> "Future[R]":
    """Start work on another thread, or do it now where `in_parallel` keeps every core busy already."""
    if not among_others():
        return _helpers().submit(work, *arguments)
    done: Future[R] = Future()
    done.set_result(work(*arguments))
    return done


def shared_out(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`work` on each item, half of them on another core. For brief work that lets go of Python's lock."""
    middle = len(items) // 2
    if middle < 2:
        return [work(item) for item in items]
    later = meanwhile(lambda: [work(item) for item in items[middle:]])
    return [work(item) for item in items[:middle]] + later.result()


def in_parallel(work: Callable[[T], R], items: Iterable[T], threads: int = CORES) -> Iterator[R]:
    """`work` on each item, in order. Only a few results are held at a time."""
    pool = ThreadPoolExecutor(threads, initializer=setattr, initargs=(_thread, "among_others", True))
    pending: deque[Future[R]] = deque()
    try:
        with small_matrices():
            for item in items:
                pending.append(pool.submit(work, item))
                if len(pending) > 2 * threads:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


class Batched(Generic[T, R]):
    """Called with one item by each of many threads, it runs `work` on all that are waiting, a batch at a time."""

    def __init__(self, work: Callable[[list[T]], Sequence[R]], patience: float) -> None:
        """`patience` is the seconds for which a batch stays open after its latest item."""
        self._work, self._patience = work, patience
        self._waiting: deque[tuple[T, Future[R]]] = deque()
        self._running = threading.Lock()

    def __call__(self, item: T) -> R:
        outcome: Future[R] = Future()
        self._waiting.append((item, outcome))
        # Those whose results are ready must get away, to bring their next items to the next batch.
        while not outcome.done():
            if self._running.acquire(timeout=self._patience / 2):
                try:
                    if not outcome.done():
                        self._run()
                finally:
                    self._running.release()
        return outcome.result()

    def _run(self) -> None:
        count = 0
        while count < (count := len(self._waiting)) and among_others():
            time.sleep(self._patience)
        items, outcomes = zip(*(self._waiting.popleft() for _ in range(count)), strict=True)
        try:
            for outcome, result in zip(outcomes, self._work(list(items)), strict=True):
                outcome.set_result(result)
        except BaseException as error:
            for outcome in (each for each in outcomes if not each.done()):
                outcome.set_exception(error)
