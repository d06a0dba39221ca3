"""The peak memory of a command."""

import subprocess
import sys

# A child's peak would count this process's memory from before it started, so a small parent is put between.
_PARENT = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def peak_megabytes(command):
    peak = int(subprocess.run([sys.executable, "-c", _PARENT, *command], check=True, capture_output=True).stdout)
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6
