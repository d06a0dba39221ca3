import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HARNESS = [sys.executable, str(Path(__file__).parents[1] / "crashes.py")]


def test_kills_lose_nothing_and_a_rerun_finishes(enrolled, tmp_path):
    done = subprocess.run([*HARNESS, tmp_path, "18"], capture_output=True, text=True, check=False)
    assert "18 kills survived" in done.stdout, done.stderr


def test_a_full_disk_loses_nothing(enrolled, tmp_path):
    mounted = [
        "unshare",
        "--mount",
        "--map-root-user",
        "sh",
        "-c",
        'mount -t tmpfs -o size=6m none "$0" && exec "$@"',
        tmp_path,
    ]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], check=False).returncode:
        pytest.skip("this system does not let a user mount a small file system")
    done = subprocess.run([*mounted, *HARNESS, tmp_path, "full"], capture_output=True, text=True, check=False)
    assert "a full disk survived" in done.stdout, done.stderr
