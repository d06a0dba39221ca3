"""Spanish to English, for paper B's written descriptions."""

from functools import cached_property
from typing import Any

from inkmatch.models.adapter import Adapter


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
