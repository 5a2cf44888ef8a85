"""The `leafwalk` command. Each subcommand is the `command` of a module in `cli/commands/`."""

import importlib
import os
import pkgutil

import click

from cli import commands


class Subcommands(click.Group):
    """Finds subcommands by file name. They import the rest of Leafwalk only when run, so help is quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(cls=Subcommands)
@click.version_option(package_name="leafwalk")
def leafwalk() -> None:
    """Decision-tree exercises, dealt at random and graded exactly."""
    # Leafwalk's arrays are small, and idle BLAS threads cost memory and start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
