"""What an enrolment did, or would do, as counts and lists; and its refused rows as a table."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import Response
from pydantic import BaseModel

from inkmatch.gallery.outcome import Clash, Enrolment, Outcome, Update
from inkmatch.gallery.resending import Disagreement
from inkmatch.messages import Message
from inkmatch.records import Refusal
from inkmatch.report import sheets
from inkmatch.web.access import attachment
from inkmatch.web.jobs import Lines
from inkmatch.web.wording import reader

CSV = "text/csv"


class Named(BaseModel):
    subject: str


class OutcomeLines(BaseModel):
    """A list that would be empty may be left out."""

    refused: list[Refusal] | None = None
    warnings: list[Refusal] | None = None
    added: list[Named] | None = None
    changed: list[Update] | None = None
    no_longer_listed: list[Named] | None = None
    disagreements: list[Disagreement] | None = None
    clashes: list[Clash] | None = None


def lines(outcome: Outcome) -> Lines:
    """Each names its subject under `subject`, so that it is erased with them."""
    return {
        "refused": [{**vars(each), "cells": outcome.refused_cells.get(each.source, {})} for each in outcome.refused],
        "warnings": [vars(each) for each in outcome.warnings],
        "added": [{"subject": name} for name in outcome.added],
        "changed": [vars(each) for each in outcome.changed],
        "no_longer_listed": [{"subject": name} for name in outcome.no_longer_listed],
        "disagreements": [vars(each) for each in outcome.disagreements],
        "clashes": [vars(each) for each in outcome.clashes] if isinstance(outcome, Enrolment) else [],
    }


def counts(outcome: Outcome) -> dict[str, int]:
    listed = ("added", "changed", "no_longer_listed", "disagreements", "warnings", "refused")
    found = {name.replace("_", " "): len(getattr(outcome, name)) for name in listed}
    if isinstance(outcome, Enrolment):
        boxes = (tattoo for each in outcome.enrolled for tattoo in each.tattoos if tattoo.box_source != "none")
        found = {
            "enrolled": len(outcome.enrolled),
            "unchanged": outcome.unchanged,
            **found,
            "no tattoo detected": outcome.undetected,
            "low quality": sum(bool(tattoo.quality.reasons) for tattoo in boxes),
            "held by another subject too": len(outcome.clashes),
        }
    return found | {"skipped": sum(outcome.skipped.values())}


def refused_table(refused: Sequence[Mapping[str, Any]]) -> Response:
    """Each row as it was written, then where it was and why it was refused."""
    headers = list(dict.fromkeys(header for line in refused for header in line.get("cells", {})))
    rows = [
        [*(line.get("cells", {}).get(each, "") for each in headers), line["source"], line["cause"]] for line in refused
    ]
    header, *rows = reader.get().plain([[*headers, Message("web-refused-where"), Message("web-refused-why")], *rows])
    sheets.write_csv(file := io.BytesIO(), header, rows)
    return attachment(file.getvalue(), CSV, "refused.csv")
