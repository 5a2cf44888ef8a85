"""The data folder, for the commands that use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from platformdirs import user_data_path

if TYPE_CHECKING:
    from sqlalchemy import Engine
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
def connected(data: Path, *, create: bool = True) -> Iterator[Engine]:
    """The database as it stands. Whatever goes wrong with it ends the command with a message."""
    from sqlalchemy.exc import ArgumentError, DBAPIError

    from models.database import FILE_NAME, connect, database_url
    from models.migrations import UnusableDatabase

    try:
        url = database_url(data)
        in_file = url.get_backend_name() == "sqlite"
        if in_file and not create and not (data / FILE_NAME).exists():
            raise click.ClickException(
                f"There is no Leafwalk database in {data}. Name its folder with --data."
            )
        _make_private(data)
        if in_file:
            (data / FILE_NAME).touch(0o600)
        engine = connect(url)
        try:
            yield engine
        finally:
            engine.dispose()
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"{error}. For PostgreSQL, install Leafwalk with its `postgres` extra."
        ) from error
    except DBAPIError as error:
        raise click.ClickException(f"The database cannot be used: {error.orig}") from error
    except (ArgumentError, OSError, UnusableDatabase) as error:
        raise click.ClickException(str(error)) from error


@contextmanager
def opened(data: Path) -> Iterator[Session]:
    """A session on the database, which is first created or brought up to date."""
    from models.backups import bring_up_to_date
    from models.database import sessions
    from models.schema import all_tables

    all_tables()
    with connected(data) as engine:
        if kept := bring_up_to_date(engine, data):
            click.echo(f"The database was upgraded. A backup from before is in {kept}", err=True)
        with sessions(engine)() as session:
            yield session


def _make_private(data: Path) -> None:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder that holds other things keeps its permissions; Leafwalk's own files are private anyway.
    if not any(data.iterdir()):
        data.chmod(0o700)
