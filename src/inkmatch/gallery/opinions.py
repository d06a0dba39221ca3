"""Examiners' opinions, on a candidate of a search or on a pair of subjects, and who may read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from sqlalchemy import Connection

from inkmatch.errors import UsageError
from inkmatch.gallery.access import Caller
from inkmatch.intake.entry import limited
from inkmatch.messages import Message
from inkmatch.store import database
from inkmatch.store.schema import opinions

Verdict = Literal["supported", "excluded", "inconclusive"]
MAX_AIDS = 20


@dataclass(frozen=True)
class Opinion:
    examiner: str
    time: str
    verdict: Verdict
    note: str
    aids: tuple[str, ...] = ()
    """What was used to read faint ink."""
    id: int = 0
    own: bool = False


def readable(caller: Caller, rows: Sequence[Any], concluded: bool, export: bool) -> tuple[list[Opinion], int]:
    """The opinions that the caller may read, and the number withheld.

    Whoever may still give one reads none first. Two are a finished review, which those who give none may read: a
    viewer, or a user of this machine who prints a report. Once a pair is excluded or identified, everyone may.
    """
    bystander = not caller.may("examine") or (export and caller.account is None)
    people = {row.person for row in rows}
    if not (caller.person in people or concluded or (bystander and len(people) > 1)):
        return [], len(rows)
    return [
        Opinion(
            examiner=row.examiner,
            time=row.time,
            verdict=row.verdict,
            note=row.note,
            aids=tuple(row.aids),
            id=row.id,
            own=row.person == caller.person,
        )
        for row in sorted(rows, key=lambda row: row.id)
    ], 0


def give(
    connection: Connection,
    caller: Caller,
    earlier: Sequence[Any],
    verdict: str,
    note: str,
    aids: Sequence[str],
    **about: int | None,
) -> list[str]:
    """An opinion is final, since giving it reveals the others. `earlier` are those on the same evidence.

    Gives the aids as they were stored.
    """
    if verdict not in get_args(Verdict):
        raise UsageError(Message("lead-bad-verdict", verdicts=", ".join(get_args(Verdict))))
    if any(row.person == caller.person for row in earlier):
        raise UsageError(Message("lead-opinion-given"))
    used = [limited("aid", each, 40) for each in aids[:MAX_AIDS]]
    database.insert(
        connection,
        opinions,
        examiner=caller.name,
        person=caller.person,
        time=database.now(),
        revision=database.setting(connection, "state", (0, 0))[0],
        verdict=verdict,
        note=limited("note", note),
        aids=used,
        **about,
    )
    return used
