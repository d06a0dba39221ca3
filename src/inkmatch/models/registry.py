"""The models that inkmatch can use."""

from dataclasses import dataclass

from inkmatch.errors import UsageError


@dataclass(frozen=True)
class Model:
    name: str
    source: str
    """A Hugging Face name. Empty where the user supplies the weights."""
    exporter: str
    """The module of `inkmatch.models.export` that converts it."""
    purpose: str
    licence: str
    revision: int = 1
    """Raised whenever the exporter's graphs change, so that older conversions are made again."""
    core: bool = False
    """Whether default settings need it."""


_APACHE, _YOURS, _SENTENCES = "Apache-2.0", "that of your weights", "sentence-transformers"
MODELS = {
    model.name: model
    for model in (
        Model("siglip", "google/siglip-base-patch16-224", "siglip", "appearance, text", _APACHE, core=True),
        Model("dinov2", "facebook/dinov2-small", "dinov2", "detection, local detail", _APACHE, core=True),
        Model("detector", "", "detector", "detection, in place of the fitted head", _YOURS),
        Model("face", "", "onnx", "face sketches, in place of DINOv2", _YOURS),
        Model("sam", "facebook/sam-vit-base", "sam", "masks for pencil and marker", _APACHE),
        Model("clip", "openai/clip-vit-base-patch32", "clip", "a visual feature", "MIT"),
        Model("mobilenet", "google/mobilenet_v2_1.0_224", "backbone", "a visual feature", "see its page"),
        Model("resnet", "microsoft/resnet-50", "backbone", "a visual feature", _APACHE),
        Model("template", "", "template", "a visual feature, from `inkmatch train`", _YOURS),
        Model("omniglue", "", "onnx", "a matcher for local and combined", "Apache-2.0, MIT"),
        Model("dinov2-base", "facebook/dinov2-base", "backbone", "guidance for omniglue", _APACHE),
        Model("captioner", "HuggingFaceTB/SmolVLM-256M-Instruct", "as_is", "captions", _APACHE),
        Model("translator", "Helsinki-NLP/opus-mt-es-en", "as_is", "Spanish for caption", _APACHE),
        Model("mpnet", f"{_SENTENCES}/all-mpnet-base-v2", "sentences", "caption vectors", _APACHE),
        Model(
            "minilm",
            f"{_SENTENCES}/paraphrase-multilingual-MiniLM-L12-v2",
            "sentences",
            "the same, multilingual",
            _APACHE,
        ),
    )
}


def named(name: str) -> Model:
    if name not in MODELS:
        raise UsageError(f"there is no model called {name!r}; the models are {', '.join(MODELS)}")
    return MODELS[name]
