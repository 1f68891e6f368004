"""The simple strategies that the exploit search tries, and the known tricks that it has left behind."""

import json
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Final

from arena_core.players.bot import bot_globals
from arena_core.players.player import Decision, Player
from arena_core.prompts.observation_json import as_data
from arena_core.rules.model import Rules
from arena_core.view.model import Observation

if TYPE_CHECKING:
    from optuna.trial import BaseTrial

Plan = dict[str, Any]  # the PLAN of players/bots/strategy.py
BOTS: Final = files("arena_core.players") / "bots"
EXTRAS: Final = ("fighters_first", "patrol", "others_stay_home")
SHOOT: Final = ("anything", "harvesters", "threats", "threats, then harvesters", "hq")


def suggest_plan(trial: "BaseTrial", rules: Rules, opener: str | None = None) -> Plan:
    """Any plan that these rules allow. Sizes and times are on a log scale, to give a rush its chance.

    Given an opener, it begins with a fighter that the opener's buildings can make.
    """

    def one_of(name: str, choices: Any) -> Any:
        return trial.suggest_categorical(name, list(choices) or [None])

    def size(name: str, least: int, most: int) -> int:
        return trial.suggest_int(name, least, most, log=True)

    armed = {name: unit for name, unit in rules.units.items() if unit.weapons}
    strikers = [name for name in armed if any("ground" in gun.hits for gun in armed[name].weapons.values())]
    basic = [name for name in strikers if not armed[name].needs and not armed[name].vital]
    if opener:
        basic = [name for name in basic if armed[name].built_at in rules.openers[opener].buildings] or basic
    towers = [name for name, building in rules.buildings.items() if building.buildable and building.weapons]
    mix = {one_of("main", strikers): 100}
    for place in ("second", "third")[: trial.suggest_int("other kinds", 0, 2)]:
        mix.setdefault(one_of(place, armed), size(f"{place} share", 15, 100))
    main = next(iter(mix))
    fortifies = bool(towers) and one_of("fortifies", (False, True))
    return {
        "opener": opener or one_of("opener", rules.openers),
        "harvesters": size("harvesters", 2, 24),
        "more_harvesters": size("more_harvesters", 1, 17) - 1,
        "more_at": size("more_at", 20, 300),
        "depots_at": size("depots_at", 60, 900),
        "first": main if main in basic else one_of("first", basic or strikers),
        "mix": mix,
        "mix_at": size("mix_at", 10, 300),
        "queue": trial.suggest_int("queue", 1, 2),
        "spare": size("spare", 300, 1200),
        "tower": one_of("tower", towers) if fortifies else None,
        "towers": size("towers", 1, 20) if fortifies else 0,
        "towers_at": size("towers_at", 5, 400) if fortifies else 0,
        "creep": fortifies and one_of("creep", (False, True)),
        "wave": size("wave", 200, 16_000),
        "reinforce": trial.suggest_int("reinforce", 0, 100),
        "retreat": trial.suggest_int("retreat", 0, 60),
        "target": one_of("target", ("hq", "harvesters", "buildings")),
        "route": one_of("route", ("direct", "left", "right")),
        "sneak": one_of("sneak", (False, True)),
        "shoot": one_of("shoot", SHOOT),
        "aim": one_of("aim", ("attack", "prefer") if rules.revision >= 2 else ("attack",)),
        "gather": size("gather", 3, 30),
        "defend": trial.suggest_int("defend", 8, 32),
        "uplinks": one_of("uplinks", (False, True)),
        "calldown": one_of("calldown", [name for name, rule in rules.calldowns.items() if rule.meter]),
    }


def with_extras(trial: "BaseTrial", plan: Plan) -> Plan:
    """What a plan may also do. Half keep to their first kind of fighter, since most tricks are simple."""
    if trial.suggest_categorical("one kind", (False, True)):
        plan = plan | {"mix": {plan["first"]: 100}}
    return plan | {name: trial.suggest_categorical(name, (False, True)) for name in EXTRAS}


def bot_for(plan: Plan) -> str:
    """The source of a bot that plays this plan."""
    lines = "".join(f"    {key!r}: {value!r},\n" for key, value in plan.items())
    return (BOTS / "strategy.py").read_text("utf-8").replace("PLAN = {}", f"PLAN = {{\n{lines}}}", 1)


def known_tricks() -> dict[str, str]:
    """The source of each bot that has beaten the commanders, by name."""
    folder = BOTS / "exploits"
    written = [file for file in folder.iterdir() if file.name.endswith(".py")]
    tricks = {file.name.removesuffix(".py").replace("_", "-"): file.read_text("utf-8") for file in written}
    finds = json.loads((folder / "finds.json").read_text("utf-8"))
    return dict(sorted((tricks | {name: bot_for(plan) for name, plan in finds.items()}).items()))


class TrustedBot(Player):
    """Plays one of the bots above in this process, which is quicker than the sandbox. Never a user's."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._names: dict[str, Any] = {}

    def take_turn(self, observation: Observation) -> Decision:
        if not self._names:
            self._names = bot_globals(observation.view.rules, observation.view.map)
            exec(compile(self._source, "bot", "exec"), self._names)
        try:
            return Decision(self._names["play"](as_data(observation)))
        except (
            LookupError
        ) as error:  # Other rules may lack what it builds. It loses the round, as any bot would.
            return Decision(faults=["error"], output=repr(error))
