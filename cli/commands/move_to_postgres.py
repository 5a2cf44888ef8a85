import os
from pathlib import Path

import click

from cli.data import data_option
from cli.restoring import replace_option, restore


@click.command()
@data_option
@replace_option
def command(data: Path, replace: bool) -> None:
    """Copy the SQLite database to LEAFWALK_DATABASE_URL. Stop the server first."""
    from models.database import FILE_NAME

    if not os.environ.get("LEAFWALK_DATABASE_URL"):
        raise click.ClickException(
            "Set LEAFWALK_DATABASE_URL first, such as postgresql://leafwalk@localhost/leafwalk"
        )
    if not (data / FILE_NAME).exists():
        raise click.ClickException(f"There is no Leafwalk database in {data}. Name its folder with --data.")
    restore(data / FILE_NAME, data, replace)
    click.echo("Moved. Start the server with LEAFWALK_DATABASE_URL set. The SQLite file is left as it was.")
