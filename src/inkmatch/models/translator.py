"""The models that write text, for paper B: a captioner, here or on a server, and a translator."""

import base64
import json
import os
import urllib.request
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
from PIL import Image

from inkmatch.errors import ModelError, UsageError
from inkmatch.models.adapter import Adapter
from inkmatch.records import Pixels

MOST_TOKENS = 60
"""Paper B found that short captions beat long ones."""


class LocalCaptioner(Adapter):
    name = "captioner"

    @property
    def origin(self) -> str:
        return self.model.origin

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        import transformers

        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        processor = transformers.AutoProcessor.from_pretrained(self.model.folder, backend="pil")
        # A tattoo is one subject. Tiling it would cost seventeen times as much.
        processor.image_processor.do_image_splitting = False
        return processor, transformers.AutoModelForImageTextToText.from_pretrained(self.model.folder).eval()

    def caption(self, pixels: Pixels, prompt: str) -> str:
        processor, model = self._parts
        content = [{"type": "image"}, {"type": "text", "text": prompt}]
        text = processor.apply_chat_template([{"role": "user", "content": content}], add_generation_prompt=True)
        inputs = processor(text=text, images=[Image.fromarray(pixels)], return_tensors="pt")
        tokens = model.generate(**inputs, max_new_tokens=MOST_TOKENS, do_sample=False)
        return str(processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))


@dataclass(frozen=True)
class ServedCaptioner:
    """A model behind an OpenAI-compatible server. Pictures are sent to it, so only a user may name one."""

    server: str
    model: str

    def __post_init__(self) -> None:
        if not self.server.startswith(("http://", "https://")) or not self.model:
            raise UsageError("give the server as an http or https URL, such as .../v1, and its model's name")

    @property
    def origin(self) -> str:
        return f"{self.model} at {self.server}"

    def caption(self, pixels: Pixels, prompt: str) -> str:
        image = base64.b64encode(cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes()).decode()
        content = [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{image}"}},
            {"type": "text", "text": prompt},
        ]
        body = {"model": self.model, "messages": [{"role": "user", "content": content}]}
        request = urllib.request.Request(
            f"{self.server.rstrip('/')}/chat/completions",
            json.dumps({**body, "max_tokens": MOST_TOKENS, "temperature": 0}).encode(),
            {"Content-Type": "application/json"},
        )
        if key := os.environ.get("INKMATCH_CAPTION_KEY"):
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        try:
            with urllib.request.urlopen(request, timeout=300) as response:
                return str(json.load(response)["choices"][0]["message"]["content"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(f"{self.server} gave no caption ({error}); check it and run again") from error


Captioner = LocalCaptioner | ServedCaptioner


class Translator(Adapter):
    name = "translator"

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        folder = self.model.folder
        return AutoTokenizer.from_pretrained(folder), AutoModelForSeq2SeqLM.from_pretrained(folder).eval()

    def english(self, sentences: list[str]) -> str:
        tokenizer, model = self._parts
        inputs = tokenizer(sentences, return_tensors="pt", padding=True, truncation=True)
        tokens = model.generate(**inputs, max_new_tokens=2 * inputs["input_ids"].shape[1] + 8)
        return " ".join(tokenizer.batch_decode(tokens, skip_special_tokens=True))
