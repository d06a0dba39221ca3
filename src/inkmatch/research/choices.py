"""Lists of methods, visual models, captioners and prompts, as every method that they spell."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from inkmatch.errors import UsageError
from inkmatch.research.models import captioners
from inkmatch.research.papers import visuals
from inkmatch.research.papers.methods import METHODS, Method


def _label(text: str) -> str:
    return re.sub(r"[,=:\s]+", "-", text)


def visual(given: str | Path) -> str:
    """A name, or the folder of a trained template network."""
    if given in visuals.names() or not Path(given).is_dir():
        visuals.named(str(given))
        return str(given)
    from inkmatch.research.models import template

    network, digest = template.read(Path(given))
    visuals.register_visual(name := _label(f"trained-{Path(given).resolve().name}"), network.embed, digest)
    return name


def _captioner(given: str) -> str:
    """`local`, a registered name, `MODEL@URL`, or a folder or Hugging Face name."""
    if given == "local" or given in captioners.REGISTERED:
        return given * (given != "local")
    model, at, server = given.partition("@http")
    captioners.REGISTERED[_label(model)] = captioners.served(f"http{server}", model) if at else captioners.local(given)
    return _label(model)


def methods(
    named: Sequence[str], visual_models: Sequence[str | Path], captioner_models: Sequence[str], prompts: Sequence[int]
) -> list[str]:
    """Each method with each value that it takes. A list that none of them takes brings its own method."""
    lists: dict[str, Sequence[object]] = {
        "visual": list(map(visual, visual_models)),
        "captioner": list(map(_captioner, captioner_models)),
        "prompt": prompts,
    }
    if any(len(set(values)) < len(values) for values in lists.values()):
        raise UsageError("two of the models or prompts have one name; give each once")
    parsed = {text: Method.parse(text) for text in named or ["default"]}
    for setting, own in (("visual", "global"), ("captioner", "caption"), ("prompt", "caption")):
        if lists[setting] and not any(setting in METHODS[each.name] for each in parsed.values()):
            parsed[own] = Method(own)
    spelt = []
    for text, method in parsed.items():
        visuals.named(method.visual)
        free = {
            key: each for key, each in lists.items() if each and key in METHODS[method.name] and f"{key}=" not in text
        }
        spelt += [replace(method, **dict(zip(free, values, strict=True))) for values in product(*free.values())]  # type: ignore[arg-type]
    return list(dict.fromkeys(str(Method.parse(str(each))) for each in spelt))
