"""The image models that the papers compare: CLIP, MobileNetV2 and ResNet."""

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Pixels, unit


class Backbone(Adapter):
    def _outputs(self, pixels: Pixels) -> list[Array]:
        side = self.model.settings["side"]
        return self.graphs["image"](resized(pixels, side, side)[None])

    def vector(self, pixels: Pixels) -> Array:
        return unit(self._outputs(pixels)[0][0])

    def grid(self, pixels: Pixels) -> Array:
        """The last map of features, (rows, columns, width)."""
        features: Array = self._outputs(pixels)[1][0]
        return features
