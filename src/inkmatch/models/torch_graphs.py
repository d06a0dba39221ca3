"""The core image networks in torch, for a GPU: in half precision, on the pictures of many threads at once."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
import torch

from inkmatch.errors import ModelError
from inkmatch.messages import Message
from inkmatch.models.export import int8
from inkmatch.models.export.checkpoint import Checkpoint
from inkmatch.models.library import Installed
from inkmatch.models.registry import named
from inkmatch.models.threads import Batched
from inkmatch.records import Array


class TorchGraph:
    """Called like a `Graph` of one input."""

    def __init__(self, forward: Callable[..., Any], device: str) -> None:
        self._forward, self._device = forward, torch.device(device)
        self._batched = Batched(self._run, 0.001)

    def __call__(self, *inputs: Array, **named: Array) -> list[Array]:
        return self._batched(*inputs)

    def prepare(self) -> None:
        """There is nothing to compile."""

    def _run(self, values: list[Array]) -> list[list[Array]]:
        try:
            with torch.inference_mode(), torch.autocast(self._device.type, torch.float16):
                outputs = self._forward(torch.from_numpy(np.concatenate(values)).to(self._device))
        except torch.OutOfMemoryError as error:
            raise ModelError(Message("models-device-full", device=str(self._device))) from error
        arrays = [output.float().cpu().numpy() for output in outputs]
        return [[array[at : at + 1] for array in arrays] for at in range(len(values))]


def load(installed: Installed, device: str) -> dict[str, TorchGraph]:
    """From the checkpoint that was converted, rounded as the CPU's eight-bit layers round, so that features mix."""
    absent = Message(
        "models-no-checkpoint", source=installed.source, name=installed.name, usual=named(installed.name).source
    )
    try:
        checkpoint = Checkpoint(installed.name, installed.source, offline=True)
    except (OSError, ValueError) as error:
        raise ModelError(absent) from error
    if checkpoint.weights != installed.weights:
        raise ModelError(absent)
    model, forwards = import_module(f"inkmatch.models.export.{installed.name}").image_graphs(checkpoint)
    int8.in_floats(model)
    model.to(device)
    return {name: TorchGraph(forward, device) for name, forward in forwards.items()}
