"""Sex, age, dates and status, from a record's fields."""

from collections.abc import Mapping

from inkmatch.records import Particulars

FIELDS = ("sex", "age", "last_seen", "found", "status")


def read(fields: Mapping[str, str]) -> Particulars:
    return Particulars(closed=fields.get("status", "").casefold() == "closed")
