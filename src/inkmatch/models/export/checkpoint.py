"""A checkpoint on its way to OpenVINO."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import openvino
import torch
import transformers
from torch import Tensor, nn

from inkmatch import fitted
from inkmatch.errors import ModelError
from inkmatch.messages import Message
from inkmatch.models import hub
from inkmatch.models.export import int8

Forwards = dict[str, Callable[..., Any]]


class _Traced(nn.Module):
    def __init__(self, model: nn.Module, forward: Callable[..., Any]) -> None:
        super().__init__()
        self.model = model
        self.function = forward

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs)


class Checkpoint:
    """The files of a model, from a folder or by its Hugging Face name. Pickles and code are never loaded."""

    def __init__(self, name: str, source: str, offline: bool = False) -> None:
        self.name = name
        self.folder = Path(source) if Path(source).is_dir() else hub.download(source, offline)

    @cached_property
    def weights(self) -> str:
        """SHA-256 of the weight files."""
        paths = sorted(self.folder.glob("*.safetensors")) or sorted(self.folder.glob("*.onnx"))
        if not paths:
            raise ModelError(Message("models-no-weights", folder=str(self.folder)))
        digest = hashlib.sha256()
        for path in paths:
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()

    def load(self, architecture: Any) -> Any:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        model, report = architecture.from_pretrained(
            self.folder, use_safetensors=True, dtype=torch.float32, output_loading_info=True
        )
        if any("pooler" not in key for key in report["missing_keys"]):
            raise ModelError(Message("models-wrong-weights", architecture=architecture.__name__))
        return model.eval()

    def quantise(self, model: nn.Module) -> None:
        """Use eight bits if these are the weights whose ranges were measured; others stay in floats."""
        ranges = fitted.load(f"{self.name}-int8")
        if bytes(ranges["weights"].astype("uint8")).hex() == self.weights:
            int8.quantise(model, ranges)

    def image_settings(self) -> dict[str, Any]:
        """How it prepares pictures. A processor of several parts keeps that inside its own file, which comes first."""
        whole, alone = self.folder / "processor_config.json", self.folder / "preprocessor_config.json"
        settings = json.loads(whole.read_bytes()).get("image_processor") if whole.exists() else None
        if not settings and not alone.exists():
            raise ModelError(Message("models-no-image-settings", folder=str(self.folder)))
        return dict(settings or json.loads(alone.read_bytes()))

    def normaliser(self) -> Callable[[Tensor], Tensor]:
        """From (n, height, width, 3) uint8 pixels to what the checkpoint's own preprocessing gives."""
        config = self.image_settings()
        mean, spread = (
            255 * torch.tensor(config[key] if config.get("do_normalize", True) else [neutral] * 3).view(3, 1, 1)
            for key, neutral in (("image_mean", 0.0), ("image_std", 1.0))
        )
        return lambda pixels: (pixels.permute(0, 3, 1, 2).float() - mean.to(pixels.device)) / spread.to(pixels.device)


def blank(height: int, width: int | None = None) -> Tensor:
    return torch.zeros(1, height, width or height, 3, dtype=torch.uint8)


def save_graph(
    path: Path, model: nn.Module, forward: Callable[..., Any], *examples: Tensor, shapes: Sequence[Any] = ()
) -> None:
    """Trace `forward`, which uses `model`'s weights. Inputs keep the examples' shapes unless given."""
    with torch.no_grad():
        graph = openvino.convert_model(
            _Traced(model, forward).eval(),
            example_input=examples,
            input=list(shapes) or [list(example.shape) for example in examples],
        )
    eight_bits = any(isinstance(layer, int8.Int8Linear) for layer in model.modules())
    openvino.save_model(graph, path, compress_to_fp16=not eight_bits)
