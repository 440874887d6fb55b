"""Plain SQL for tables of millions of rows, where Django's models would take most of the time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def select(
    query: str, values: Iterable[str | int], *parameters: str | int
) -> Iterator[Sequence[Any]]:
    """Runs `SELECT query IN (values)`. The query itself holds nothing from a user."""
    with connection.cursor() as cursor:
        for chunk in chunks(values, 900):
            cursor.execute(f"SELECT {query} IN {_marks(len(chunk))}", [*parameters, *chunk])
            yield from cursor.fetchall()


def insert(table: str, rows: Sequence[Sequence[Any]], conflict: str) -> None:
    with connection.cursor() as cursor:
        for chunk in chunks(rows, 150):
            marks = ", ".join([_marks(len(chunk[0]))] * len(chunk))
            values = [value for row in chunk for value in row]
            cursor.execute(f"INSERT INTO {table} VALUES {marks} ON CONFLICT {conflict}", values)


def update(change: str, rows: Sequence[Sequence[Any]]) -> None:
    """Runs `UPDATE change` for each row. The change itself holds nothing from a user."""
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {change}", rows)


def enlarge_cache() -> None:
    """With SQLite's usual 2 MB, indexing rows by PMID is mostly rereading pages."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA cache_size = -100000")


def _marks(count: int) -> str:
    return "(" + ", ".join(["%s"] * count) + ")"
