from pathlib import Path

import click

from cli.data import connected, data_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def command(file: Path, data: Path) -> None:
    """Write everything to FILE. The server can keep running."""
    from models.backups import back_up
    from models.migrations import revision_of

    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name, or remove it first.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with connected(data, create=False) as engine:
        if revision_of(engine) is None:
            raise click.ClickException("This database holds nothing to back up.")
        back_up(engine, file)
    click.echo(f"Backed up to {file}")
