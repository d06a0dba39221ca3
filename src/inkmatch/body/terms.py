"""What registers call the parts of the body, in English and Spanish: anatomy, abbreviations and slang.

Terms are without accents, and singular unless the plural is irregular.
"""

from dataclasses import dataclass

from inkmatch.body.regions import PAIRED, TRUNK


@dataclass(frozen=True)
class Site:
    """A named part of the body. It may be finer than a region, as a finger is, or span several."""

    name: str
    parts: tuple[str, ...]
    """The regions that it may lie in, without their side."""


# The parts, and then each site in them. A site's first term names it.
_SITES = {
    "head": (
        "head, scalp, occipital, parietal, cranial, hairline, cabeza, cuero cabelludo, craneal, cefalica",
        "face, facial, forehead, fhd, cheek, chk, cheekbone, chin, nose, temple, jaw, cara, rostro, frente, mejilla, "
        "cachete, pomulo, menton, barbilla, nariz, sien, mandibula, malar, cigomatica",
        "ear, earlobe, mastoid, oreja, oido, auricular, retroauricular, mastoidea, lobulo",
        "eye, eyelid, eyebrow, brow, ojo, ceja, parpado, ciliar, orbitaria",
        "lip, lwlip, uplip, labio",
    ),
    "neck": ("neck, throat, cervical, cuello, garganta, pescuezo", "nape, nuca"),
    "chest": (
        "chest, pectoral, pec, pectoralis, sternum, sternal, thorax, thoracic, pecho, torax, hemitorax, toracica, "
        "toracico, esternon, esternal, precordial",
        "breast, brst, nipple, cleavage, boob, seno, mama, mamaria, pezon, tetilla, chichi, bubi",
        "collarbone, collar bone, clavicle, clavicular, subclavicular, infraclavicular, supraclavicular, clavicula",
    ),
    "abdomen": (
        "abdomen, abdominal, abdom, abdm, abd, stomach, belly, tummy, epigastric, vientre, estomago, panza, barriga, "
        "hemiabdomen, epigastrio, mesogastrio, hipogastrio, hipocondrio",
        "navel, naval, belly button, bellybutton, umbilicus, umbilical, periumbilical, ombligo",
    ),
    "upper back": (
        "shoulder blade, shoulderblade, scapula, scapulae, scapular, interscapular, suprascapular, omoplato, "
        "escapula, escapular, interescapular, supraescapular, infraescapular, subescapular, paleta, paletilla",
        "trapezius, trapecio",
    ),
    "lower back": (
        "lumbar, small of back, small of the back, small of her back, small of his back, tramp stamp, sacrum, sacral, "
        "lumbosacral, tailbone, coccyx, sacro, sacra, lumbosacra, coxis, rabadilla",
    ),
    "upper back, lower back": (
        "back, espalda, lomo, dorsolumbar, posterior thorax, torax posterior, posterior torso, posterior trunk",
        "spine, spinal, backbone, columna, vertebral, espina dorsal",
    ),
    "pelvis": (
        "pelvis, pelvic, groin, pubis, pubic, suprapubic, inguinal, bikini line, bikini area, panty line, genital, "
        "penis, ingle, pubica, pubiana, pelvica, pene, fosa iliaca, iliaca, iliac",
        "buttock, butt, butt cheek, buttk, butk, gluteal, gluteus, glute, gluteo, glutea, nalga, pompa, pompi",
    ),
    "pelvis, side, thigh": ("hip, cadera",),
    "shoulder": ("shoulder, shld, shldr, deltoid, hombro, deltoides, deltoidea, deltoideo",),
    "upper arm": ("bicep, biceps, tricep, triceps, upperarm, humerus, brachial, braquial, conejo, mollero",),
    "forearm": ("forearm, fore arm, farm, antebrazo, ante brazo, antebraquial",),
    "upper arm, forearm": ("elbow, elb, antecubital, codo",),
    "shoulder, upper arm, forearm, wrist": (
        "arm, sleeve, upper extremity, upper extremities, upper limb, brazo, manga, extremidad superior, "
        "extremidades superiores, miembro superior, miembro toracico, extremidad toracica",
    ),
    "wrist": ("wrist, wrs, muneca, carpo",),
    "hand": (
        "hand, hnd, palm, mano, palma, metacarpo",
        "finger, fngr, fgr, forefinger, index finger, pointer finger, ring finger, middle finger, "
        "little finger, pinky finger, pinky, pinkie, knuckle, dedo, nudillo, falange, indice, anular, menique",
        "thumb, thenar, web of, web space, webspace, webbing, pulgar, tenar",
    ),
    "side": (
        "rib, ribcage, rib cage, flank, lateral chest, lateral torso, costado, costilla, costillar, flanco, costal, "
        "parrilla costal, intercostal",
    ),
    "side, upper arm": ("armpit, underarm, axilla, axillary, axila, axilar, sobaco",),
    "abdomen, lower back, side": ("waist, waistline, cintura",),
    "thigh": ("thigh, thgh, femoral, quadricep, hamstring, muslo, entrepierna",),
    "lower leg": (
        "calf, calves, shin, tibia, tibial, pretibial, pantorrilla, espinilla, gemelo, chamorro, canilla, peroneal",
    ),
    "thigh, lower leg": ("knee, kneecap, patella, popliteal, rodilla, rotula, corva, poplitea, popliteo",),
    "thigh, lower leg, ankle": (
        "leg, lower extremity, lower extremities, lower limb, pierna, extremidad inferior, extremidades inferiores, "
        "miembro inferior, miembro pelvico, extremidad pelvica",
    ),
    "ankle": ("ankle, ankl, malleolus, achilles, tobillo, maleolo, maleolar",),
    "foot": ("foot, feet, heel, instep, pie, talon, empeine, metatarso", "toe, ortejo, dedo del pie, dedo de pie"),
    "chest, abdomen, upper back, lower back, side": ("torso, trunk, upper body, tronco",),
    ", ".join(TRUNK + PAIRED): ("full body, whole body, cuerpo entero, todo el cuerpo, todo cuerpo, flbody, flbod",),
}
SITES = {
    term: Site(terms.partition(",")[0], tuple(parts.split(", ")))
    for parts, sites in _SITES.items()
    for terms in sites
    for term in terms.split(", ")
}
FLANK = SITES["rib"]
"""What "left side" means when no other part is named."""

AMBIGUOUS = frozenset(
    "head face eye lip ear nose chin cheek temple jaw tongue palm heel trunk farm naval brow spine sleeve "
    "cabeza cara rostro frente ojo labio nariz oreja mama paleta conejo manga palma columna tronco talon gemelo "
    "pompa sacro sacra indice trapecio lomo cuerpo".split()
)
"""Terms that as often name what a tattoo shows. They are a place only where the words around them say so."""

SIDE_WORDS = {
    **dict.fromkeys("left l lt lft izquierdo izquierda izq izqu izqda izqdo izdo izda iz zurda".split(), "left"),
    **dict.fromkeys("right r rt rgt rght derecho derecha der dcho dcha dere drcha".split(), "right"),
}
HEIGHTS = {
    **dict.fromkeys("upper up top superior alta alto proximal".split(), "upper"),
    **dict.fromkeys("lower low lw bottom inferior baja bajo distal".split(), "lower"),
}
BY_HEIGHT = {
    ("arm", "upper"): ("upper arm",),
    ("arm", "lower"): ("forearm",),
    ("leg", "upper"): ("thigh",),
    ("leg", "lower"): ("lower leg",),
    ("back", "upper"): ("upper back",),
    ("back", "lower"): ("lower back",),
    ("spine", "upper"): ("upper back",),
    ("spine", "lower"): ("lower back",),
}
ASPECTS = frozenset(
    "inner outer inside outside front rear mid middle center centre central midline area region side aspect surface "
    "portion part third quadrant wall base anterior posterior lateral medial dorsal dorsum ventral volar palmar "
    "radial ulnar extensor flexor palmside midportion inferolateral superolateral median "
    " interior exterior anterolateral posterolateral anteromedial posteromedial antero postero ant post "
    "lat backside underside both each either opposite other bilateral entire whole "
    "lado parte zona tercio medio media interno interna externo externa dorso frontal trasera trasero delantera "
    "centro cuadrante ambos ambas cada otro otra anterointerna anteroexterna posteroexterna posterointerna "
    "cubital nivel altura atras enfrente lateralidad".split()
)
"""Words that say where on a part, and leave its region as it is."""
SURFACES = {
    word: words.partition(" ")[0]
    for words in (
        "front anterior ant frontal delantera enfrente ventral volar",
        "rear posterior post dorsal dorsum dorso trasera trasero atras backside",
        "inner inside interior medial interno interna",
        "outer outside exterior lateral lat externo externa",
        "middle mid center centre central midline centro",
    )
    for word in words.split()
}
"""The aspects that two records can agree in, each under one name."""
