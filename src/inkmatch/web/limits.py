"""Keeps the server responsive: a bounded queue for slow work, pages before jobs, and a brake on password guessing."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException

from inkmatch.messages import Message
from inkmatch.models.threads import CORES

MOST_WAITING = 16
FREE_GUESSES, LONGEST_WAIT = 5, 300
LONGEST_PAUSE, BETWEEN_REQUESTS = 0.3, 0.015
"""Seconds that a job gives way for at most, and that it waits for a page's next request."""


class Turnstile:
    """A request a core runs, and MOST_WAITING wait their turn. Any more are sent away at once."""

    def __init__(self) -> None:
        self._running = threading.Semaphore(min(CORES, 8))
        self._admitted = threading.Semaphore(min(CORES, 8) + MOST_WAITING)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            raise HTTPException(503, Message("web-busy"), {"Retry-After": "2"})
        try:
            with self._running:
                yield
        finally:
            self._admitted.release()


class Readers:
    """The pages being answered. Each needs the write lock for its line in the log, and a job would keep taking that."""

    def __init__(self) -> None:
        self._count, self._last = 0, 0.0

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Only the event loop's thread calls this."""
        self._count += 1
        try:
            yield
        finally:
            self._count, self._last = self._count - 1, time.monotonic()

    def give_way(self, most: float) -> None:
        end = time.monotonic() + min(most, LONGEST_PAUSE)
        while (now := time.monotonic()) < end and (self._count or now - self._last < BETWEEN_REQUESTS):
            time.sleep(0.005)


class Guesses:
    """After a few tries at one name, each further one must wait twice as long as the last."""

    def __init__(self) -> None:
        self._tries: dict[str, tuple[int, float]] = {}
        self._lock = threading.Lock()

    def count(self, name: str) -> None:
        """Counted before the password is checked, so that guesses sent together gain nothing."""
        now = time.monotonic()
        with self._lock:
            self._tries = {key: value for key, value in self._tries.items() if now - value[1] < 12 * LONGEST_WAIT}
            tries, last = self._tries.get(name, (0, now))
            wait = last + min(2 ** min(tries - FREE_GUESSES + 1, 10), LONGEST_WAIT) - now
            if tries >= FREE_GUESSES and wait > 0:
                raise HTTPException(
                    429,
                    Message("web-too-many-tries", seconds=math.ceil(wait)),
                    {"Retry-After": str(math.ceil(wait))},
                )
            self._tries[name] = tries + 1, now

    def forget(self, name: str) -> None:
        with self._lock:
            self._tries.pop(name, None)
