"""Format 0001 named lettering by RapidOCR's version. Format 0002 names it by the hashes of the two models."""

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.models import ocr

_OF_RAPIDOCR_3_10 = "pp-ocr@090f04abcd9d+6f327246b503"


def rename(connection: Connection) -> None:
    """Keep what was read, under the name by which it is now looked for."""
    models = {"3.10.0": _OF_RAPIDOCR_3_10, "3.10.1": _OF_RAPIDOCR_3_10}
    newest = "SELECT id, made_by FROM origins WHERE kind = 'lettering' ORDER BY id DESC LIMIT 1"
    if not (origin := connection.execute(sql.text(newest)).first()):
        return
    release, _, recipe = origin.made_by.removeprefix("rapidocr@").partition(" ")
    if release == ocr.package().version:
        models[release] = ocr.origin()
    if release not in models:
        return
    made_by = f"{models[release]} {recipe}"
    connection.execute(sql.text("UPDATE origins SET made_by = :new WHERE id = :id"), {"new": made_by, "id": origin.id})
    connection.execute(
        sql.text("UPDATE settings SET name = :new WHERE name = :old"),
        {"new": f"finished lettering {made_by}", "old": f"finished lettering {origin.made_by}"},
    )
