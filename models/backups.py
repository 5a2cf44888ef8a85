"""Backups. Each is one SQLite file, whichever database it was taken from."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError

from models.copying import copy_database
from models.database import FILE_NAME, connect, file_url
from models.migrations import UnusableDatabase, newest_revision, revision_of, upgrade


def back_up(engine: Engine, file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with TemporaryDirectory(dir=file.parent) as folder:
        unfinished = Path(folder, FILE_NAME)
        unfinished.touch(0o600)
        with opened_file(unfinished) as copy:
            copy_database(engine, copy)
        unfinished.replace(file)


def keep_copy(engine: Engine, data: Path, occasion: str) -> Path:
    """A backup in the data folder, taken before something replaces or changes the database."""
    file = data / "backups" / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}-before-{occasion}.db"
    file.parent.mkdir(mode=0o700, exist_ok=True)
    back_up(engine, file)
    return file


def bring_up_to_date(engine: Engine, data: Path) -> Path | None:
    """Creates or migrates the tables. Returns the backup that was taken before migrating."""
    revision = revision_of(engine)
    if revision == newest_revision():
        return None
    kept = keep_copy(engine, data, "upgrade") if revision else None
    upgrade(engine)
    return kept


@contextmanager
def checked_backup(file: Path, data: Path) -> Iterator[Engine]:
    """A sound and up-to-date copy of a backup, which itself stays as it is."""
    with TemporaryDirectory(dir=data) as folder:
        # A database that was in use keeps its newest answers in the log beside it.
        for part in filter(Path.exists, [file, file.with_name(f"{file.name}-wal")]):
            shutil.copyfile(part, Path(folder, part.name))
        with opened_file(Path(folder, file.name)) as copy:
            try:
                _check(copy)
            except DatabaseError as error:
                raise UnusableDatabase(f"This is not a sound Leafwalk backup: {error.orig}.") from error
            upgrade(copy)
            yield copy


@contextmanager
def opened_file(file: Path) -> Iterator[Engine]:
    engine = connect(file_url(file))
    try:
        yield engine
    finally:
        engine.dispose()


def _check(engine: Engine) -> None:
    with engine.connect() as connection:
        sound = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        if not sound or connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise UnusableDatabase("This backup is damaged. Try an earlier one.")
    if revision_of(engine) is None:
        raise UnusableDatabase("This is not a Leafwalk backup.")


def set_aside(engine: Engine, data: Path) -> Path:
    """Moves a database too damaged to back up into a folder of its own, and leaves an empty one."""
    engine.dispose()
    folder = Path(mkdtemp(prefix="damaged-", dir=data))
    for part in list(data.glob(f"{FILE_NAME}*")):
        part.replace(folder / part.name)
    (data / FILE_NAME).touch(0o600)
    return folder
