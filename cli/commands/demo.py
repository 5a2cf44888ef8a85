from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli.data import data_option, opened

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from models.people import User


@click.command()
@data_option
@click.option(
    "--teacher", "login", metavar="LOGIN", help="Whose class it is, on a site with several teachers."
)
def command(data: Path, login: str | None) -> None:
    """Add a simulated class to look around in.

    Its students are invented, and nobody can sign in as one. If the site has no teacher yet, the class goes
    to whoever opens the set-up link.
    """
    from rich.console import Console
    from rich.progress import Progress

    from classroom.demo import add_demo
    from classroom.refusal import Refused

    console = Console(stderr=True)
    with opened(data) as session, Progress(console=console, disable=not console.is_terminal) as progress:
        teacher, task = _owner(session, login), progress.add_task("Simulating a class", total=1)
        try:
            add_demo(session, teacher, datetime.now(UTC), advance=lambda share: progress.advance(task, share))
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from refusal
        progress.update(task, completed=1)
        if teacher:
            next_step = f"Sign in as {teacher.login} and open Classes."
        else:
            next_step = "Run `leafwalk serve` on the same data folder and open its set-up link."
    click.echo(f"Added a demo class to {data}. {next_step}")


def _owner(session: Session, login: str | None) -> User | None:
    from sqlalchemy import select

    from classroom.accounts import find_user
    from models.people import User

    if login is not None:
        named = find_user(session, login)
        if named is None or named.role != "teacher":
            raise click.ClickException(f"No teacher signs in as {login!r}.")
        return named
    teachers = session.scalars(select(User).where(User.role == "teacher").limit(2)).all()
    if len(teachers) > 1:
        raise click.ClickException("This site has several teachers. Name one with --teacher.")
    return teachers[0] if teachers else None
