"""Creates the tables, and brings older databases up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Engine

from models.database import sessions, writing


def upgrade(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with sessions(engine)() as session, writing(session):
        config.attributes["connection"] = session.connection()
        command.upgrade(config, "head")
