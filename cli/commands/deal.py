"""`leafwalk deal`: exercises as JSON Lines."""

import json

import click


@click.command()
@click.argument("kind")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="The first seed.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, help="How many to deal.")
@click.option("--level", type=click.IntRange(1, 3), default=1, show_default=True, help="3 is the hardest.")
def command(kind: str, seed: int, count: int, level: int) -> None:
    """Print exercises with their solutions, a JSON object to a line.

    KIND is one of those that `leafwalk kinds` lists. The same seed gives the same exercise.
    """
    from exercises.exercise import deal
    from exercises.registry import kind_named

    try:
        kind_named(kind)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="KIND") from error
    for number in range(seed, seed + count):
        exercise = deal(kind, level, number)
        line = {
            "kind": kind,
            "level": level,
            "seed": number,
            "params": exercise.to_json(),
            "text": exercise.text(),
            "fields": [{"name": field.name, "type": field.type} for field in exercise.prompt.fields],
            "solution": dict(exercise.key()),
        }
        click.echo(json.dumps(line))
