"""The models that inkmatch can use."""

from dataclasses import dataclass

from inkmatch import plugins
from inkmatch.errors import UsageError
from inkmatch.messages import Message


@dataclass(frozen=True)
class Model:
    name: str
    source: str
    """A Hugging Face name. Empty where the user supplies the weights."""
    exporter: str
    """The module that converts it."""
    purpose: str
    licence: str
    commit: str | None = None
    """The state of the source that is fetched, so that every laboratory has the same weights."""
    conversion: int = 1
    """Raised whenever the exporter's graphs change, so that older conversions are made again."""
    core: bool = False
    """Whether default settings need it."""


APACHE, YOUR_LICENCE = "Apache-2.0", "that of your weights"
_EXPORT = "inkmatch.models.export"
MODELS = {
    model.name: model
    for model in (
        Model(
            "siglip",
            "google/siglip-base-patch16-224",
            f"{_EXPORT}.siglip",
            "appearance, text",
            APACHE,
            commit="7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
            core=True,
        ),
        Model(
            "dinov2",
            "facebook/dinov2-small",
            f"{_EXPORT}.dinov2",
            "detection, local detail",
            APACHE,
            commit="ed25f3a31f01632728cabb09d1542f84ab7b0056",
            core=True,
        ),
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
    raise UsageError(Message("models-unknown", name=name, names=", ".join(everything())))
