from datetime import UTC, datetime
from pathlib import Path

import click

from cli.data import data_option, opened


@click.command()
@data_option
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices connect.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1, 64), default=2, show_default=True, help="Processes to run.")
@click.option(
    "--proxy",
    default="127.0.0.1,::1",
    show_default=True,
    metavar="ADDRESSES",
    help="Reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed.",
)
def command(data: Path, host: str, port: int, workers: int, proxy: str) -> None:
    """Run the web service."""
    from classroom.staff import setup_token
    from server import Target, check_port, serve

    try:
        check_port(host, port)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
    with opened(data) as session:
        token = setup_token(session, datetime.now(UTC))
    # "Every address" is not one that a browser can open.
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    click.echo(f"Leafwalk is at http://{shown}:{port}/")
    if token:
        click.echo("To make the first teacher's account, open this link. It works once:")
        click.echo(f"  http://{shown}:{port}/setup?token={token}")
    serve(Target("app:create_app", (data.resolve(),), "app:start_chores"), host, port, workers, proxy)
