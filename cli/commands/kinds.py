"""`leafwalk kinds`: what can be dealt."""

import json

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def command(as_json: bool) -> None:
    """List the kinds of exercise, in teaching order."""
    from exercises.contract import TOPICS
    from exercises.registry import kinds

    if as_json:
        listed = [{"kind": kind.name, "title": kind.title, "topic": kind.topic} for kind in kinds().values()]
        click.echo(json.dumps(listed, indent=2))
        return
    width = max(map(len, kinds()))
    for topic, heading in TOPICS.items():
        click.secho(heading, bold=True)
        for kind in kinds().values():
            if kind.topic == topic:
                click.echo(f"  {kind.name:{width}}  {kind.title}")
