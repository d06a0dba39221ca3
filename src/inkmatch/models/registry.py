"""The models that inkmatch can use."""

from dataclasses import dataclass

from inkmatch import plugins
from inkmatch.errors import UsageError


@dataclass(frozen=True)
class Model:
    name: str
    source: str
    """A Hugging Face name. Empty where the user supplies the weights."""
    exporter: str
    """The module that converts it."""
    purpose: str
    licence: str
    revision: int = 1
    """Raised whenever the exporter's graphs change, so that older conversions are made again."""
    core: bool = False
    """Whether default settings need it."""


APACHE, YOUR_LICENCE = "Apache-2.0", "that of your weights"
_EXPORT = "inkmatch.models.export"
MODELS = {
    model.name: model
    for model in (
        Model("siglip", "google/siglip-base-patch16-224", f"{_EXPORT}.siglip", "appearance, text", APACHE, core=True),
        Model("dinov2", "facebook/dinov2-small", f"{_EXPORT}.dinov2", "detection, local detail", APACHE, core=True),
        Model("detector", "", f"{_EXPORT}.detector", "detection, in place of the fitted head", YOUR_LICENCE),
        Model("face", "", f"{_EXPORT}.onnx", "face sketches, in place of DINOv2", YOUR_LICENCE),
    )
}
"""The product's own."""


def everything() -> dict[str, Model]:
    """The product's models, and those that are plugged in."""
    return MODELS | {model.name: model for model in plugins.load("models")}


def named(name: str) -> Model:
    if model := MODELS.get(name) or everything().get(name):
        return model
    raise UsageError(f"there is no model called {name!r}; the models are {', '.join(everything())}")
