"""Retention dates."""

import datetime

from inkmatch.errors import UsageError
from inkmatch.messages import Message


def date_of(text: str) -> str | None:
    try:
        return datetime.date.fromisoformat(text.strip()).isoformat() if text.strip() else None
    except ValueError:
        raise UsageError(Message("subject-bad-date", text=text)) from None
