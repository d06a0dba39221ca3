"""Eight-bit linear layers for vision transformers, from input ranges measured on real photos."""

from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# How much of each channel's range moves from the input into the weights (SmoothQuant's alpha).
# Chosen among 0.5, 0.65 and 0.8 by the cosine of the outputs to float32.
SMOOTHING = 0.8


class Int8Linear(nn.Module):
    """A linear layer in the form that OpenVINO compiles to an integer matrix product."""

    def __init__(self, layer: nn.Linear, low: Tensor, mean: Tensor, high: Tensor) -> None:
        super().__init__()
        weight = layer.weight.detach()
        # A channel that was quiet on the measured photos need not be so on all.
        span = (high - low).clamp(min=float((high - low).median()) / 2)
        step = span**SMOOTHING / weight.abs().amax(0).clamp(min=1e-4) ** (1 - SMOOTHING)
        step = step * (span / step).max() / 255
        # The levels that a channel does not need go to either side in proportion to its reach there.
        offset = 255 * (mean - low) / (high - low).clamp(min=1e-3) - mean / step
        unit = (weight * step).abs().amax(1, keepdim=True) / 127
        codes = (weight * step / unit).round()
        self.gain = nn.Buffer(1 / step)
        self.offset = nn.Buffer(offset)
        self.codes = nn.Buffer(codes.to(torch.int8))
        self.unit = nn.Buffer(unit)
        # The bias cancels the weights' rounding error at the mean input.
        self.bias = nn.Buffer(layer.bias.detach() + weight @ mean - (codes * unit) @ (mean / step + offset))

    def levels(self, tokens: Tensor) -> Tensor:
        return torch.fake_quantize_per_tensor_affine(tokens * self.gain + self.offset, 1.0, 0, 0, 255)

    def forward(self, tokens: Tensor) -> Tensor:
        return nn.functional.linear(self.levels(tokens), self.codes.float() * self.unit, self.bias)


class _RoundedLinear(nn.Module):
    """The same sums, scaled back so that half precision neither overflows nor loses the small weights."""

    def __init__(self, layer: Int8Linear) -> None:
        super().__init__()
        self.layer, weight = layer, layer.codes * layer.unit
        self.weight, self.bias = nn.Buffer((weight * layer.gain).half()), nn.Buffer(layer.bias + weight @ layer.offset)

    def forward(self, tokens: Tensor) -> Tensor:
        rounded = (self.layer.levels(tokens) - self.layer.offset) / self.layer.gain
        return nn.functional.linear(rounded, self.weight, self.bias)


def in_floats(model: nn.Module) -> None:
    """Ready a quantised model for torch's half precision, in place."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, Int8Linear):
            model.set_submodule(name, _RoundedLinear(layer))


def _layers(model: nn.Module) -> dict[str, nn.Linear]:
    """The linear layers of the transformer blocks, in a fixed order."""
    return {name: layer for name, layer in model.named_modules() if isinstance(layer, nn.Linear) and "encoder" in name}


def measure_ranges(model: nn.Module, images: Tensor) -> dict[str, NDArray[np.float16]]:
    """`low`, `mean` and `high` of every input channel, the layers one after another."""
    seen: dict[nn.Module, list[Tensor]] = {layer: [] for layer in _layers(model).values()}

    def record(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        tokens = inputs[0].flatten(0, 1)
        seen[layer].append(torch.stack([tokens.amin(0), tokens.mean(0), tokens.amax(0)]))

    hooks = [layer.register_forward_pre_hook(record) for layer in seen]
    with torch.no_grad():
        for batch in images.split(8):
            model(batch)
    for hook in hooks:
        hook.remove()
    low, mean, high = torch.cat([torch.stack(rows) for rows in seen.values()], dim=2).unbind(1)
    ranges = {"low": low.amin(0), "mean": mean.mean(0), "high": high.amax(0)}
    return {name: values.half().numpy() for name, values in ranges.items()}


def quantise(model: nn.Module, ranges: Mapping[str, NDArray[np.float32]]) -> None:
    """Replace the model's linear layers in place."""
    start = 0
    for name, layer in _layers(model).items():
        channels = slice(start, start + layer.in_features)
        limits = (torch.from_numpy(ranges[key][channels]) for key in ("low", "mean", "high"))
        model.set_submodule(name, Int8Linear(layer, *limits))
        start = channels.stop
