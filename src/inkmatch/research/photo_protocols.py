"""The experiments with photos as probes, on BIVTatt. Each photo is a subject of its own, so photos are ranked."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np

from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.records import Pixels, Progress
from inkmatch.research import alterations
from inkmatch.research.bivtatt import ENTERED_TWICE, NO_TRUE_MATE, SHARED_DESIGN, Bivtatt, Image
from inkmatch.research.datasets import places
from inkmatch.research.trials import Experiment, Trial, enrolled, saved
from inkmatch.synthetic import marks, postmortem
from inkmatch.synthetic.clutter import with_ruler_and_label

Make = Callable[[Image], Probe]
Alter = Callable[[Pixels], Pixels]


def altered(alter: Alter, cropped: bool = True, location: Callable[[Image], str] = lambda _: "") -> Make:
    return lambda image: Probe(PhotoFile.of(alter(image.crop())), cropped=cropped, location=location(image))


def _boxed(image: Image) -> Probe:
    return Probe(PhotoFile.of(image.crop()), cropped=True)


def _whole(image: Image) -> Probe:
    return Probe(image.path)


def _simulated(simulate: postmortem.Simulation, image: Image) -> Probe:
    rng = np.random.default_rng([1, crc32(image.original.encode())])
    return Probe(PhotoFile.of(simulate(rng, image.read()[0])))


def _marked(mark: Alter, image: Image) -> Pixels:
    return mark(image.read()[0])


def _made(make: Callable[[Image], Pixels], image: Image) -> Probe:
    return Probe(PhotoFile.of(make(image)))


def _middle(pixels: Pixels) -> Pixels:
    """A close-up: a square of the tattoo's middle, half its short side or a third of its long one wide."""
    side = min(min(pixels.shape[:2]), max(min(pixels.shape[:2]) // 2, max(pixels.shape[:2]) // 3))
    top, left = ((length - side) // 2 for length in pixels.shape[:2])
    return pixels[top : top + side, left : left + side]


class PhotoProtocols:
    def __init__(self, folder: Path, work: Path, progress: Progress) -> None:
        self.data, self._work, self._progress = Bivtatt(folder), work, progress
        self.places = places(folder)
        self.mated = [image for image in self.data.mated if image.subject != NO_TRUE_MATE]

    def _gallery(
        self, name: str, alter: Callable[[Image], Pixels] | None = None, boxes: bool = False, *further: Path
    ) -> Gallery:
        rows = [
            {
                "photo": saved(self._work / name / f"{image.original}.png", partial(alter, image))
                if alter
                else image.path.resolve(),
                "subject": image.original,
                "box": image.boxes()[0] if boxes else "",
                "location": self._place(image),
            }
            for image in self.data.originals
        ]
        return enrolled(self._work / name, rows, self._progress, *further)

    def crops(self) -> Gallery:
        return self._gallery("crops", boxes=True)

    def _place(self, image: Image) -> str:
        return self.places.get(image.subject, {}).get("enrolled", "")

    def _wrong_place(self, image: Image) -> str:
        """Another subject's location, with no region in common."""
        own, subjects = set(self._place(image).split(";")), list(self.places.values())
        others = (row["enrolled"] for row in subjects[int(image.subject) :] + subjects)
        return next(place for place in others if not own & set(place.split(";")))

    def trials(self, images: Iterable[Image], make: Make, mated: bool = True, group: str = "") -> list[Trial]:
        found = []
        for image in images:
            own = [each.original for each in self.data.originals if each.subject == image.subject]
            wearer = next((pair for pair in ENTERED_TWICE if image.subject in pair), {image.subject})
            of_wearer = tuple(each.original for each in self.data.originals if each.subject in wearer)
            exclude = (image.original,) if mated else of_wearer
            parity = ["odd" if image.odd else "even"] * (image.subject != NO_TRUE_MATE)
            groups = (group,) if group else (*parity, *["without 34"] * bool(parity and image.transformation)) * mated
            mates = frozenset(own).difference(exclude)
            found.append(
                Trial(
                    f"{image.path.stem} {group}".strip(),
                    image.subject,
                    partial(make, image),
                    mates,
                    exclude,
                    groups,
                )
            )
        return found

    def _covered(self, share: float, cropped: bool = True) -> list[Trial]:
        makers = {
            side: altered(partial(alterations.blacked_out, share=share, side=side), cropped)
            for side in alterations.SIDES
        }
        return [trial for side, make in makers.items() for trial in self.trials(self.mated, make, group=side)]

    def _strangers(self, make: Make) -> list[Trial]:
        return self.trials(
            [each for each in self.data.originals if each.subject not in SHARED_DESIGN], make, mated=False
        )

    def among_distractors(self, manifest: Callable[[], Path]) -> Iterator[Experiment]:
        """Whole photos as the gallery, without and with the manifest's tattoos."""

        def gallery() -> Gallery:
            return self._gallery("distractors", None, False, manifest())

        yield Experiment("whole-covered-50", partial(self._gallery, "whole"), self._covered(0.5))
        yield Experiment("distractors-whole", gallery, self.trials(self.mated, _whole))
        yield Experiment("distractors-covered-50", gallery, self._covered(0.5))
        yield Experiment("distractors-no-mate", gallery, self._strangers(_whole))

    def experiments(self) -> Iterator[Experiment]:
        crops, whole = self.crops, partial(self._gallery, "whole")
        mated, small = partial(self.trials, self.mated), partial(alterations.reduced, longest=48)
        yield Experiment("official", crops, self.trials(self.data.transformed, _boxed))
        yield Experiment("crops", crops, mated(_boxed))
        yield Experiment("whole", whole, mated(_whole))
        for percent in (30, 50, 70):
            yield Experiment(f"covered-{percent}", crops, self._covered(percent / 100))
        yield Experiment("covered-70-detected", whole, self._covered(0.7, cropped=False))
        alters: dict[str, Alter] = {
            "48px": small,
            "mirrored": alterations.mirrored,
            "grey": alterations.grey,
            "faded": alterations.faded,
        }
        yield from (Experiment(name, crops, mated(altered(alter))) for name, alter in alters.items())
        yield Experiment("close-up", whole, mated(altered(_middle, cropped=False)))
        close_ups = partial(self._gallery, "close-ups", lambda image: _middle(image.crop()))
        yield Experiment("close-up-enrolled", close_ups, mated(_whole))
        yield Experiment(
            "painted-out",
            whole,
            mated(lambda image: Probe(PhotoFile.of(alterations.painted_out(*image.read())))),
        )

        yield Experiment("no-mate", whole, self._strangers(_whole))
        for name, mark in (("ruler", with_ruler_and_label), ("seal", marks.with_seal_and_watermark)):
            marked = partial(_marked, mark)
            gallery = partial(self._gallery, name, marked)
            yield Experiment(f"whole-{name}", gallery, mated(partial(_made, marked)))
            yield Experiment(f"no-mate-{name}", gallery, self._strangers(partial(_made, marked)))
        for name, simulate in postmortem.SIMULATIONS.items():
            yield Experiment(f"simulated-{name}", whole, mated(partial(_simulated, simulate)))
        if self.places:
            yield Experiment(
                "crops-wrong-location", crops, mated(altered(lambda pixels: pixels, location=self._wrong_place))
            )
            yield Experiment("48px-right-location", crops, mated(altered(small, location=self._place)))
