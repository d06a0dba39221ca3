"""Which method a search uses, and its settings, as `--method` gives them."""

from dataclasses import dataclass, fields, replace

from inkmatch.errors import UsageError

# Each method, and the settings that it takes.
METHODS = {
    "default": (),
    "global": ("visual",),
    "local": ("matcher",),
    "combined": ("visual", "matcher", "threshold"),
    "adaptive": ("visual", "matcher", "threshold"),
    "pencil": ("visual",),
    "marker": ("visual",),
    "caption": ("captioner", "prompt", "encoder"),
    "product": ("visual", "captioner", "prompt", "encoder"),
    "location": (),
    "sift": ("keep",),
}
_CHOICES = {"matcher": ("ours", "omniglue"), "prompt": (1, 2, 3), "encoder": ("mpnet", "minilm")}


@dataclass(frozen=True)
class Method:
    name: str = "default"
    visual: str = "siglip"
    matcher: str = "ours"
    threshold: float = 8.0
    """Paper A's figure, which it chose for OmniGlue. It has not been tuned for our matcher."""
    captioner: str = ""
    """A registered one's name. Otherwise it is the gallery's."""
    prompt: int = 2
    encoder: str = "mpnet"
    keep: float = 1.0

    @classmethod
    def parse(cls, text: str) -> "Method":
        """Read `NAME` or `NAME:SETTING=VALUE,...`."""
        name, _, settings = text.strip().partition(":")
        if name not in METHODS:
            raise UsageError(f"there is no method {name!r}; the methods are {', '.join(METHODS)}")
        method = cls(name)
        for key, _, value in (setting.partition("=") for setting in settings.split(",") if setting):
            if key not in METHODS[name]:
                raise UsageError(f"{name} has no setting {key!r}; it has: {', '.join(METHODS[name]) or 'none'}")
            try:
                method = replace(method, **{key: type(getattr(method, key))(value)})
            except ValueError:
                raise UsageError(f"{key} must be a number, not {value!r}") from None
            if key in _CHOICES and getattr(method, key) not in _CHOICES[key]:
                raise UsageError(f"{key} must be one of {', '.join(map(str, _CHOICES[key]))}")
        if not 0 < method.keep <= 1:
            raise UsageError("keep is a share of the gallery, above 0 and at most 1")
        return method

    def __str__(self) -> str:
        changed = [f"{f.name}={getattr(self, f.name)}" for f in fields(self)[1:] if getattr(self, f.name) != f.default]
        return self.name + (f":{','.join(changed)}" if changed else "")
