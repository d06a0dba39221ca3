"""Format 0001 gave all of a tattoo's features one origin. In format 0002 the matcher's detail has its own."""

import sqlalchemy as sql
from sqlalchemy import Connection

_RELEASED, _RENAMED = "fitted@6ee24d3ddfea r1", "fitted@ae43bac084c2 r1"
"""The parameters that shipped with format 0001, and those of them that the detail depends on."""


def rename(connection: Connection) -> None:
    """Keep the detail in service, under the name by which it is now looked for."""
    settings = sql.table("settings", sql.column("name"), sql.column("value", sql.JSON))
    if not (origin := connection.scalar(sql.select(settings.c.value).where(settings.c.name == "origin"))):
        return
    matcher = f"{origin.split()[1]} {_RENAMED}" if origin.endswith(_RELEASED) else origin
    renaming = sql.text("UPDATE origins SET made_by = :new WHERE kind = 'detail' AND made_by = :old")
    connection.execute(renaming, {"old": origin, "new": matcher})
    connection.execute(settings.insert().values(name="matcher", value=matcher))
