"""Fonts for the PDF: DejaVu, and whichever of the machine's fonts have the characters that it lacks."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont
from matplotlib import font_manager

REGULAR, BOLD = (Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{s}.ttf") for s in ("", "-Bold"))


@cache
def _characters(path: Path) -> frozenset[int]:
    with (
        suppress(Exception),
        TTFont(path, fontNumber=0, lazy=True) as font,
    ):  # A broken font has no characters.
        return frozenset(font.getBestCmap() if "glyf" in font or "CFF " in font else ())
    return frozenset()


@cache
def _installed() -> list[Path]:
    paths = map(Path, font_manager.findSystemFonts())
    return sorted(paths, key=lambda path: ("Regular" not in path.name, "Sans" not in path.name, path.name))


def fallbacks(text: str) -> tuple[list[Path], set[str]]:
    """The further fonts that a text needs, and the characters that no font here has."""
    missing, chosen = {ord(c) for c in text if not c.isspace()} - _characters(REGULAR), []
    for path in _installed() if missing else ():
        if missing and missing & _characters(path) and "LastResort" not in path.name:
            chosen.append(path)
            missing -= _characters(path)
    return chosen, set(map(chr, missing))
