"""A register's cell as its tattoos."""

from inkmatch.records import Notes


def read(cell: str) -> list[Notes]:
    return [Notes(description=cell)] if cell else []
