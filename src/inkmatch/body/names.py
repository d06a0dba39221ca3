"""Reads a body location as people write it, in English, Spanish or NCIC code."""

import difflib
import re
from functools import lru_cache

from inkmatch.body import regions
from inkmatch.body.regions import PAIRED, REGIONS, SIDES, TRUNK
from inkmatch.errors import UsageError
from inkmatch.text import words

# The parts that a term may mean: the terms, and the NCIC codes without TAT or RTAT and the side.
_MEANINGS = {
    "head": "head, face, scalp, forehead, cheek, chin, ear, behind ear, eye, eyelid, eyebrow, nose, lip, "
    "upper lip, lower lip, temple, jaw, cabeza, cara, rostro, frente, mejilla, menton, barbilla, oreja, "
    "detras oreja, ojo, ceja, nariz, labio, sien, chk, fhd, lwlip, uplip",
    "neck": "neck, nape, throat, cuello, nuca, garganta",
    "chest": "chest, breast, pectoral, pec, sternum, collarbone, clavicle, pecho, torax, seno, mama, esternon, "
    "clavicula, brst",
    "abdomen": "abdomen, stomach, belly, navel, tummy, vientre, estomago, panza, barriga, ombligo, abdom, abdm",
    "upper back": "upper back, shoulder blade, scapula, espalda alta, espalda superior, omoplato, escapula",
    "lower back": "lower back, lumbar, espalda baja, espalda inferior",
    "upper back, lower back": "back, spine, espalda, columna",
    "pelvis": "pelvis, groin, buttock, butt, pubis, genitals, penis, ingle, gluteo, nalga, genitales, pene, "
    "buttk, butk",
    "pelvis, side, thigh": "hip, cadera",
    "shoulder": "shoulder, deltoid, hombro, deltoides, shld",
    "upper arm": "upper arm, bicep, biceps, tricep, triceps, brazo superior, brazo alto",
    "forearm": "forearm, fore arm, lower arm, antebrazo, farm",
    "upper arm, forearm": "elbow, codo, elb",
    "shoulder, upper arm, forearm, wrist": "arm, sleeve, brazo, manga",
    "wrist": "wrist, muneca, wrs",
    "hand": "hand, finger, thumb, knuckle, palm, mano, dedo, dedo mano, pulgar, nudillo, palma, palma mano, "
    "hnd, fngr, fgr",
    "side": "side, rib, ribcage, rib cage, flank, costado, costilla, flanco",
    "abdomen, lower back, side": "waist, cintura",
    "thigh": "thigh, upper leg, muslo, thgh",
    "lower leg": "lower leg, calf, calves, shin, pantorrilla, espinilla, gemelo, pierna inferior",
    "thigh, lower leg": "knee, rodilla",
    "thigh, lower leg, ankle": "leg, pierna",
    "ankle": "ankle, tobillo, ankl",
    "foot": "foot, feet, toe, heel, instep, pie, dedo pie, talon, empeine",
    "chest, abdomen, upper back, lower back, side": "torso, trunk, tronco",
    ", ".join(TRUNK + PAIRED): "full body, whole body, cuerpo entero, todo cuerpo, flbody, flbod",
}
_TERMS = {term: parts.split(", ") for parts, terms in _MEANINGS.items() for term in terms.split(", ")}
_SIDE_WORDS = {
    **dict.fromkeys(("left", "l", "lt", "izquierdo", "izquierda", "izq", "izdo", "izda"), "left"),
    **dict.fromkeys(("right", "r", "rt", "derecho", "derecha", "der", "dcho", "dcha"), "right"),
}
_ASPECTS = re.compile(r"\b(back|front|side|top) of\b|\b(cara|parte) (?=\w)(?!izq|der)|\b(dorso|lado) ")
_FILLERS = frozenset(
    "the on of his her their both inner outer inside outside front rear mid middle area region el la los las "
    "de del en su ambos ambas interno interna externo externa interior exterior anterior posterior lateral "
    "zona".split()
)
_HEIGHTS = frozenset("upper lower superior inferior alta alto baja bajo".split())
_UNKNOWN = frozenset(("", "unknown", "unk", "na", "n a", "none", "desconocido", "desconocida", "se desconoce"))
_SEPARATORS = re.compile(r"[;,+&\n]|(?<=\w\w)\s*/|\s(?:and|or|y|o)\s", re.IGNORECASE)


def _ncic(code: str) -> list[str]:
    """The words of an NCIC code, whose spacing is irregular and whose side may be a first letter."""
    if code in ("ularm", "urarm"):
        return [code[1], "upper", "arm"]
    return [code] if code in _TERMS else [code[:1], code[1:]]


def _one(text: str) -> int:
    found = words(text)
    if " ".join(found) in _UNKNOWN:
        return 0
    if found[0] in ("tat", "rtat"):
        found = _ncic("".join(found[1:]))
    found = _ASPECTS.sub(" ", " ".join(found)).split()
    found = [w[:-1] if w[:-1] in _TERMS | _SIDE_WORDS and w[-1] == "s" else w for w in found]
    sides = {_SIDE_WORDS[word] for word in found if word in _SIDE_WORDS} or set(SIDES)
    rest = [word for word in found if word not in _SIDE_WORDS and word not in _FILLERS]
    for kept in (rest, rest[::-1], [word for word in rest if word not in _HEIGHTS and word != "side"]):
        if parts := _TERMS.get(" ".join(kept)):
            return regions.mask(p if p in TRUNK else f"{side} {p}" for p in parts for side in sides)
    nearest = difflib.get_close_matches(" ".join(found)[:80], [*REGIONS, *_TERMS], 1, 0)[0]
    raise UsageError(f"{text.strip()!r} is not a body location; the nearest is {nearest!r}")


@lru_cache(4096)
def parse(text: str) -> int:
    """Every region that the text may mean; 0 for none given."""
    found = 0
    for part in _SEPARATORS.split(text):
        found |= _one(part)
    return found
