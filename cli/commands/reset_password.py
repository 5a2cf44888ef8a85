from datetime import UTC, datetime
from pathlib import Path

import click

from cli.data import data_option, opened


@click.command()
@click.argument("login")
@data_option
@click.option("--url", default="http://127.0.0.1:8000", show_default=True, help="The site's address.")
def command(login: str, data: Path, url: str) -> None:
    """Print a link that sets a new password.

    LOGIN is anyone's email address or username. The link works once, for a day.
    """
    from classroom.refusal import Refused
    from classroom.resets import console_token

    with opened(data) as session:
        try:
            token = console_token(session, login, datetime.now(UTC))
        except Refused as refusal:
            raise click.ClickException(f"{refusal} The data folder is {data}.") from refusal
    click.echo(f"{url.rstrip('/')}/reset?token={token}")
