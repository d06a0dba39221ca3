"""Small fitted parameters that ship with the package. `inkmatch fit` writes them; see docs/fitting.md."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> dict[str, NDArray[np.float32]]:
    """The arrays of one parameter set."""
    with np.load(FOLDER / f"{name}.npz") as arrays:
        return {key: arrays[key].astype(np.float32) for key in arrays}


@cache
def digest(*names: str) -> str:
    """A short hash of parameter sets, by which features and results name their origin."""
    return hashlib.sha256(b"".join((FOLDER / f"{n}.npz").read_bytes() for n in names)).hexdigest()[:12]


def save(name: str, arrays: dict[str, Any]) -> None:
    np.savez_compressed(FOLDER / f"{name}.npz", **arrays)
    load.cache_clear()
    digest.cache_clear()


def exists(name: str) -> bool:
    return (FOLDER / f"{name}.npz").exists()
