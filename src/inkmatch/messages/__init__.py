"""Notes, refusals and reasons: codes with parameters, worded from one Fluent catalogue.

A code starts with the name of its file: `gallery-no-subject` is in `en/gallery.ftl` and `es/gallery.ftl`. A remedy that
depends on the interface is the message's attribute `.command` or `.page`. Python callers get the command's.
"""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

if TYPE_CHECKING:
    from fluent.runtime import FluentBundle

Language = Literal["en", "es"]
Interface = Literal["command", "page"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
FOLDER = Path(__file__).parent
_LOCALES = {"en": "en-GB", "es": "es-MX"}


@cache
def _bundle(language: Language, area: str) -> "FluentBundle":
    from fluent.runtime import FluentBundle, FluentResource

    bundle = FluentBundle([_LOCALES[language]], use_isolating=False)
    bundle.add_resource(FluentResource((FOLDER / language / f"{area}.ftl").read_text("utf-8")))
    return bundle


def _short(text: str) -> str:
    """Fluent refuses a parameter of over 1,000 characters."""
    return text if len(text) <= 900 else f"{text[:600]} … {text[-200:]}"


def _worded(code: str, parameters: Mapping[str, Any], language: Language, interface: Interface) -> str:
    bundle = _bundle(language, code.partition("-")[0])
    entry = bundle.get_message(code)
    values = {
        name: _short(worded(value, language, interface)) if isinstance(value, str) else value
        for name, value in parameters.items()
    }
    parts = []
    for pattern in filter(None, (entry.value, entry.attributes.get(interface))):
        text, faults = bundle.format_pattern(pattern, values)
        if faults:
            raise faults[0]
        parts.append(str(text))
    return (" " if parts[0].endswith(".") else "; ").join(parts)


class Message(str):
    """As a string it is the English wording, which is what JSON keys hold and Python callers see.

    A parameter is a text, a number or another message. Numbers get separators, so give an id or a row number as text.
    """

    code: str
    parameters: dict[str, str | float]

    def __new__(cls, code: str, /, **parameters: str | float) -> Self:
        message = super().__new__(cls, _worded(code, parameters, "en", "command"))
        message.code, message.parameters = code, parameters
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, **self.parameters), ()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def worded(self, language: Language, interface: Interface = "command") -> str:
        return _worded(self.code, self.parameters, language, interface)


def worded(text: str, language: Language, interface: Interface = "command") -> str:
    """A message in a language. Any other text, such as a user's, stays as it is."""
    return text.worded(language, interface) if isinstance(text, Message) else text


def all_worded(value: Any, language: Language, interface: Interface) -> Any:
    """Dictionaries and lists with each message in them worded."""
    if isinstance(value, dict):
        return {key: all_worded(each, language, interface) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [all_worded(each, language, interface) for each in value]
    return worded(value, language, interface) if isinstance(value, str) else value


def stored(value: Any) -> Any:
    """Dictionaries and lists for JSON, with each message in them as its code and parameters."""
    if isinstance(value, Message):
        return {"$code": value.code, "parameters": stored(value.parameters)}
    if isinstance(value, dict):
        return {key: stored(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [stored(each) for each in value]
    return value


def restored(found: dict[str, Any]) -> Any:
    """The reverse of `stored`, as an `object_hook` for JSON. Galleries hold codes, so released ones must stay."""
    if found.keys() == {"$code", "parameters"} and isinstance(found["parameters"], dict):
        return Message(found["$code"], **found["parameters"])
    return found
