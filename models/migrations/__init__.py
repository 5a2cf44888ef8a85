"""Creates the tables, and brings older databases up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine
from sqlalchemy.orm import Session

from models.database import writing

FOLDER = Path(__file__).parent


class UnusableDatabase(Exception):
    """The message says what is wrong with it, and what to do."""


def revision_of(engine: Engine) -> str | None:
    """`None` for a database without Leafwalk's tables. Refuses one that is newer than this code."""
    with engine.connect() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in _scripts().walk_revisions()}:
        raise UnusableDatabase(
            f"This database (format {revision}) was made by a newer Leafwalk. Upgrade Leafwalk to open it."
        )
    return revision


def newest_revision() -> str | None:
    return _scripts().get_current_head()


def upgrade(engine: Engine, revision: str = "head") -> None:
    """All of it happens in one transaction, or none."""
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


def _scripts() -> ScriptDirectory:
    return ScriptDirectory(FOLDER)
