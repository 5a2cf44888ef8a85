"""The data folder, for the commands that use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from platformdirs import user_data_path

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("leafwalk"),
    envvar="LEAFWALK_DATA",
    show_default=True,
    metavar="DIR",
    help="The folder that holds the database.",
)


@contextmanager
def opened(data: Path) -> Iterator["Session"]:
    """A session on the folder's database, which is first created or brought up to date."""
    from models.database import connect, database_url, sessions
    from models.migrations import upgrade

    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = connect(database_url(data))
    try:
        upgrade(engine)
        with sessions(engine)() as session:
            yield session
    finally:
        engine.dispose()
