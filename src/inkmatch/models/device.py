"""Where this process runs its networks."""

import re

from inkmatch.errors import ModelError, UsageError
from inkmatch.messages import Message

_chosen = "cpu"


def use_device(name: str) -> None:
    """Run the networks on `cpu`, `cuda` or `cuda:N` from now on, for every gallery of this process."""
    global _chosen
    if not (found := re.fullmatch(r"cpu|cuda(?::([0-9]+))?", name)):
        raise UsageError(Message("models-unknown-device", name=name))
    if name != "cpu":
        import torch

        if int(found[1] or 0) >= torch.cuda.device_count():
            raise ModelError(Message("models-no-device", version=str(torch.__version__), name=name))
    _chosen = name


def current() -> str:
    return _chosen
