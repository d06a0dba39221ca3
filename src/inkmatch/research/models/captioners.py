"""Paper B's captioners: a model here, one on a server, or a function of the user's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from inkmatch.errors import ModelError, UsageError
from inkmatch.models import device, library, runtime
from inkmatch.models.threads import Batched
from inkmatch.records import Pixels

if TYPE_CHECKING:
    from inkmatch.research.models.caption_server import CaptionServer

MOST_TOKENS = 60
"""Paper B found that short captions beat long ones."""
BATCH = 24


@dataclass(frozen=True)
class Captioner:
    caption: Callable[[Pixels, str], str]
    """From a picture and a prompt."""
    origin: str
    threads: int = 1
    """How many calls it takes at once."""


class _VisionLanguage:
    def __init__(self, folder: Path, where: str) -> None:
        self._folder, self._device = folder, where
        self.caption = Batched(self._captions, 0.1)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        import transformers

        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        processor = transformers.AutoProcessor.from_pretrained(self._folder, backend="pil")
        # A tattoo is one subject. Tiling it would cost seventeen times as much.
        processor.image_processor.do_image_splitting, processor.tokenizer.padding_side = False, "left"
        kind = "float16" if self._device != "cpu" else "bfloat16" if runtime.has_bfloat16() else "float32"
        model: Any = transformers.AutoModelForImageTextToText.from_pretrained(
            self._folder, dtype=kind, use_safetensors=True
        )
        return processor, model.to(self._device).eval()

    def _captions(self, asked: list[tuple[Pixels, str]]) -> list[str]:
        processor, model = self._parts
        chats = [[{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": p}]}] for _, p in asked]
        inputs = processor(
            text=processor.apply_chat_template(chats, add_generation_prompt=True),
            images=[[Image.fromarray(pixels)] for pixels, _ in asked],
            padding=True,
            return_tensors="pt",
        ).to(self._device, model.dtype)
        tokens = model.generate(**inputs, max_new_tokens=MOST_TOKENS, do_sample=False)
        return list(processor.batch_decode(tokens[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True))


_loaded = cache(_VisionLanguage)


@cache
def _checkpoint(source: str) -> tuple[Path, str]:
    from inkmatch.models.export.checkpoint import Checkpoint

    try:
        found = Checkpoint("captioner", source)
    except (OSError, ValueError) as error:
        raise ModelError(f"the captioner {source} cannot be loaded: {str(error).splitlines()[0]}") from error
    return found.folder, f"captioner@{found.weights[:12]}/r1"


def local(source: str | None = None) -> Captioner:
    """The installed model, or that of a folder or Hugging Face name."""

    def files() -> tuple[Path, str]:
        return _checkpoint(source) if source else ((found := library.require("captioner")).folder, found.origin)

    def caption(pixels: Pixels, prompt: str) -> str:
        return _loaded(files()[0], device.current()).caption((pixels, prompt))

    return Captioner(caption, files()[1], BATCH)


@cache
def _client(server: str, model: str) -> "CaptionServer":
    from inkmatch.research.models.caption_server import CaptionServer

    return CaptionServer(server, model, MOST_TOKENS)


def served(server: str, model: str) -> Captioner:
    """A model behind an OpenAI-compatible server. Pictures are sent to it, so only a user may name one."""
    if not server.startswith(("http://", "https://")) or not model:
        raise UsageError("give the server as an http or https URL, such as .../v1, and its model's name")

    def caption(pixels: Pixels, prompt: str) -> str:
        return _client(server, model).caption(pixels, prompt)

    return Captioner(caption, f"{model} at {server}")


REGISTERED: dict[str, Captioner] = {}


def register_captioner(name: str, caption: Callable[[Pixels, str], str], version: str) -> None:
    """Make `captioner=NAME` usable in methods. `caption` takes (height, width, 3) uint8 RGB and a prompt.

    Captions are stored under `version`; change it whenever the model changes.
    """
    REGISTERED[name] = Captioner(caption, f"{name}@{version}")


def named(name: str) -> Captioner:
    if name not in REGISTERED:
        raise UsageError(f"there is no captioner {name!r}; `inkmatch.register_captioner` adds one")
    return REGISTERED[name]
