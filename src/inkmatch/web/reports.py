"""What the routes of both reports share."""

from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import Depends, Query

from inkmatch.messages import Language
from inkmatch.web.wording import reader

PDF = "application/pdf"


async def _zone(
    zone: Annotated[str, Query(max_length=60, description="Such as America/Mexico_City.")] = "",
) -> ZoneInfo | None:
    """A browser may know a zone that this machine does not. The report then uses, and names, the machine's."""
    try:
        return ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


async def _language(language: Language | None = None) -> Language:
    return language or reader.get().language


Zone = Annotated[ZoneInfo | None, Depends(_zone)]
ReportLanguage = Annotated[Language, Depends(_language)]
