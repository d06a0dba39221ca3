"""The models that only the papers' methods use."""

from inkmatch.models.registry import APACHE, YOUR_LICENCE, Model

_EXPORT = "inkmatch.research.models.export"
MODELS = (
    Model(
        "sam",
        "facebook/sam-vit-base",
        f"{_EXPORT}.sam",
        "masks for pencil and marker",
        APACHE,
        commit="70c1a07f894ebb5b307fd9eaaee97b9dfc16068f",
    ),
    Model("clip", "openai/clip-vit-base-patch32", f"{_EXPORT}.clip", "a visual feature", "MIT"),
    Model("mobilenet", "google/mobilenet_v2_1.0_224", f"{_EXPORT}.backbone", "a visual feature", "see its page"),
    Model(
        "resnet",
        "microsoft/resnet-50",
        f"{_EXPORT}.backbone",
        "a visual feature",
        APACHE,
        commit="34c2154c194f829b11125337b98c8f5f9965ff19",
    ),
    Model("template", "", f"{_EXPORT}.template", "a visual feature, from `inkmatch train`", YOUR_LICENCE),
    Model("omniglue", "", "inkmatch.models.export.onnx", "a matcher for local and combined", "Apache-2.0, MIT"),
    Model(
        "dinov2-base",
        "facebook/dinov2-base",
        f"{_EXPORT}.backbone",
        "guidance for omniglue",
        APACHE,
        commit="f9e44c814b77203eaa57a6bdbbd535f21ede1415",
    ),
    Model(
        "captioner",
        "HuggingFaceTB/SmolVLM-256M-Instruct",
        f"{_EXPORT}.as_is",
        "captions",
        APACHE,
        commit="d039ab0d4b9311b617e8ffec1d06c8464364aeb3",
    ),
    Model("translator", "Helsinki-NLP/opus-mt-es-en", f"{_EXPORT}.as_is", "Spanish for caption", APACHE),
    Model(
        "mpnet",
        "sentence-transformers/all-mpnet-base-v2",
        f"{_EXPORT}.sentences",
        "caption vectors",
        APACHE,
        commit="e8c3b32edf5434bc2275fc9bab85f82640a19130",
    ),
    Model(
        "minilm",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        f"{_EXPORT}.sentences",
        "the same, multilingual",
        APACHE,
        commit="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ),
)
