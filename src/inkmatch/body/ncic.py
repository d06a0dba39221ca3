"""The NCIC location codes for a place. A code never says more than the place does: no side, no part of a part."""

import re

from inkmatch.body import names
from inkmatch.text import folded

# Each code is listed for either side and then, where NCIC has them, with `{}` for L or R.
_BY_REGION = (
    "HEAD, NECK, CHEST, ABDOM, BACK, SHLD, {} SHLD, U{} ARM, FARM, {}F ARM, WRS, {} WRS, HAND, {} HND, ARM, {} ARM, "
    "THGH, {} THGH, CALF, {} CALF, ANKL, {} ANKL, FOOT, {} FOOT, LEG, {} LEG"
)
# These share their regions with others, and so need a word of their own in the place.
_BY_WORD = {
    "elbow|codo": "ELBOW, {}ELBOW",
    "knee|rodilla": "KNEE, {} KNEE",
    "hip|cadera": "HIP, {} HIP",
    "butt|buttock|gluteo|nalga": "BUTTK, {} BUTK",
    "groin|ingle": "GROIN",
    "finger|thumb|pulgar": "FNGR, {} FGR",
    "forehead": "FHD",
    "cheek|mejilla": "CHEEK, {} CHK",
    "chin|menton|barbilla": "CHIN",
    "shin|espinilla": "LEG, {} LEG",
}
_CODE = re.compile(r"R?TAT [A-Z ]{3,7}")


def _narrowest(listed: str, regions: int, sides: str) -> str | None:
    """The code that holds all of the regions and least besides. NCIC has none for the ribs, torso or pelvis."""
    templates = reversed(listed.split(", "))
    candidates = [f"TAT {each.format(side)}" for each in templates for side in (sides if "{}" in each else "-")]
    fitting = [code for code in candidates if regions and not regions & ~names.parse(code)]
    return min(fitting, key=lambda code: names.parse(code).bit_count(), default=None)


def _code(place: list[str]) -> str | None:
    regions, sides = names.regions_of(place), names.sides(place)
    side = sides.pop()[0].upper() if len(sides) == 1 else ""
    named = [listed for words, listed in _BY_WORD.items() if set(words.split("|")) & set(place)]
    return next(filter(None, (_narrowest(listed, regions, side) for listed in (*named, _BY_REGION))), None)


def codes(location: str, regions: int = 0) -> list[str]:
    """One for each place in the location that has one; without a location, one for all the regions."""
    found = [] if location else [_narrowest(_BY_REGION, regions, "LR")]
    for part in location.split(";"):
        written, places = folded(part).upper(), names.places(part)
        found += [written] if _CODE.fullmatch(written) and places else map(_code, places)
    return [code for code in dict.fromkeys(found) if code]
