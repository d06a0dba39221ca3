"""The standard's codes for what a tattoo shows. Only these may stand in the coded items of fields 10.042 and 10.043."""

# Each class's last subclass is its miscellaneous one.
_SUBCLASSES = {
    "HUMAN": "MFACE FFACE ABFACE MBODY FBODY ABBODY ROLES SPORT MBPART FBPART ABBPART SKULL MHUMAN",
    "ANIMAL": "CAT DOG DOMESTIC VICIOUS HORSE WILD SNAKE DRAGON BIRD INSECT ABSTRACT PARTS MANIMAL",
    "PLANT": "NARCOTICS REDFL BLUEFL YELFL DRAW ROSE TULIP LILY MPLANT",
    "FLAG": "USA STATE NAZI CONFED BRIT MFLAG",
    "OBJECT": "FIRE WEAP PLANE VESSEL TRAIN VEHICLE MYTH SPORT NATURE MOBJECTS",
    "ABSTRACT": "FIGURE SLEEVE BRACE ANKLET NECKLC SHIRT BODBND HEDBND MABSTRACT",
    "SYMBOL": "NATION POLITIC MILITARY FRATERNAL PROFESS GANG MSYMBOLS",
    "OTHER": "WORDING FREEFRM MISC",
}
_COLOURS = frozenset("BLACK BLUE BROWN GRAY GREEN MULTI ORANGE OUTLINE PURPLE RED WHITE YELLOW".split())
_MOST_COLOURS = 6


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.upper().replace(",", ";").replace("GREY", "GRAY").split(";")]


def classified(classes: str, subclasses: str) -> tuple[str, str]:
    """The first class that is a code, with a subclass of its own; what is not known is miscellaneous."""
    kind = next((each for each in _listed(classes) if each in _SUBCLASSES), "OTHER")
    own = _SUBCLASSES[kind].split()
    return kind, next((each for each in _listed(subclasses) if each in own), own[-1])


def colours(text: str) -> list[str]:
    return [each for each in dict.fromkeys(_listed(text)) if each in _COLOURS][:_MOST_COLOURS]
