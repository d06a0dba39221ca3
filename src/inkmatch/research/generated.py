"""The synthetic material of the published experiments, made once under the output folder."""

from pathlib import Path

from inkmatch.records import Progress
from inkmatch.research import choices
from inkmatch.synthetic import collection
from inkmatch.synthetic.motifs import Motifs

# Tattoos, views of each, the seed, and which of every ten motifs they may draw on.
SETS = {
    "distractors": (10_000, 1, 1, range(10)),
    "training": (600, 12, 2, range(8)),
    "unseen": (200, 2, 3, range(8, 10)),
}
TRAINING_STEPS = 4000
TRAINED, UNTRAINED = "trained-template", "trained-none"


class Generated:
    def __init__(self, data: Path, out: Path, progress: Progress) -> None:
        self._designs, self._out, self._progress = data / "game-icons.tar.gz", out, progress

    def manifest(self, name: str) -> Path:
        folder, (tattoos, views, seed, tenths) = self._out / "synthetic" / name, SETS[name]
        if not (folder / collection.MANIFEST).exists():
            motifs = Motifs.read(self._designs)
            motifs.names = motifs.names[[place % 10 in tenths for place in range(len(motifs.names))]]
            collection.write(folder, tattoos, views, motifs, seed, self._progress)
        return folder / collection.MANIFEST

    def register_templates(self) -> None:
        """Make the small template network, and its untrained self, visual features."""
        from inkmatch.research import training
        from inkmatch.research.models.template import CONFIG

        for name, steps in (("template", TRAINING_STEPS), ("none", 0)):
            if not (self._out / name / CONFIG).exists():
                training.train(self._out / name, [self.manifest("training")], "small", steps, self._progress)
            choices.visual(self._out / name)
