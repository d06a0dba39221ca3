"""Tells an id from what is written where there is none. Rows that share such a word are not one person."""

import re

from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.text import words

# As `words` gives them, without the spaces.
_NO_VALUE = re.compile(
    r"na|nd|ne|sd|nan|null|nulo|nil|none|nothing|blank|empty|vacio|enblanco|undefined|ningun[oa]|"
    r"unk|unkn|unknown|notknown|undetermined|indeterminate|unsure|uncertain|"
    r"not(available|applicable|assigned|given|stated|specified|recorded|provided|reported)|no(data|info|information)|"
    r"desc|desconocid[oa]s?|sedesconoce|seignora|ignorad[oa]|nosesabe|indeterminad[oa]|indeterminable|"
    r"no(aplica|disponible|consta|tiene|hay|hayd[ae]tos?|refiere|(asignad|especificad|determinad|proporcionad|registrad)[oa])|"
    r"sin(datos?|informacion|asignar|especificar|determinar|definir)|"
    r"tbd|tba|tbc|pending|pendiente|por(asignar|confirmar|definir|determinar)|en(tramite|proceso)"
)
_NO_ID = re.compile(
    r"nn|sn|sf|ni|x{2,}|unassigned|unidentified|unnamed|anonymous|anonim[oa]|(john|jane)doe|"
    r"no(id|number|name|identificad[oa])|sin(id|folio|numero|num|nombre|expediente|registro|identificar|identificacion)|"
    r"(unknown|unidentified)(male|female|man|woman|person|body)|"
    r"(masculino|femenin[oa]|hombre|mujer|persona|cuerpo|cadaver)(desconocid|noidentificad)[oa]|nn(masculino|femenino)|"
    r"ditto|idem|same|sameasabove|(el|la)?mism[oa]|igual"
)
_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\xad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff")
"""What comes along with an id that is copied from a web page, and would make it a second one."""
_ROUNDED = re.compile(r"\d([.,]\d+E[+-]?|E\+)\d+", re.IGNORECASE)
_ERROR = re.compile(r"#\W?[^\W\d][\w/]*[!?]")


def says_nothing(value: str) -> bool:
    """Whether a cell only says that its value is not known."""
    plain = "".join(words(value[:100]))
    return not plain or bool(_NO_VALUE.fullmatch(plain))


def checked(subject: str) -> str:
    """The id as it looks, unless it is a placeholder or a number that a spreadsheet rounded."""
    subject = subject.translate(_INVISIBLE).strip()
    if _ROUNDED.fullmatch(subject):
        raise UsageError(Message("intake-id-rounded", subject=subject))
    if any(map(str.isdigit, subject)) and not _ERROR.fullmatch(subject):
        return subject
    if says_nothing(subject) or _NO_ID.fullmatch("".join(words(subject))) or _ERROR.fullmatch(subject):
        raise UsageError(Message("intake-id-placeholder", subject=subject))
    return subject


def is_zero(subject: str) -> bool:
    """A number like any other in a table that counts from 0, and a placeholder where it repeats."""
    return subject.startswith("0") and not subject.strip("0-/. ")
