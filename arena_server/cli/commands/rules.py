"""`arena rules`: prints the rules that a battle would be played under."""

from pathlib import Path

import click
import tomli_w

from arena_core.rules.load import load_rules, parse_mutators, rules_text
from arena_core.rules.mutators import MUTATORS
from arena_core.rules.overlay import as_overlay
from arena_server.cli.options import PATH, echo_json, json_flag

_MUTATOR_LIST = "\b\nMutators:\n" + "\n".join(f"  {name:14} {each.about}" for name, each in MUTATORS.items())


@click.command(epilog=_MUTATOR_LIST)
@click.option("--mutators", default="", metavar="A,B", help="Apply these mutators.")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="Check this overlay and apply it.")
@json_flag
def rules(mutators: str, rules_file: Path | None, as_json: bool) -> None:
    """Print the rules file, in a form that --rules reads back."""
    names = parse_mutators(mutators)
    resolved = load_rules(names, rules_file)
    if as_json:
        echo_json(resolved.model_dump())
    elif names or rules_file:
        click.echo(f"# Rules {resolved.fingerprint()}. `false` removes what the standard rules have.\n")
        click.echo(tomli_w.dumps(as_overlay(resolved, load_rules())), nl=False)
    else:
        click.echo(rules_text(), nl=False)
