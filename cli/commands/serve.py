from pathlib import Path

import click

from cli.data import data_option, opened


@click.command()
@data_option
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices connect.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1, 64), default=2, show_default=True, help="Processes to run.")
def command(data: Path, host: str, port: int, workers: int) -> None:
    """Run the web service."""
    from server import serve

    with opened(data):
        click.echo(f"Leafwalk is at http://{host}:{port}/")
    serve("app:create_app", (data.resolve(),), host, port, workers)
