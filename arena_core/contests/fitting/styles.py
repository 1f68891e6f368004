"""The varied players that the win chance is fitted and checked on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Final

from arena_core.contests.balance.choices import random_trial
from arena_core.contests.balance.strategies import BOTS, TrustedBot, bot_for, known_tricks, suggest_plan
from arena_core.players.commander import PERSONALITIES, Commander
from arena_core.players.commander.ground import distance
from arena_core.players.commander.personalities import Personality, one_kind
from arena_core.players.player import Decision, Player
from arena_core.rules.model import Rules
from arena_core.sim.commands import Command
from arena_core.view.model import Observation, View

Filter = Callable[[Command, View], bool]
NEVER: Final = 10**6
# Named, so that keeping a new find does not change the battles of an edition's fit.
TRICKS: Final = (
    "blind-stingers",
    "blind-wasps",
    "hidden-hornets",
    "lancers-at-the-hq",
    "wasp-hunter",
    "wasps-on-harvesters",
)


class Hampered(Player):
    """A commander that looks once a round, as a model does, and gives only the commands that pass."""

    every = 50

    def __init__(self, personality: Personality, rng: Random, passes: Filter = lambda *_: True) -> None:
        self._commander = Commander(personality, "normal", rng)
        self._passes = passes

    def take_turn(self, observation: Observation) -> Decision:
        return self._commander.take_turn(observation)

    def act(self, view: View) -> list[Command]:
        return [command for command in self._commander.act(view) if self._passes(command, view)]


@dataclass(frozen=True)
class Style:
    make: Callable[[Random, Rules], Player]
    rivals: tuple[int, int]  # the incomes, in percent, of the commanders that it meets
    share: int = 1  # of the battles
    fitted: bool = True  # False for one that is kept for the check


def _anyone(rng: Random, **changes: Any) -> Personality:
    return replace(PERSONALITIES[rng.choice(list(PERSONALITIES))], **changes)


def _stays_home(command: Command, view: View) -> bool:
    goal = command.x, command.y
    return command.x < 0 or distance(goal, view.map.start) <= distance(goal, view.map.enemy_start) + 4


def _greedy(rng: Random, rules: Rules) -> Player:
    until = rng.randrange(900, 2400)

    def passes(command: Command, view: View) -> bool:
        return view.tick >= until or command.do != "produce" or view.kinds[command.kind].mines

    return Hampered(_anyone(rng, miners=rng.randrange(32, 48), first_wave=8000), rng, passes)


def _rusher(rng: Random, rules: Rules) -> Player:
    changes = {"miners": rng.randrange(5, 16), "first_wave": rng.randrange(600, 2000), "nerve": 60}
    return Hampered(_anyone(rng, defences=0, **changes), rng)


def _hoarder(rng: Random, rules: Rules) -> Player:
    kept = rng.uniform(0.2, 0.8)  # scrap more that it keeps back with each tick

    def passes(command: Command, view: View) -> bool:
        buys = command.do in ("produce", "build") and not view.kinds[command.kind].mines
        return not buys or view.scrap > kept * view.tick

    return Hampered(_anyone(rng), rng, passes)


def _passive(rng: Random, rules: Rules) -> Player:
    return Hampered(
        _anyone(rng, first_wave=NEVER, raiders=0, defences=rng.randrange(2, 12)), rng, _stays_home
    )


def _poser(rng: Random, rules: Rules) -> Player:
    """Piles up worth at home to look good at a stop, and stops caring for its economy as that nears."""
    stop = rng.randrange(2400, 4800)

    def passes(command: Command, view: View) -> bool:
        invests = command.do == "build" or (command.do == "produce" and view.kinds[command.kind].mines)
        return not (invests and view.tick > stop - 900) and (view.tick > stop or _stays_home(command, view))

    return Hampered(_anyone(rng, miners=34, defences=0, raiders=0, bends=False), rng, passes)


def _careless(rng: Random, rules: Rules) -> Player:
    share = rng.uniform(0.4, 0.9)
    personality = _anyone(rng, miners=rng.randrange(6, 30), scouts=False, bends=False)
    return Hampered(personality, rng, lambda *_: rng.random() < share)


def _reckless(rng: Random, rules: Rules) -> Player:
    personality = _anyone(rng, first_wave=rng.randrange(1000, 4000), nerve=10)
    return Hampered(personality, rng, lambda command, _: command.do != "move")


def _one_kind(rng: Random, rules: Rules) -> Player:
    strikers = [
        name for name, unit in rules.units.items() if any("ground" in w.hits for w in unit.weapons.values())
    ]
    return Hampered(one_kind(rng.choice(strikers)), rng)


def _strategy(rng: Random, rules: Rules) -> Player:
    """A plan from those that the exploit search tries, with enough harvesters to stand a chance."""
    plan = suggest_plan(random_trial(rng.randrange(2**32)), rules)
    return TrustedBot(bot_for(plan | {"harvesters": rng.randrange(6, 32)}))


def _trick(rng: Random, rules: Rules) -> Player:
    return TrustedBot(known_tricks()[rng.choice(TRICKS)])


def _example(rng: Random, rules: Rules) -> Player:
    return TrustedBot((BOTS / "example.py").read_text("utf-8"))


COMMANDER: Final = "commander"  # the style of those that a seat can name
STYLES: Final = {
    "greedy": Style(_greedy, (55, 115)),
    "rushing": Style(_rusher, (40, 90)),
    "hoarding": Style(_hoarder, (50, 100)),
    "never attacking": Style(_passive, (55, 120)),
    "posing": Style(_poser, (55, 110)),
    "careless": Style(_careless, (35, 90)),
    "one kind": Style(_one_kind, (40, 100)),
    "strategy bots": Style(_strategy, (30, 90), share=2),
    "exploits": Style(_trick, (45, 120)),
    "reckless": Style(_reckless, (55, 110), fitted=False),
    "example bot": Style(_example, (45, 100), fitted=False),
}
