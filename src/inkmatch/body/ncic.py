"""The NCIC location code that is written for each region."""

from inkmatch.body import regions

_TRUNK = {"head": "HEAD", "neck": "NECK", "chest": "CHEST", "abdomen": "ABDOM", "pelvis": "GROIN"}
_TRUNK |= {"upper back": "BACK", "lower back": "BACK"}
# `{}` is L or R. NCIC has no code for the side of the trunk; the chest is the nearest.
_PAIRED = {
    "shoulder": "{} SHLD",
    "upper arm": "U{} ARM",
    "forearm": "{}F ARM",
    "wrist": "{} WRS",
    "hand": "{} HND",
}
_PAIRED |= {
    "side": "CHEST",
    "thigh": "{} THGH",
    "lower leg": "{} CALF",
    "ankle": "{} ANKL",
    "foot": "{} FOOT",
}


def codes(mask: int) -> list[str]:
    found = (
        _TRUNK.get(name) or _PAIRED[name.partition(" ")[2]].format(name[0].upper()) for name in regions.names(mask)
    )
    return [f"TAT {code}" for code in dict.fromkeys(found)]
