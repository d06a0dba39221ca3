"""Forensic tattoo search that runs offline on a laboratory's own gallery."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from inkmatch.errors import (
    ConflictError,
    ForbiddenError,
    GalleryError,
    IncompleteError,
    InkmatchError,
    InputError,
    LaterRecordsError,
    ModelError,
    NotFoundError,
    UsageError,
)

# These libraries send telemetry unless told not to before they are imported.
for _switch in ("OPENVINO_TELEMETRY_OPTOUT", "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
    os.environ[_switch] = "1"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

if TYPE_CHECKING:
    from inkmatch.gallery.gallery import Gallery
    from inkmatch.intake.photo import PhotoFile
    from inkmatch.intake.probes import Probe
    from inkmatch.models.device import use_device
    from inkmatch.search.standalone import compare, detect

__version__ = "0.2.0"
__all__ = [
    "ConflictError",
    "ForbiddenError",
    "Gallery",
    "GalleryError",
    "IncompleteError",
    "InkmatchError",
    "InputError",
    "LaterRecordsError",
    "ModelError",
    "NotFoundError",
    "PhotoFile",
    "Probe",
    "UsageError",
    "compare",
    "detect",
    "use_device",
]
_HOMES = {
    "Gallery": "gallery.gallery",
    "PhotoFile": "intake.photo",
    "Probe": "intake.probes",
    "compare": "search.standalone",
    "detect": "search.standalone",
    "use_device": "models.device",
}
_PLUGGED_IN = ("evaluate", "register_captioner", "register_visual")


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import inkmatch` and `--help` stay quick."""
    if name in _PLUGGED_IN:
        return import_module("inkmatch.plugins").load(name)
    if name not in _HOMES:
        raise AttributeError(f"module 'inkmatch' has no attribute {name!r}")
    return getattr(import_module(f"inkmatch.{_HOMES[name]}"), name)
