"""Trains the template network on synthetic tattoos and, if given, a laboratory's labelled photos."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import sources
from inkmatch.intake.entry import Entry
from inkmatch.intake.photo import PhotoFile
from inkmatch.models import device, runtime
from inkmatch.models.adapter import resized
from inkmatch.models.threads import in_parallel
from inkmatch.records import Box, Pixels, Progress, Refusal
from inkmatch.research.models.template import SHAPES, TemplateNetwork
from inkmatch.search.photo import boxes

# The published loss: ArcFace on each vector, and four times the reconstruction.
SCALE, MARGIN, RECONSTRUCTION = 64, 0.1, 4
BATCH, LEARNING_RATE = 64, 3e-3


@dataclass(frozen=True)
class Example:
    subject: str
    photo: Pixels
    design: Pixels | None
    """Real photos have none, and teach only the vectors and the way back."""


def _example(entry: Entry, folder: Path, side: int) -> Example | Refusal:
    try:
        file = entry.read()
        assert file
        picture, design = file.picture(), None
        box = boxes(picture, [file.box_in(picture, entry.box)] if entry.box else [], False)[0][0]
        if entry.fields.get("source") == "synthetic" and "design" in entry.fields:
            drawing = PhotoFile.read(folder / entry.fields["design"]).picture()
            whole = drawing.crop(drawing.frame, max(drawing.frame))
            x, y, width, height = cv2.boundingRect(255 - cv2.inRange(whole, (205,) * 3, (255,) * 3))
            design = resized(whole[Box(x, y, x + width, y + height).slices] if width else whole, side, side)
    except InputError as error:
        return Refusal(error.source, error.cause)
    return Example(entry.subject or entry.source, resized(picture.crop(box, side), side, side), design)


def _read(paths: Sequence[Path], side: int, progress: Progress) -> tuple[list[Example], list[Refusal]]:
    entries, examples, refused = [], [], []
    for path in paths:
        reading = sources.read([path], sources.Options(subject_from_folder=True))
        entries += [(entry, path.parent) for entry in reading.entries if entry.path]
        refused += reading.refused
    for done, item in enumerate(in_parallel(lambda job: _example(*job, side), entries), 1):
        if isinstance(item, Example):
            examples.append(item)
        else:
            refused.append(item)
        progress("Reading photos", done, len(entries))
    return examples, refused


def _varied(photos: Tensor, designs: Tensor) -> tuple[Tensor, Tensor]:
    """Both moved alike, as another box would show them; the photo also in other light and colour."""

    def noise(*shape: int) -> Tensor:
        return torch.randn(len(photos), *shape, device=photos.device)

    moves = torch.eye(2, 3, device=photos.device) + 0.07 * noise(2, 3)
    grid = functional.affine_grid(moves, list(photos.shape), align_corners=False)
    photos, designs = (functional.grid_sample(each, grid, "bilinear", "border", False) for each in (photos, designs))
    photos = torch.lerp(photos, photos.mean(1, keepdim=True), (0.5 * noise(1, 1, 1)).clamp(-0.5, 1))
    photos = photos * (0.25 * noise(1, 1, 1) + 0.06 * noise(3, 1, 1)).exp() + 0.02 * noise(*photos.shape[1:])
    return photos.clamp(0, 1).contiguous(memory_format=torch.channels_last), designs


def arcface(vectors: Tensor, centres: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy of unit vectors' cosines to the classes' centres, with a margin on the right angle."""
    cosines, own = vectors @ functional.normalize(centres).T, labels[:, None]
    harder = (cosines.gather(1, own).clamp(-0.9999, 0.9999).acos() + MARGIN).cos()
    return functional.cross_entropy(SCALE * cosines.scatter(1, own, harder), labels)


def _fit(network: TemplateNetwork, examples: list[Example], steps: int, progress: Progress) -> None:
    where = torch.device(device.current())
    names, labels = np.unique([each.subject for each in examples], return_inverse=True)
    network.to(where, memory_format=torch.channels_last)  # type: ignore[call-overload]
    centres = torch.nn.Parameter(0.1 * torch.randn(2, len(names), network.shape.vector, device=where))
    optimiser = torch.optim.AdamW([*network.parameters(), centres], weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, max(steps, 20), pct_start=0.15)
    half = torch.cuda.is_bf16_supported() if where.type == "cuda" else runtime.has_bfloat16()
    for step in range(1, steps + 1):
        chosen = torch.randint(len(examples), (BATCH,)).tolist()
        batch = [examples[each] for each in chosen]
        pairs = np.stack([(each.photo, each.photo if each.design is None else each.design) for each in batch], 1)
        photos, designs = _varied(*torch.from_numpy(pairs).to(where).permute(0, 1, 4, 2, 3) / 255)
        with torch.autocast(where.type, torch.bfloat16, half):
            vectors, drawn = network(photos)
            back = network.to_photo(drawn.sigmoid())
        known = torch.tensor([each.design is not None for each in batch], device=where)[:, None, None, None]
        rebuilt = (functional.binary_cross_entropy_with_logits(drawn.float(), designs, reduction="none") * known).mean()
        rebuilt = rebuilt + functional.binary_cross_entropy_with_logits(back.float(), photos)
        truth = torch.from_numpy(labels[chosen]).to(where)
        loss = RECONSTRUCTION * rebuilt + sum(arcface(vectors[:, part], centres[part], truth) for part in range(2))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        progress("Training", step, steps)


def _measure_norms(network: TemplateNetwork, examples: list[Example]) -> None:
    """The batch norms' running means lag behind training. With few steps, or none, all photos would get one vector."""
    batches = torch.randint(len(examples), (min(30, len(examples)), BATCH)).tolist()
    photos = (torch.from_numpy(np.stack([examples[each].photo for each in batch])) for batch in batches)
    torch.optim.swa_utils.update_bn((batch.permute(0, 3, 1, 2) / 255 for batch in photos), network.cpu())


def _untrained(size: str) -> TemplateNetwork:
    """The same each time."""
    if size not in SHAPES:
        raise UsageError(f"the sizes are {', '.join(SHAPES)}")
    torch.manual_seed(0)
    return TemplateNetwork(SHAPES[size])


def train(folder: Path, paths: Sequence[Path], size: str, steps: int, progress: Progress) -> list[Refusal]:
    """Write a checkpoint to `folder`, and give the photos that could not be used. Each subject is one tattoo."""
    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} holds other files; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    network = _untrained(size)
    examples, refused = _read(paths, network.shape.side, progress)
    if not 1 < len({each.subject for each in examples}) < len(examples):
        cause = f"; {refused[0].source}: {refused[0].cause}" if refused else ""
        raise UsageError(f"training needs two subjects or more, some with several photos{cause}")
    _fit(network, examples, steps, progress)
    _measure_norms(network, examples)
    network.write(folder)
    return refused
