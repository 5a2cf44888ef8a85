"""`leafwalk roster`."""

import json
from typing import TYPE_CHECKING, BinaryIO

import click

from sheets.limits import MAX_BYTES
from sheets.refusal import BadFile, listed, quoted
from sheets.roster_columns import PART_LABELS, Part
from sheets.table import SEPARATORS, read_table

if TYPE_CHECKING:
    from sheets.roster import Roster


def _read_choices(ctx: click.Context, option: click.Parameter, choices: tuple[str, ...]) -> dict[Part, int]:
    columns: dict[Part, int] = {}
    for choice in choices:
        name, _, number = choice.partition("=")
        part = click.Choice(PART_LABELS).convert(name, option, ctx)
        if not number.isdecimal():
            raise click.BadParameter(f"give the column's number, as in {part}=1")
        columns[part] = int(number) - 1
    return columns


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.option("--separator", type=click.Choice(SEPARATORS), help="What separates the cells of a text file.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="PART=N",
    callback=_read_choices,
    help=f"Read column N as one of: {', '.join(PART_LABELS)}. Repeat for each column.",
)
@click.option("--header-row", type=click.IntRange(min=0), help="The row of headings, or 0 for none.")
def command(
    file: BinaryIO, as_json: bool, separator: str | None, columns: dict[Part, int], header_row: int | None
) -> None:
    """Print the students that a roster FILE reads as."""
    from sheets.roster import read_roster

    try:
        table = read_table(file.read(MAX_BYTES + 1), SEPARATORS.get(separator or ""))
        roster = read_roster(table, columns, header_row)
    except BadFile as error:
        raise click.ClickException(str(error)) from None
    if roster.needs_columns:
        raise click.ClickException(_ask_for_columns(roster))
    if as_json:
        keys = ("name", "email", "student_id")
        students = [{key: getattr(student, key) or None for key in keys} for student in roster.students]
        click.echo(json.dumps(students, indent=2))
    else:
        _print_students(roster)
    for row in roster.left_out:
        click.echo(f"Left out row {row.row}, {quoted(row.who)}: {row.reason}.", err=True)
    for warning in roster.warnings:
        click.echo(warning, err=True)


def _ask_for_columns(roster: Roster) -> str:
    headings = listed([f"{number} {quoted(text)}" for number, text in enumerate(roster.headings, 1)])
    guess = roster.columns or {"name": 0}
    example = " ".join(f"--column {part}={index + 1}" for part, index in guess.items())
    colon = " If colons separate the cells, add --separator colon." if ":" in roster.sample[0][0] else ""
    return (
        f"It is not clear which columns hold the names, emails and ids. The columns are {headings}. "
        f"Say which is which, as in: {example}.{colon}"
    )


def _print_students(roster: Roster) -> None:
    from rich.cells import cell_len, set_cell_size

    parts: list[Part] = ["name", "email", "student_id", "login", "lms_id", "section"]
    columns = [
        [PART_LABELS[part], *(getattr(student, part) for student in roster.students)] for part in parts
    ]
    columns = [column for column in columns if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        click.echo("  ".join(map(set_cell_size, row, widths, strict=False)).rstrip())
    count = len(roster.students)
    click.echo(f"\n{count:,} student{'' if count == 1 else 's'}")
