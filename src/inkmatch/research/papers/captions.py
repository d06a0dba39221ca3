"""Paper B's captions. They say what is drawn; whatever a model says about the wearer is dropped."""

import re

from inkmatch.models.adapter import resized
from inkmatch.records import Pixels
from inkmatch.research.models.captioners import Captioner
from inkmatch.text import sentences, tidy

# The paper's prompts (its section 4.1). Its third for faces asks for race; ours asks for visible features.
TATTOO_PROMPTS = (
    "Can you describe this tattoo?",
    "Describe the elements present in this tattoo.",
    "Describe the elements present in this tattoo. Focus on colors, shapes, styles, text, and meaningful objects.",
)
FACE_PROMPTS = (
    "Can you describe this face?",
    "Describe the facial elements of this person.",
    "Describe the facial elements of this person. Focus on the visible shapes and sizes of the features.",
)
_PROFILING = re.compile(
    r"\b(gangs?|cartels?|affiliat\w+|member(ship)?s? of|criminal\w*|prison\w*|supremac\w+|race|racial\w*|ethnic\w*"
    r"|descent|heritage|ancestry|nationality|caucasian|asian|african|hispanic|latin[oa]|arab|indigenous"
    r"|(white|black|brown) (man|woman|male|female|person|boy|girl)|skinned|complexion|skin (tone|colou?r)"
    r"|religio\w+|faith|belie\w+|devout|christian\w*|catholic|muslim|islam\w*|jew\w*(?<!jewelry)(?<!jewel)|hindu\w*"
    r"|buddhis\w+|politic\w+|ideolog\w+|wearer|sexual\w*)\b",
    re.IGNORECASE,
)


def without_profiling(text: str) -> str:
    return " ".join(sentence for sentence in sentences(tidy(text)) if not _PROFILING.search(sentence))


def caption(captioner: Captioner, pixels: Pixels, prompt: int, face: bool) -> str:
    """`prompt` is 1, 2 or 3."""
    scale = min(1, 768 / max(pixels.shape[:2]))
    pixels = resized(pixels, *(max(1, round(side * scale)) for side in pixels.shape[1::-1]))
    return without_profiling(captioner.caption(pixels, (FACE_PROMPTS if face else TATTOO_PROMPTS)[prompt - 1]))
