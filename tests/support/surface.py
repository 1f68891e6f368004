"""Every name that a program may rely on, a line each. Run this file to print them at a release."""

import inspect

import click

import arena_core
import llm_tools_battledrones
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.envs import parallel_env
from arena_core.maps.load import MAP_NAMES
from arena_core.orders.registry import ORDERS
from arena_core.prompts.observation_json import as_data
from arena_core.prompts.tools import TOOLS
from arena_core.records.schema import Record
from arena_core.rules.mutators import MUTATORS
from arena_server import cli
from arena_server.http.app import create_app
from arena_server.http.registry import TokenRegistry
from arena_server.http.routes.control import REPORTS
from llm_tools_battledrones import commands as plugin_cli


def commands():
    for program, group in (("arena", cli.main), ("llm battledrones", plugin_cli.main)):
        context = click.Context(group)
        for name in group.list_commands(context):
            yield f"{program} {name}"
            for param in group.get_command(context, name).params:
                if isinstance(param, click.Option):
                    yield from (f"{program} {name} {flag}" for flag in param.opts + param.secondary_opts)


def routes():
    for route in create_app(TokenRegistry(), patience=1).routes:
        if not route.path.startswith("/watch/{token}/") or route.path == "/watch/{token}/":
            yield f"route {route.path}"
    yield from (f"control {name}" for name in REPORTS)


def python():
    for name in ("BattleDrones", "BattleDronesReplay"):
        toolbox = getattr(llm_tools_battledrones, name)
        for member, function in vars(toolbox).items():
            if inspect.isfunction(function) and (member == "__init__" or not member.startswith("_")):
                for index, parameter in enumerate(inspect.signature(function).parameters):
                    yield f"python {name}.{member} {index} {parameter}"


def public_python():
    yield f"python arena_core.envs.{parallel_env.__name__}"
    for name in arena_core.__all__:
        kind = getattr(arena_core, name)
        yield f"python {name}"
        for member in [*vars(kind), *inspect.get_annotations(kind)]:
            if (member == "__init__" and name == "Battle") or not member.startswith("_"):
                yield f"python {name}.{member}"
                if inspect.isroutine(function := getattr(kind, member, None)):
                    for index, parameter in enumerate(inspect.signature(function).parameters.values()):
                        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else index
                        yield f"python {name}.{member} {place} {parameter.name}"


def game():
    yield from (
        f"tool {name} {key}".strip()
        for name, tool in TOOLS.items()
        for key in ["", *tool.schema["properties"]]
    )
    yield from (f"order {verb} {key}".strip() for verb, order in ORDERS.items() for key in ["", *order.keys])
    yield from (f"map {name}" for name in MAP_NAMES)
    yield from (f"mutator {name}" for name in MUTATORS)
    yield from (f"record {field.alias or name}" for name, field in Record.model_fields.items())
    seat = Engine(new_record("seat", "seat")).seats["blue"]
    yield from (f"observation {key}" for key in as_data(seat.turn.observation))
    yield from (f"status {key}" for key in seat.status())


def surface():
    return sorted({*commands(), *routes(), *python(), *public_python(), *game()})


if __name__ == "__main__":
    print("\n".join(surface()))
