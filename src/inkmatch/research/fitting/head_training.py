"""Trains the network of `inkmatch.ink.head` on labelled pictures."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from inkmatch.ink.head import CENTRES, DILATIONS
from inkmatch.models.dinov2 import GRID, Dinov2
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Progress
from inkmatch.research.fitting import scenes

BATCH = 32
UNKNOWN = -1

Example = tuple[Array, ...]
"""A picture's patches, and what `_targets` makes of its labels."""


class Head(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.embed, self.ink, self.vote = nn.Linear(384, width), nn.Linear(width, 1), nn.Linear(width, 5)
        self.context = nn.ModuleList(nn.Conv2d(width, width, 3, padding=d, dilation=d) for d in DILATIONS)

    def forward(self, patches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        alone = nn.functional.dropout(self.embed(patches).relu(), 0.1)
        state = alone.permute(0, 3, 1, 2)
        for layer in self.context:
            state = state + layer(state).relu()
        output = self.vote(state.permute(0, 2, 3, 1)).float()
        reach, centres = nn.functional.softplus(output[..., 1:]) / 4, torch.from_numpy(CENTRES)
        boxes = torch.cat([centres - reach[..., :2], centres + reach[..., 2:]], -1)
        return self.ink(alone)[..., 0].float(), output[..., 0], boxes

    def arrays(self) -> dict[str, Array]:
        """The weights as they are shipped."""
        return {name: value.half().numpy() for name, value in self.state_dict().items()}


def _targets(labels: Array) -> tuple[Array, Array, Array]:
    """For each patch: ink (1, 0 or UNKNOWN), its tattoo's box, and a weight that evens out large and small."""

    def cover(mask: Array) -> Array:
        return cv2.resize(mask.astype(np.float32), (GRID, GRID), interpolation=cv2.INTER_AREA)

    kind, number = labels[..., 0], labels[..., 1]
    ink = np.where(cover(kind > scenes.OUTSIDE) < 0.15, 0, UNKNOWN).astype(np.float32)
    boxes, weights = np.zeros((GRID, GRID, 4), np.float32), np.zeros((GRID, GRID), np.float32)
    for tattoo in np.unique(number[kind == scenes.CORE]):
        core, extent = (
            cover((number == tattoo) & (kind == scenes.CORE)),
            (number == tattoo) & (kind >= scenes.RIM),
        )
        sure = core >= min(0.5, 0.7 * core.max())
        ink[(core > 0) & (ink == 0)] = UNKNOWN
        ink[sure] = 1
        x, y, width, height = cv2.boundingRect(extent.astype(np.uint8))
        voters = sure | (cover(extent) > 0.6)
        boxes[voters] = np.array([x, y, x + width, y + height]) / scenes.SIDE
        weights[voters] = voters.sum() ** -0.5
    return ink, boxes, weights


def _loss(outputs: tuple[Tensor, Tensor, Tensor], ink: Tensor, boxes: Tensor, weights: Tensor) -> Tensor:
    def area(low: Tensor, high: Tensor) -> Tensor:
        return (high - low).clamp(min=0).prod(-1)

    *logits, voted = outputs
    (low, high), (true_low, true_high) = voted.split(2, -1), boxes.split(2, -1)
    shared = area(low.maximum(true_low), high.minimum(true_high))
    iou = shared / (area(low, high) + area(true_low, true_high) - shared)
    loss = ((1 - iou + (voted - boxes).abs().sum(-1)) * weights).sum() / weights.sum()
    known = ink != UNKNOWN
    emphasis = (1 + 4 * weights * ink)[known]
    for logit in logits:
        loss = loss + nn.functional.binary_cross_entropy_with_logits(logit[known], ink[known], emphasis)
    return loss


def examples(make: Callable[[np.random.Generator], scenes.Labelled], count: int, progress: Progress) -> list[Example]:
    """That many pictures, each made from a seed of its own."""

    def example(seed: int) -> Example:
        pixels, labels = make(np.random.default_rng(seed))
        return Dinov2.load().early(pixels).astype(np.float16), *_targets(labels)

    made = []
    for each in in_parallel(example, range(count)):
        made.append(each)
        progress("Making scenes", len(made), count)
    return made


def train(head: Head, made: Sequence[Example], epochs: int, rate: float, progress: Progress) -> None:
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=epochs * -(-len(made) // BATCH))
    for epoch in range(epochs):
        progress("Training", epoch, epochs)
        for rows in torch.randperm(len(made)).split(BATCH):
            columns = zip(*(made[row] for row in rows.tolist()), strict=True)
            patches, *targets = (torch.from_numpy(np.stack(column)) for column in columns)
            with torch.autocast("cpu", torch.bfloat16):
                outputs = head(patches.bfloat16())
            optimiser.zero_grad()
            _loss(outputs, *targets).backward()
            optimiser.step()
            schedule.step()
