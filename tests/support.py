"""Synthetic photos, and ways to run the product, that the tests share."""

import csv
import socket
import subprocess
import sys
import time
import zlib
from contextlib import contextmanager
from functools import cache

import httpx
import numpy as np
from PIL import Image

from inkmatch import PhotoFile
from inkmatch.synthetic import designs, skin

MOTIFS = ("dragon", "anchor", "skull", "spider", "guitar", "fish")


@cache
def tattoo(motif, view=0, text=None):
    """A photo of a motif's tattoo, and its box. Each view has its own light, angle and background."""
    seed = zlib.crc32(motif.encode())
    return skin.view(
        np.random.default_rng([seed, view]), designs.compose(np.random.default_rng(seed), motif, text), seed % 7 / 9
    )


def bare_skin(seed=0):
    return skin.limb(np.random.default_rng(seed), 0.3)


def probe(motif, view=1):
    return PhotoFile.of(tattoo(motif, view)[0], f"{motif}-probe.png")


def save(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path, quality=92)
    return path


def table(path, *rows):
    header = list(dict.fromkeys(key for row in rows for key in row))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, header)
        writer.writeheader()
        writer.writerows(rows)
    return path


def subjects(result):
    return [candidate.subject for candidate in result.candidates]


def all_bytes(folder):
    """Of a folder's files or, for a gallery on a server, of its files and live rows."""
    if isinstance(folder, str):
        return folder.live_rows() + all_bytes(folder.files)
    return b"".join(path.name.encode() + path.read_bytes() for path in folder.rglob("*") if path.is_file())


def command(*arguments):
    return [sys.executable, "-m", "inkmatch", *map(str, arguments)]


def run(*arguments, **options):
    return subprocess.run(
        command(*arguments), capture_output=True, text=True, check=False, stdin=subprocess.DEVNULL, **options
    )


@contextmanager
def serving(folder, command=command):
    """A real server on loopback. Gives its address and the link that it printed, if any."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    log, address = folder.with_name("server.log"), f"http://127.0.0.1:{port}"
    with log.open("w") as errors:
        process = subprocess.Popen(command("serve", folder, "--port", port), stderr=errors)
    try:
        for _ in range(600):
            try:
                httpx.get(address, trust_env=False)
                break
            except httpx.TransportError:
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
        yield address, log.read_text().split()[-1], process
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in log.read_text(), log.read_text()[-3000:]
