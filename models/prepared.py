"""Statements that run on every student's request.

SQLAlchemy writes their SQL and supplies their conversions once, and the driver then runs them.
Through `Connection.execute`, a lookup by key spends most of its time outside the database.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Delete, Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

type Values = tuple[Any, ...]
type Conversion = Callable[[Any], Any]


@dataclass(slots=True)
class _Compiled:
    sql: str
    order: list[str] | None
    """Of the parameters, for a driver that takes them by position."""
    defaults: dict[str, Any]
    writers: Mapping[str, Conversion]
    readers: dict[int, Conversion] | None = None
    """Known after the first run, because they depend on the types that the driver reports."""


class Prepared:
    """As with `execute`, an insert or update sets the columns that its values name. `IN` takes no list."""

    def __init__(self, statement: Select[*Values] | Insert | Update | Delete) -> None:
        # Otherwise an insert on PostgreSQL returns its id unasked.
        self._statement = statement.inline() if isinstance(statement, Insert) else statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def rows(self, session: Session, /, **values: object) -> list[Values]:
        """Runs the statement in the session's transaction, without flushing."""
        connection = session.connection()
        dialect = connection.dialect
        key = (dialect.driver, *values)
        if key not in self._compiled:
            self._compiled[key] = self._compile(dialect, list(values))
        compiled = self._compiled[key]
        named = compiled.defaults | values
        for name, write in compiled.writers.items():
            named[name] = write(named[name])
        sent = named if compiled.order is None else [named[name] for name in compiled.order]
        try:
            cursor = connection.connection.cursor()
            connection.engine.dispatch.before_cursor_execute(
                connection, cursor, compiled.sql, sent, None, False
            )
            cursor.execute(compiled.sql, sent)
            found = cursor.fetchall() if cursor.description else []
        except dialect.loaded_dbapi.Error as error:
            if dialect.is_disconnect(error, connection.connection, None):
                connection.invalidate(error)
            raise DBAPIError.instance(compiled.sql, None, error, dialect.loaded_dbapi.Error) from error
        if found and compiled.readers is None:
            compiled.readers = self._readers(dialect, [column[1] for column in cursor.description])
        return [_read(row, compiled.readers) for row in found] if compiled.readers else list(found)

    def first(self, session: Session, /, **values: object) -> Values | None:
        found = self.rows(session, **values)
        return found[0] if found else None

    def scalar(self, session: Session, /, **values: object) -> Any:
        found = self.rows(session, **values)
        return found[0][0] if found else None

    run = rows

    def _compile(self, dialect: Dialect, names: list[str]) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect, column_keys=names)
        defaults = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
        defaults |= {column.key: column.default.arg for column in compiled.insert_prefetch}  # type: ignore[union-attr]
        writers = {
            name: write
            for bind, name in compiled.bind_names.items()
            if (write := bind.type.dialect_impl(dialect).bind_processor(dialect))
        }
        return _Compiled(compiled.string, compiled.positiontup, defaults, writers)

    def _readers(self, dialect: Dialect, type_codes: list[object]) -> dict[int, Conversion]:
        columns = zip(self._statement.exported_columns, type_codes, strict=True)
        return {
            place: read
            for place, (column, code) in enumerate(columns)
            if (read := column.type.dialect_impl(dialect).result_processor(dialect, code))
        }


def _read(row: Values, readers: dict[int, Conversion]) -> Values:
    values = list(row)
    for place, read in readers.items():
        if values[place] is not None:
            values[place] = read(values[place])
    return tuple(values)
