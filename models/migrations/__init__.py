"""Creates the tables, and brings older databases up to date.

Alembic is imported only to do so, which spares every other start its time and memory.
"""

from pathlib import Path

from sqlalchemy import Engine, inspect, text
from sqlalchemy.orm import Session

from models.database import writing

FOLDER = Path(__file__).parent


class UnusableDatabase(Exception):
    """The message says what is wrong with it, and what to do."""


def revision_of(engine: Engine) -> str | None:
    """`None` for a database without Leafwalk's tables. Refuses one that is newer than this code."""
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in _revisions():
        raise UnusableDatabase(
            f"This database (format {revision}) was made by a newer Leafwalk. Upgrade Leafwalk to open it."
        )
    return revision


def newest_revision() -> str:
    return max(_revisions())


def upgrade(engine: Engine, revision: str = "head") -> None:
    """All of it happens in one transaction, or none."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by dropping it, which would delete every row that belongs to its rows.
            connection.detach()
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.commit()
        config.attributes["connection"] = connection
        with Session(connection) as session, writing(session):
            command.upgrade(config, revision)


def _revisions() -> list[str]:
    """Each file's name starts with its revision, and they sort oldest first."""
    return [file.stem.partition("_")[0] for file in FOLDER.glob("versions/*.py")]
