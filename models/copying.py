"""Copying one database over another, within or between SQLite and PostgreSQL."""

import sqlite3
from contextlib import closing
from typing import cast

from sqlalchemy import Connection, Engine, MetaData, Table, func, select, text

from models.database import sessions, writing
from models.migrations import revision_of, upgrade

ROWS_AT_ONCE = 2000


def copy_database(source: Engine, target: Engine) -> None:
    """Replaces all that the target holds with the source at one moment, while others go on writing to it."""
    if source.dialect.name == target.dialect.name == "sqlite":
        with closing(source.raw_connection()) as origin, closing(target.raw_connection()) as copy:
            cast(sqlite3.Connection, origin.driver_connection).backup(
                cast(sqlite3.Connection, copy.driver_connection)
            )
        return
    upgrade(target, revision_of(source) or "base")
    with source.connect() as reader, sessions(target)() as session, writing(session):
        if source.dialect.name == "sqlite":
            reader.exec_driver_sql("BEGIN")
        else:
            reader.execution_options(isolation_level="REPEATABLE READ")
        _copy_rows(reader, session.connection())


def _copy_rows(reader: Connection, writer: Connection) -> None:
    # Tables are read from the databases, because the copy taken before an upgrade has the older ones.
    origins, copies = MetaData(), MetaData()
    origins.reflect(reader)
    copies.reflect(writer)
    tables = [table for table in copies.sorted_tables if table.name in origins.tables]
    for table in reversed(tables):
        writer.execute(table.delete())
    for table in tables:
        rows = reader.execute(select(origins.tables[table.name]).execution_options(yield_per=ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            writer.execute(table.insert(), [dict(row) for row in batch])
        if "id" in table.c and (last_id := _last_id(reader, table)):
            _set_last_id(writer, table, last_id)


def _last_id(connection: Connection, table: Table) -> int | None:
    """The highest id ever given out, which may belong to a row that was erased."""
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    last_id: int | None = connection.scalar(text(query), {"name": table.name})
    return last_id


def _set_last_id(connection: Connection, table: Table, last_id: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
        connection.execute(
            text("INSERT INTO sqlite_sequence VALUES (:name, :id)"), {"name": table.name, "id": last_id}
        )
    else:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last_id)))
