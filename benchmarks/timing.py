"""How the benchmarks time things."""

import statistics
import subprocess
import time


def seconds(work, *arguments, **options):
    time.sleep(0.03)  # Lets the threads of what ran before stop spinning.
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def in_turns(works, items):
    """The median seconds of each work on the items. They take turns, so that a busy machine slows all alike."""
    times = [[seconds(work, item) for work in works] for item in items]
    return [statistics.median(each) for each in zip(*times, strict=True)]


def run(command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
