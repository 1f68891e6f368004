"""`arena bot`."""

import click

from arena_core.players.bot import example_bot


@click.command()
def bot() -> None:
    """Print the example bot, to start your own from."""
    click.echo(example_bot(), nl=False)
