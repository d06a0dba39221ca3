"""The headers that mean each column, in English and Spanish."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from inkmatch.errors import UsageError
from inkmatch.messages import Message
from inkmatch.text import folded

PARTICULARS = ("sex", "age", "last_seen", "found", "status")

_CASE_NUMBERS = (
    "folio, folio unico, folio unico de identificacion, fui, id folio, case number, case id, case reference, "
    "case ref, namus number, namus id, expediente, id expediente, number expediente, number caso, number folio, "
    "folio number, id caso, record id, record number, number registro"
)
# After a column's own name come these ranks of headers, as `_key` gives them. Each rank yields to the earlier ones.
# None may be a guess: `case`, `name` and `estado` (a state of Mexico) mean no column.
_SYNONYMS = {
    "photo": (
        "photos, image, images, picture, file, filename, file name, photo file, photo path, foto, fotos, fotografia, "
        "imagen, archivo",
        "photograph, pictures, image file, image path, fotografias, imagenes, nombre archivo, ruta foto, foto tatuaje",
    ),
    "subject": ("subject id, sujeto, id sujeto, persona", _CASE_NUMBERS, "id, identificador, id persona, person id"),
    "box": ("bounding box, bbox, caja, recuadro, cuadro",),
    "location": (
        "locations, body location, body part, ubicacion, localizacion, zona corporal, region corporal, "
        "ubicacion corporal, parte cuerpo",
        "tattoo location, body region, ubicacion tatuaje, region anatomica, zona cuerpo, lugar cuerpo",
    ),
    "description": (
        "descripcion",
        "tattoo description, tattoos description, description tattoo, description tattoos, descripcion tatuaje, "
        "descripcion tatuajes",
        "tattoos, tattoo, tatuajes, tatuaje",
        "scars marks tattoos, marks tattoos, scars tattoos, smt, distinguishing marks, distinguishing features, "
        "distinguishing characteristics, distinctive physical features, senas particulares, "
        "tatuajes senas particulares",
    ),
    "lettering": ("letras, leyenda, inscripcion, rotulo", "inscription, tattoo text, texto tatuaje, leyendas"),
    "collection": ("coleccion",),
    "sex": ("sexo, biological sex, sexo biologico", "gender, genero"),
    "age": (
        "edad",
        "missing age, age missing, age when missing, age disappearance, age last seen, edad desaparicion, "
        "edad desaparecer, edad momento desaparicion",
        "estimated age, approximate age, approx age, apparent age, age range, estimated age range, age estimate, "
        "edad estimada, edad aproximada, edad aprox, edad aparente, edad probable, rango edad",
    ),
    "last_seen": (
        "date last seen, last seen date, last seen on, missing since, date missing, missing date, date disappearance, "
        "fecha desaparicion, desaparicion, desaparecido desde, visto ultima vez, vista ultima vez, ultima vez visto, "
        "fecha ultima vez visto, ultima vez",
        "date last contact, last contact, dlc, fecha ultimo contacto, ultimo contacto, fecha ultimo avistamiento, "
        "fecha extravio, fecha hechos",
    ),
    "found": (
        "date found, found date, found on, date body found, dbf, date discovery, date recovered, recovery date, "
        "fecha hallazgo, hallazgo, fecha encontrado",
        "fecha levantamiento, fecha recuperacion",
        "fecha ingreso",
    ),
    "status": ("estatus, case status, estado caso, estatus caso, estado expediente", "situacion"),
    "id": ("probe, probe id, identificador", _CASE_NUMBERS),
    "sketch": ("dibujo, boceto",),
    "text": ("texto, description, descripcion", "tattoos, tattoo, tatuajes, tatuaje"),
    "face_sketch": ("retrato hablado, retrato robot",),
}
_FILLERS = frozenset("of the at and de del la el los al por y".split())
_NUMBER = frozenset("no num nro n numero".split())
_ASIDE = re.compile(r"\([^)]*\)|\[[^\]]*\]|\bdd/mm\S*|\bmm/dd\S*", re.IGNORECASE)


def _key(header: str) -> str:
    """`N.º de expediente (interno)` is `number expediente`."""
    spelt_out = re.sub(r"#|\bn\.?\s?[º°]", " number ", _ASIDE.sub(" ", header[:200]), flags=re.IGNORECASE)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", spelt_out)
    return " ".join("number" if word in _NUMBER else word for word in folded(spaced).split() if word not in _FILLERS)


class Columns:
    """Reads a row as a header for some `known` columns. `mapping` assigns headers to one, or with "" to none."""

    def __init__(self, known: Sequence[str], mapping: Mapping[str, str]) -> None:
        if unknown := [column for column in mapping.values() if column and column not in known]:
            raise UsageError(Message("intake-map-column", column=unknown[0], columns=", ".join(known)))
        self.known = known
        free = [column for column in known if column not in mapping.values()]
        self._exact = {folded(column): column for column in free}
        self._exact |= {folded(header) or header.strip(): column for header, column in mapping.items()}
        self._ranked = {
            synonym: (column, rank)
            for column in reversed(free)  # A header that two columns share goes to the earlier.
            for rank, synonyms in enumerate((folded(column), *_SYNONYMS[column]), 1)
            for synonym in synonyms.split(", ")
        }

    def _meaning(self, header: str) -> tuple[str, int] | None:
        plain = folded(header[:200]) or header.strip()
        if plain in self._exact:
            return (self._exact[plain], 0) if self._exact[plain] else None
        return self._ranked.get(plain) or self._ranked.get(_key(header))

    def meant(self, headers: Sequence[str]) -> dict[str, list[int]]:
        """For each column that they name, the places of its best headers: several only if they tie."""
        found: dict[str, dict[int, list[int]]] = {}
        for place, header in enumerate(headers):
            if header and (meaning := self._meaning(header)):
                found.setdefault(meaning[0], {}).setdefault(meaning[1], []).append(place)
        return {column: ranks[min(ranks)] for column, ranks in found.items()}

    def rivals(self, headers: Sequence[str], column: str) -> list[str]:
        """The headers that would have meant a column, but for a better one."""
        chosen = self.meant(headers).get(column, [])
        others = (header for place, header in enumerate(headers) if place not in chosen)
        return [header for header in others if (self._meaning(header) or ("",))[0] == column]


@lru_cache(4096)
def field_name(header: str) -> str:
    """The name under which a header's cells are kept: `sex` for `Sexo`. Most are kept under the header itself."""
    return next(iter(Columns(PARTICULARS, {}).meant([header])), header)
