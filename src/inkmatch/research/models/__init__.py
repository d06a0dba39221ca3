"""The models that only the papers' methods use."""

from inkmatch.models.registry import APACHE, YOUR_LICENCE, Model

_EXPORT = "inkmatch.research.models.export"
MODELS = (
    Model("sam", "facebook/sam-vit-base", f"{_EXPORT}.sam", "masks for pencil and marker", APACHE),
    Model("clip", "openai/clip-vit-base-patch32", f"{_EXPORT}.clip", "a visual feature", "MIT"),
    Model("mobilenet", "google/mobilenet_v2_1.0_224", f"{_EXPORT}.backbone", "a visual feature", "see its page"),
    Model("resnet", "microsoft/resnet-50", f"{_EXPORT}.backbone", "a visual feature", APACHE),
    Model("template", "", f"{_EXPORT}.template", "a visual feature, from `inkmatch train`", YOUR_LICENCE),
    Model("omniglue", "", "inkmatch.models.export.onnx", "a matcher for local and combined", "Apache-2.0, MIT"),
    Model("dinov2-base", "facebook/dinov2-base", f"{_EXPORT}.backbone", "guidance for omniglue", APACHE),
    Model("captioner", "HuggingFaceTB/SmolVLM-256M-Instruct", f"{_EXPORT}.as_is", "captions", APACHE),
    Model("translator", "Helsinki-NLP/opus-mt-es-en", f"{_EXPORT}.as_is", "Spanish for caption", APACHE),
    Model("mpnet", "sentence-transformers/all-mpnet-base-v2", f"{_EXPORT}.sentences", "caption vectors", APACHE),
    Model(
        "minilm",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        f"{_EXPORT}.sentences",
        "the same, multilingual",
        APACHE,
    ),
)
