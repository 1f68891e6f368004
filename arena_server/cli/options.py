"""Flags that several commands share."""

import functools
import json
import math
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Final

import click
from click.core import ParameterSource

from arena_core.battle.new import branch_record, new_record
from arena_core.battle.settings import Settings, parse_time
from arena_core.build import under_uv
from arena_core.errors import BadInput, nearest
from arena_core.players.specs import read_seat
from arena_core.records.schema import MOST_TICKS, Record, SeatInfo
from arena_core.records.store import read_record
from arena_core.rules.load import parse_mutators
from arena_core.text import TICKS_PER_SECOND, clock, one_line, printable, quote, shell_line

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]

PATH: Final = click.Path(path_type=Path)


class Seconds(click.FloatRange):
    """A span of wall time."""

    name = "seconds"

    def __init__(self) -> None:
        super().__init__(min=0, min_open=True, max=86_400)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds: float = super().convert(value, param, ctx)
        if math.isnan(seconds):  # It passes every comparison with a bound.
            self.fail("nan is not a number of seconds.", param, ctx)
        return seconds


def stack(*decorators: Decorator) -> Decorator:
    """Several flags as one decorator. `--help` lists them in the order given."""
    return lambda command: functools.reduce(lambda inner, add: add(inner), reversed(decorators), command)


def gathered(name: str, build: Callable[[dict[str, Any]], object], *flags: Decorator) -> Decorator:
    """Flags that reach a command as one argument. `build` makes that, taking out the values that it uses."""

    def decorate(command: Callback) -> Callback:
        gather = functools.wraps(command)(lambda **given: command(**{name: build(given)}, **given))
        return stack(*flags)(gather)

    return decorate


def take(given: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: given.pop(name) for name in names if name in given}


def take_settings(given: dict[str, Any]) -> Settings:
    return Settings(**take(given, (field.name for field in fields(Settings))))


json_flag: Final[Decorator] = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON value; progress goes to standard error."
)
dry_run_flag: Final[Decorator] = click.option(
    "--dry-run", is_flag=True, help="Print the plan, with its cost and hours, and send and write nothing."
)
out_flag: Final[Decorator] = click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default="battles",
    metavar="DIR",
    show_default=True,
    help="Folder for the records.",
)
watch_flag: Final[Decorator] = click.option("--watch", is_flag=True, help="Follow the battle in a browser.")
records_argument: Final[Decorator] = click.argument(
    "records", nargs=-1, required=True, type=PATH, metavar="RECORD..."
)

mutators_flag: Final[Decorator] = click.option(
    "--mutators",
    default="",
    metavar="A,B",
    type=lambda text: tuple(parse_mutators(text)),
    help="Variations on the rules.",
)
rules_flag: Final[Decorator] = click.option(
    "--rules", "rules_file", type=PATH, metavar="FILE", help="TOML laid over the rules file."
)
# The rules of play, which a series shares with a single battle. Each is named after its field of Settings.
rules_flags: Final = stack(
    mutators_flag,
    click.option(
        "--round",
        "round_seconds",
        type=int,
        default=5,
        metavar="SECONDS",
        show_default=True,
        help="Game time in a round.",
    ),
    click.option(
        "--max-time",
        "max_seconds",
        default="20:00",
        metavar="M:SS",
        show_default=True,
        callback=lambda ctx, param, time: parse_time(time) // TICKS_PER_SECOND,
        help="Game time after which the battle is a draw.",
    ),
    rules_flag,
    click.option("--clock", type=Seconds(), help="Close each round after this much wall time, ready or not."),
    click.option("--open-radio", is_flag=True, help="Let each side hear the other's last radio line."),
)


@dataclass(frozen=True)
class BattleFlags:
    """What the battle flags said."""

    blue: str
    red: str
    settings: Settings
    out: Path
    parent: Record | None = None
    at: int = 0
    drill: str | None = None

    def record(self, blue: SeatInfo, red: SeatInfo) -> Record:
        """A record of the battle, not yet played, with these seats."""
        if self.drill is not None:
            from arena_core.drills import drill_record

            return drill_record(self.drill, self.settings.seed, blue)
        if self.parent:
            return branch_record(blue, red, self.settings, self.parent, self.at)
        return new_record(blue, red, self.settings)


def battle_flags(blue: str, red: str) -> Decorator:
    """All the flags that set up one battle, with these default seats. The command gets them as `flags`."""
    return gathered(
        "flags",
        _battle_flags,
        click.option("--blue", default=blue, metavar="SEAT", show_default=True, help="Who plays blue."),
        click.option("--red", default=red, metavar="SEAT", show_default=True, help="Who plays red."),
        click.option(
            "--map", default="riverlands", metavar="NAME|FILE|random", show_default=True, help="The map."
        ),
        click.option(
            "--seed",
            type=int,
            default=lambda: 1 + secrets.randbelow(9999),
            metavar="N",
            help="Decides all chance; a fresh one if omitted.",
        ),
        rules_flags,
        click.option("--drill", metavar="NAME", help="Play this drill as blue, in place of a battle."),
        click.option("--from", "parent", type=PATH, metavar="RECORD", help="Branch off this battle."),
        click.option("--at", metavar="M:SS", help="The game time at which to branch."),
        out_flag,
    )


def _battle_flags(given: dict[str, Any]) -> BattleFlags:
    flags = BattleFlags(settings=take_settings(given), **take(given, ("blue", "red", "out", "drill")))
    parent, at = given.pop("parent"), given.pop("at")
    if flags.drill is not None:
        fixed = {"red", "parent", "at", *(field.name for field in fields(Settings))} - {"seed"}
        for name, flag in typed_flags().items():
            if name in fixed:
                raise BadInput(f"A drill has its own enemy, map, rules and rounds; leave out {flag}.")
    if (parent is None) != (at is None):
        raise BadInput("--from and --at go together, as in --from battles/ID.json --at 3:00.")
    return _branch(flags, read_record(parent), parse_time(at)) if parent else flags


def typed_flags() -> dict[str, str]:
    """Those on the command line, by the name of their argument."""
    context = click.get_current_context()
    return {
        str(flag.name): flag.opts[0]
        for flag in context.command.params
        if context.get_parameter_source(str(flag.name)) is ParameterSource.COMMANDLINE
    }


def _branch(flags: BattleFlags, parent: Record, at: int) -> BattleFlags:
    """A branch may have a time limit of its own. Any other flag that was typed must agree with its parent."""
    settings, typed = flags.settings, typed_flags()
    differs = {
        "map": settings.map != parent.map,
        "seed": settings.seed != parent.seed,
        "mutators": list(settings.mutators) != parent.mutators,
        "round_seconds": settings.round_seconds * TICKS_PER_SECOND != parent.round,
        "rules_file": True,
    }
    for name, flag in typed.items():
        if differs.get(name):
            raise BadInput(f"A branch keeps its parent's map, seed, rules and rounds; leave out {flag}.")
    if "max_seconds" in typed:
        limit = settings.max_seconds * TICKS_PER_SECOND
        if not at < limit <= MOST_TICKS:
            raise BadInput(f"--max-time must be later than --at, and {clock(MOST_TICKS)} at most.")
        parent = parent.model_copy(update={"max_ticks": limit})
    return replace(flags, parent=parent, at=at)


def seat_without_model(spec: str) -> SeatInfo:
    """The player for a seat of an `arena` command."""
    if (seat := read_seat(spec)).kind != "model":
        return seat
    context = click.get_current_context(silent=True)
    name = context and context.info_name
    with_model = command_line(
        name if name in ("series", "tournament", "play", "drills", "bench") else "run", with_models=True
    )
    if guess := nearest(spec, ["ai:balanced:normal", "scripted", "seat", "human"]):
        raise BadInput(f"Unknown seat {quote(spec)}; did you mean {guess}, or a model for `{with_model}`?")
    raise BadInput(
        f"{quote(spec)} is not ai:PERSONALITY:DIFFICULTY, scripted, bot:FILE, py:FILE.py:NAME or seat; "
        f"a model plays with `{with_model}`."
    )


def echo_json(value: object) -> None:
    """One line of ASCII, which reads the same in every locale."""
    click.echo(json.dumps(value, default=str, allow_nan=False))


def warn(line: str) -> None:
    click.echo(printable(line), err=True)


def echo_skipped(problem: str) -> None:
    """Name a file that a command passes over."""
    warn(one_line(f"Skipped: {problem}"))


def launcher() -> str:
    """What a command that we suggest must start with: under `uv run`, ours are not on the user's PATH."""
    return "uv run " if under_uv() else ""


def program(with_models: bool = False) -> str:
    """`arena` or `llm battledrones`, as the user typed it."""
    context = click.get_current_context(silent=True)
    while context and context.command.name != "battledrones":
        context = context.parent
    return launcher() + ("llm battledrones" if context or with_models else "arena")


def command_line(*words: str | Path, with_models: bool = False) -> str:
    """A command that we suggest, ready to paste."""
    # A path that starts with a dash would be read as a flag.
    typed = [f"./{word}" if isinstance(word, Path) and str(word)[0] == "-" else str(word) for word in words]
    return f"{program(with_models)} {shell_line(typed)}"
