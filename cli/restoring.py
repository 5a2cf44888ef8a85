"""Filling the database from a SQLite file, for `restore` and `move-to-postgres`."""

from pathlib import Path

import click

from cli.data import connected

replace_option = click.option(
    "--replace", is_flag=True, help="Replace a database that is in use, after keeping a backup of it."
)


def restore(file: Path, data: Path, replace: bool) -> None:
    from sqlalchemy import select
    from sqlalchemy.exc import DatabaseError

    from models.backups import checked_backup, keep_copy, set_aside
    from models.copying import copy_database
    from models.migrations import revision_of
    from models.people import User

    with connected(data) as engine, checked_backup(file, data) as backup:
        try:
            with engine.connect() as connection:
                in_use = revision_of(engine) and connection.scalar(select(User.id).limit(1))
            if in_use:
                _require(replace, "The database already holds people's work.")
                click.echo(f"What was there is kept in {keep_copy(engine, data, 'restore')}")
        except DatabaseError as error:
            if engine.dialect.name != "sqlite":
                raise
            _require(replace, f"The database that is there cannot be read ({error.orig}).")
            click.echo(f"What was there is kept in {set_aside(engine, data)}")
        copy_database(backup, engine)


def _require(replace: bool, situation: str) -> None:
    if not replace:
        raise click.ClickException(f"{situation} Add --replace to replace it; a copy of it will be kept.")
