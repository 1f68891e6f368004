"""A seat played by a Python file with `def play(view): return [orders]`."""

import ast
import json
import random
import warnings
from contextlib import closing
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NoReturn

from arena_core.build import install_command
from arena_core.errors import BadInput
from arena_core.maps.load import load_map
from arena_core.maps.model import GameMap
from arena_core.players.limits import ORDERS_CHARACTERS
from arena_core.players.player import Decision, Player
from arena_core.prompts.observation_json import as_data
from arena_core.rules.load import load_rules
from arena_core.rules.model import Rules
from arena_core.text import one_line, printable
from arena_core.view.model import Observation

if TYPE_CHECKING:
    from arena_core.players.sandbox import Sandbox

# Orders leave the sandbox as text of bounded length, so that nothing huge or cyclic is ever built out here.
_PLAY = f"""
import json as _arena_json
_arena_orders = play(_arena_view)
try:
    _arena_text = _arena_json.dumps(_arena_orders)[:{ORDERS_CHARACTERS + 1}]
except (TypeError, ValueError, RecursionError):
    _arena_text = ""
_arena_orders = None
_arena_text
"""
_FIND_PLAY = """
try:
    _arena_kind = type(play).__name__
except NameError:
    _arena_kind = None
_arena_kind
"""


class Bot(Player):
    def __init__(self, source: str, name: str, rng: random.Random) -> None:
        self._source = source
        self._name = name
        self._sandbox = _sandbox(rng.getrandbits(64))
        self._loaded = False

    def take_turn(self, observation: Observation) -> Decision:
        from arena_core.players.sandbox import Failure

        turn, complaint = Decision(), ""
        try:
            if not self._loaded:
                _load(self._sandbox, self._source, observation.view.rules, observation.view.map)
                self._loaded = True
            turn.orders = _read_orders(self._sandbox.run(_PLAY, _arena_view=as_data(observation)))
        except Failure as failure:
            turn.faults, complaint = [failure.fault], f"{self._name}: {failure}"
        except BadInput as rubbish:
            turn.faults, complaint = ["rubbish"], f"{self._name}: {rubbish}"
        turn.output = printable(self._sandbox.take_printed() + complaint).rstrip()
        return turn

    def recall_turn(self, observation: Observation, faults: list[str]) -> None:
        # A round that hit a limit left no trace in the bot, and might not hit it on this machine.
        if "timeout" not in faults and "memory" not in faults:
            self.take_turn(observation)

    def close(self) -> None:
        self._sandbox.close()


def check_bot(source: str, name: str) -> None:
    """Refuse a bot whose top level does not run under the standard rules, or defines no `play`."""
    with closing(_sandbox(0)) as sandbox:
        from arena_core.players.sandbox import Failure

        rules = load_rules()
        try:
            _load(sandbox, source, rules, load_map("riverlands", rules, 0))
            kind = sandbox.run(_FIND_PLAY)
        except Failure as failure:
            raise BadInput(one_line(f"The bot {name} cannot start: {failure}").rstrip(".") + ".") from None
    if kind != "function":
        raise BadInput(f"The bot {one_line(name)} has no play function; add `def play(view):` to it.")
    if line := _unfit_play(source):
        raise BadInput(
            f"The bot {one_line(name)} cannot start: line {line}: "
            "play must take one argument and not be async, as in `def play(view):`."
        )


def _unfit_play(source: str) -> int | None:
    """The line of a `play` that could never be called as it will be."""
    try:
        with warnings.catch_warnings(action="ignore"):
            top_level = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # The sandbox has taken it, and knows newer syntax than this Python may.
    for node in reversed(top_level):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "play":
            given = node.args
            names = len(given.posonlyargs) + len(given.args)
            fits = names - len(given.defaults) <= 1 and (names or given.vararg)
            return None if fits and isinstance(node, ast.FunctionDef) else node.lineno
    return None


def example_bot() -> str:
    """The source of the bot that ships with the arena."""
    return (files("arena_core.players") / "bots" / "example.py").read_text(encoding="utf-8")


def _sandbox(seed: int) -> "Sandbox":
    try:
        from arena_core.players.sandbox import Sandbox
    except ModuleNotFoundError:
        raise BadInput(f"Bots need their sandbox; install it with `{install_command('bots')}`.") from None
    return Sandbox(seed)


def bot_globals(rules: Rules, terrain: GameMap) -> dict[str, Any]:
    """The names that every bot is given."""
    size = {"width": terrain.width, "height": terrain.height}
    return {"RULES": rules.model_dump(), "MAP": terrain.model_dump(mode="json") | size}


def _load(sandbox: "Sandbox", source: str, rules: Rules, terrain: GameMap) -> None:
    # The last line keeps the value of a closing expression inside the sandbox.
    sandbox.run(f"{source}\nNone", **bot_globals(rules, terrain))


def _read_orders(text: str) -> Any:
    def refuse(_constant: str = "") -> NoReturn:
        raise BadInput("play must return a list of orders, made of dicts, lists, text and finite numbers")

    if len(text) > ORDERS_CHARACTERS:
        raise BadInput(f"play returned more than {ORDERS_CHARACTERS:,} characters of orders")
    try:
        orders = json.loads(text, parse_constant=refuse)
    except (ValueError, RecursionError):
        refuse()
    listed = orders if isinstance(orders, list) else [] if orders is None else [orders]
    if listed and not any(isinstance(order, dict) for order in listed):
        refuse()
    return listed
