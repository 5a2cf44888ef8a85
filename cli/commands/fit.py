"""`leafwalk fit`."""

import csv
import json
from typing import TYPE_CHECKING, BinaryIO, Literal

import click

from sheets.limits import MAX_BYTES
from sheets.refusal import BadFile, quoted
from sheets.table import SEPARATORS, read_table
from trees.setting import Dataset, Task
from trees.tree import Tree, depth, leaves

if TYPE_CHECKING:
    from sheets.numbers import Mark

MAX_JSON_DEPTH = 400
MAX_DRAWN_LEAVES = 64


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@click.option("--features", metavar="A,B", help="The columns to ask about.  [default: all the others]")
@click.option("--task", type=click.Choice(["class", "number"]), help="[default: as the target suggests]")
@click.option("--criterion", type=click.Choice(["gini", "entropy"]), help="For classes.  [default: gini]")
@click.option("--max-depth", type=click.IntRange(min=0), help="The most questions above a leaf.")
@click.option("--max-leaves", type=click.IntRange(min=1), help="Split the best leaf first, up to this many.")
@click.option("--min-leaf", type=click.IntRange(min=1), default=1, help="The fewest rows in a leaf.")
@click.option("--min-split", type=click.IntRange(min=2), default=2, help="The fewest rows to split.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, if in doubt.")
@click.option("--separator", type=click.Choice(SEPARATORS), help="What separates the cells of a text file.")
@click.option("--json", "as_json", is_flag=True, help="Print the tree as JSON.")
@click.option("--svg", "as_svg", is_flag=True, help="Draw the tree as SVG.")
def command(
    file: BinaryIO,
    target: str,
    features: str | None,
    task: Task | None,
    criterion: Literal["gini", "entropy"] | None,
    max_depth: int | None,
    max_leaves: int | None,
    min_leaf: int,
    min_split: int,
    decimal: Mark | None,
    separator: str | None,
    as_json: bool,
    as_svg: bool,
) -> None:
    """Fit a decision tree to the table in FILE, exactly, and print it."""
    if as_json and as_svg:
        raise click.UsageError("Choose either --json or --svg.")
    if criterion and task == "number":
        raise click.UsageError("--criterion is for classes. Numbers are split by squared error.")

    from sheets.numbers import ASK_FOR_MARK
    from trees.fit import fit
    from trees.text import export_text

    try:
        dataset = _read(file, separator, decimal, target, features, "class" if criterion else task)
    except BadFile as error:
        hint = " (Use --decimal point or --decimal comma.)" if ASK_FOR_MARK in str(error) else ""
        raise click.ClickException(f"{error}{hint}") from None
    tree = fit(
        dataset.setting,
        dataset.examples,
        criterion,
        max_depth=max_depth,
        max_leaves=max_leaves,
        min_leaf=min_leaf,
        min_split=min_split,
    )
    if as_svg:
        click.echo(_svg(tree, dataset).encode())
    else:
        click.echo(_json(tree) if as_json else export_text(tree, dataset.setting))


def _read(
    file: BinaryIO,
    separator: str | None,
    decimal: Mark | None,
    target: str,
    features: str | None,
    task: Task | None,
) -> Dataset:
    from sheets.data_columns import read_columns
    from sheets.dataset import build_dataset, find_column

    table = read_columns(read_table(file.read(MAX_BYTES + 1), SEPARATORS.get(separator or "")), decimal)
    names = (
        None if features is None else next(csv.reader([" ".join(features.split())], skipinitialspace=True))
    )
    built = build_dataset(table, target, names, task)
    for note in built.notes:
        click.echo(note, err=True)
    goal = find_column(table, target)
    if task is None and goal.kind == "number" and 2 < goal.distinct <= 10:
        taken, other = ("classes", "number") if goal.task == "class" else ("numbers", "class")
        click.echo(f"{quoted(goal.name)} was read as {taken}. Use --task {other} to change that.", err=True)
    return built.dataset


def _json(tree: Tree) -> str:
    from exercises.stored import to_json

    if depth(tree) > MAX_JSON_DEPTH:
        raise click.ClickException(
            f"The tree is too deep for JSON. Use --max-depth {MAX_JSON_DEPTH} or less."
        )
    return json.dumps(to_json(tree))


def _svg(tree: Tree, dataset: Dataset) -> str:
    from figures.standalone import svg_file
    from figures.tree import TreeFigure

    if (count := len(leaves(tree))) > MAX_DRAWN_LEAVES:
        raise click.ClickException(
            f"The tree has {count:,} leaves, too many to draw. Use --max-leaves {MAX_DRAWN_LEAVES} or less."
        )
    return svg_file([TreeFigure(tree, dataset.setting)])
