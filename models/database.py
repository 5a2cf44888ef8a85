"""Connections, and the one way to write."""

import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.orm import ORMExecuteState, Session, sessionmaker
from sqlalchemy.pool import ConnectionPoolEntry

FILE_NAME = "leafwalk.db"
CONNECTIONS = 12
BUSY_SECONDS = 20
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_BEGIN_WRITE = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "SELECT pg_advisory_xact_lock(1)"}

# Threads that wait in SQLite's busy handler sleep for too long, so a process's writers queue here.
_writers = threading.Lock()


def database_url(data: Path) -> URL:
    """`LEAFWALK_DATABASE_URL` if it is set, else the file in the data folder."""
    if address := os.environ.get("LEAFWALK_DATABASE_URL"):
        return make_url(address)
    return file_url(data / FILE_NAME)


def file_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file.resolve()))


def connect(url: URL) -> Engine:
    """A SQLite file must exist already: one that goes missing is never replaced by an empty one."""
    # Parameters hold answers and hashes, which do not belong in a logged error.
    options = {"pool_size": CONNECTIONS, "max_overflow": 0, "pool_use_lifo": True, "hide_parameters": True}
    if url.get_backend_name() != "sqlite":
        return create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 5}, **options)
    file = Path(url.database or "")
    engine = create_engine(url, creator=partial(_open_file, file), **options)

    @event.listens_for(engine, "checkout")
    def check_file(_connection: object, record: ConnectionPoolEntry, _proxy: object) -> None:
        # SQLite would go on writing to a deleted file, and call that saved.
        try:
            inode = file.stat().st_ino
        except OSError as error:
            raise DisconnectionError from error
        if record.info.setdefault("inode", inode) != inode:
            raise DisconnectionError

    return engine


def _open_file(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{file.as_uri()}?mode=rw",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def sessions(engine: Engine) -> sessionmaker[Session]:
    maker = sessionmaker(engine, expire_on_commit=False)
    event.listen(maker, "before_flush", lambda session, *_: _require_writing(session))
    event.listen(maker, "do_orm_execute", _check_statement)
    return maker


@contextmanager
def writing(session: Session) -> Iterator[None]:
    """One transaction, with no other writer in any process. It commits at the end; nested ones join it.

    Rows loaded earlier are read again when next used, so checks made inside see the truth.
    Nothing slow (hashing, generating, grading) belongs inside.
    """
    if session.info.get("writing"):
        yield
        return
    session.flush()
    session.expire_all()
    with _turn_to_write(session):
        session.info["writing"] = True
        try:
            connection = session.connection()
            with _folder_locked(connection.engine.url):
                connection.exec_driver_sql(_BEGIN_WRITE[connection.dialect.name])
                yield
                session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            session.info["writing"] = False


@contextmanager
def _turn_to_write(session: Session) -> Iterator[None]:
    if not _writers.acquire(blocking=False):
        session.commit()  # Writers that wait must leave the pool's connections to readers.
        _writers.acquire()
    try:
        yield
    finally:
        _writers.release()


@contextmanager
def _folder_locked(url: URL) -> Iterator[None]:
    """Wakes another process's writer at once. SQLite would poll, and miss the gaps in a long job."""
    if sys.platform == "win32" or url.get_backend_name() != "sqlite":
        yield
        return
    import fcntl

    folder = os.open(Path(url.database or "").parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def _check_statement(state: ORMExecuteState) -> None:
    if state.is_insert or state.is_update or state.is_delete:
        _require_writing(state.session)


def _require_writing(session: Session) -> None:
    if not session.info.get("writing"):
        raise RuntimeError("writes belong inside `with writing(session)`")
