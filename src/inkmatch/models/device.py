"""Where this process runs its networks."""

import re

from inkmatch.errors import ModelError, UsageError

_chosen = "cpu"


def use_device(name: str) -> None:
    """Run the networks on `cpu`, `cuda` or `cuda:N` from now on, for every gallery of this process."""
    global _chosen
    if not (found := re.fullmatch(r"cpu|cuda(?::([0-9]+))?", name)):
        raise UsageError(f"there is no device {name!r}; give cpu, cuda or cuda:N")
    if name != "cpu":
        import torch

        if int(found[1] or 0) >= torch.cuda.device_count():
            raise ModelError(
                f"torch {torch.__version__} sees no {name} device; it needs a GPU, its driver and a CUDA build"
            )
    _chosen = name


def current() -> str:
    return _chosen
