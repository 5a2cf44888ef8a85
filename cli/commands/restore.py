from pathlib import Path

import click

from cli.data import data_option
from cli.restoring import replace_option, restore


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@replace_option
def command(file: Path, data: Path, replace: bool) -> None:
    """Check the backup FILE, and carry on from it. Stop the server first."""
    restore(file, data, replace)
    click.echo(f"Restored from {file}")
