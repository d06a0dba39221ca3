"""What others may have written down of a subject, by which its erasure finds that."""

import re
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import identities
from inkmatch.gallery.context import ERASED
from inkmatch.gallery.deriving import field_slot
from inkmatch.store.keys import SEPARATOR, field_key, name_key, plain_name
from inkmatch.store.schema import (
    statements,
    subjects,
)
from inkmatch.text import folded

DISTINCTIVE = 5
"""A shorter id or text is looked for only as a whole value: `17` is part of too much else."""
_TOKEN = re.compile(r"[\w~#-]+(?:[./][\w~#-]+)*")


@dataclass(frozen=True)
class Traces:
    """They are gathered before the subject goes."""

    connection: Connection
    records: list[int]
    names: set[str]
    words: set[str]
    """Its descriptions and lettering, folded, superseded ones too."""
    values: set[int]
    """The keys of its fields."""
    files: set[str]
    """The hashes of the photos that it alone holds."""

    @classmethod
    def of(cls, connection: Connection, records: list[int], files: set[str]) -> "Traces":
        names = set(connection.scalars(sql.select(subjects.c.name).where(subjects.c.id.in_(records))))
        formers = identities.former_names(connection, records)
        names |= {name for name in formers if not _names_another(connection, name, records)}
        said = connection.execute(sql.select(statements).where(statements.c.subject_id.in_(records))).all()
        texts = (row.value for row in said if row.kind in ("description", "lettering", "cell"))
        words = {folded(line) for text in texts for line in (text, *text.splitlines())} - {""}
        personal = (row for row in said if row.kind == "field" and row.key and field_slot(1, row.name).tattoo)
        return cls(connection, records, names, words, {row.key for row in personal}, files)

    @cached_property
    def _plain(self) -> set[str]:
        return set(map(plain_name, self.names))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        long = sorted((name for name in self.names if len(name) >= DISTINCTIVE), key=len, reverse=True)
        spellings = (rf"(?<![^\W_]){_however_typed(name)}(?![^\W_])" for name in long)
        return re.compile("|".join(spellings) or "(?!)", re.IGNORECASE)

    def without_id(self, text: str, in_prose: bool = False) -> str:
        """In a probe's prose, an id that is only a word, such as `dragon`, is taken for that word."""

        def replacement(found: re.Match[str]) -> str:
            around = (
                each[0] for each in _TOKEN.finditer(text) if each.start() < found.end() and each.end() > found.start()
            )
            another = any(_names_another(self.connection, token, self.records) for token in around)
            return found[0] if another or (in_prose and found[0].isalpha()) else ERASED

        if not in_prose and plain_name(text) in self._plain:
            return ERASED
        return self._pattern.sub(replacement, text)

    def quoted_by(self, text: str) -> bool:
        key = folded(text)
        long = (each for each in self.words if min(len(key), len(each)) >= DISTINCTIVE)
        return key in self.words or any(f" {key} " in f" {each} " or f" {each} " in f" {key} " for each in long)

    def own_value(self, name: str, value: str) -> bool:
        key = field_key(name, value)
        others = sql.select(statements.c.id).where(
            statements.c.key == key, statements.c.subject_id.not_in(self.records)
        )
        return key in self.values and not self.connection.scalar(others.limit(1))


def _however_typed(name: str) -> str:
    """A pattern for the spellings that `plain_name` makes one."""
    pieces = re.split(r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", plain_name(name))
    loose = f"{SEPARATOR}*".join(f"{SEPARATOR}+".join(map(re.escape, each.split("-"))) for each in pieces)
    return f"(?:{re.escape(name)}|{loose})"


def _names_another(connection: Connection, name: str, records: list[int]) -> bool:
    return bool(
        connection.scalar(
            sql.select(subjects.c.id).where(subjects.c.key == name_key(name), subjects.c.id.not_in(records)).limit(1)
        )
    )
