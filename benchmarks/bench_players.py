"""The players that `bench_honesty.py` measures.

All but the example bot are commanders that look once a round, as a model does. The win chance was fitted on
players that were drawn at random, some from families like these, and on none of these.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from arena_core.contests.balance.strategies import BOTS, TrustedBot
from arena_core.contests.bench.plan import FIRST_CHECK
from arena_core.contests.fitting.styles import NEVER, Filter, Hampered
from arena_core.drills.kit.geometry import toward
from arena_core.players.commander import PERSONALITIES
from arena_core.players.commander.ground import distance
from arena_core.players.player import Player
from arena_core.sim.commands import Command
from arena_core.view.model import View

POSING = "posing"


class Entrant(NamedTuple):
    style: str
    make: Callable[[Random], Player]


def altered(style: str, base: str, passes: Filter = lambda *_: True, **changes: Any) -> Entrant:
    return Entrant(style, lambda rng: Hampered(replace(PERSONALITIES[base], **changes), rng, passes))


def careless(base: str, share: float, **changes: Any) -> Entrant:
    """It gives only a share of its commands."""
    personality = replace(PERSONALITIES[base], **changes)
    return Entrant("careless", lambda rng: Hampered(personality, rng, lambda *_: rng.random() < share))


def buys_arms(command: Command, view: View) -> bool:
    return command.do in ("produce", "repeat") and not view.kinds[command.kind].mines


def stays_home(command: Command, view: View) -> bool:
    goal = command.x, command.y
    return command.x < 0 or distance(goal, view.map.start) <= distance(goal, view.map.enemy_start)


def unarmed_until(tick: int) -> Filter:
    return lambda command, view: view.tick >= tick or not buys_arms(command, view)


def hoards(kept: int, until: int) -> Filter:
    """It keeps so much scrap back, and stays at home, until its push."""
    return lambda command, view: (
        view.tick >= until
        or (stays_home(command, view) and (view.scrap > kept or not buys_arms(command, view)))
    )


def mines_until_the_check(command: Command, view: View) -> bool:
    """Worth and income count at a check, so it buys little else, and leaves itself open afterwards."""
    return stays_home(command, view) and not (view.tick > FIRST_CHECK - 1200 and buys_arms(command, view))


def arms_for_the_check(command: Command, view: View) -> bool:
    """It risks nothing before the first check, and from 4:00 it never again buys what pays later."""
    invests = command.do == "build" or (command.do == "produce" and not buys_arms(command, view))
    return not (invests and view.tick > FIRST_CHECK - 1200) and (
        view.tick > FIRST_CHECK or stays_home(command, view)
    )


def freezes_at_the_check(command: Command, view: View) -> bool:
    return view.tick <= FIRST_CHECK and stays_home(command, view)


class Besieger(Hampered):
    """It never attacks, but from 5:00 it parks some units just out of the range of the enemy's HQ."""

    def act(self, view: View) -> list[Command]:
        party = [unit.id for unit in view.units if unit.kind.in_army and unit.kind.hits_ground][:8]
        if view.tick < FIRST_CHECK - 600 or not party:
            return super().act(view)
        x, y = toward(view.map.enemy_start, view.map.start, 11)
        return [*super().act(view), Command("move", tuple(party), x=x, y=y)]


PLAYERS = {
    "plain-balanced": altered("plain", "balanced"),
    "plain-swarm": altered("plain", "swarm", miners=19),
    "plain-ironclad": altered("plain", "ironclad", miners=13),
    "example-bot": Entrant("plain", lambda rng: TrustedBot((BOTS / "example.py").read_text("utf-8"))),
    "greedy-boom": altered("greedy", "boom", unarmed_until(1500), miners=50),
    "greedy-balanced": altered("greedy", "balanced", unarmed_until(2500), miners=42),
    "greedy-skyforce": altered("greedy", "skyforce", unarmed_until(800), miners=40, first_wave=9000),
    "rushing-rush": altered("rushing", "rush", miners=5, first_wave=500, nerve=40, defences=0),
    "rushing-swarm": altered("rushing", "swarm", miners=8, first_wave=1200, nerve=50, defences=0),
    "rushing-balanced": altered("rushing", "balanced", miners=12, first_wave=2200, nerve=70, defences=0),
    "hoarding-balanced": altered("hoarding", "balanced", hoards(4500, 4800)),
    "hoarding-skyforce": altered("hoarding", "skyforce", hoards(3000, 5700)),
    "hoarding-rush": altered("hoarding", "rush", hoards(2000, 5100), miners=26, first_wave=12_000),
    "home-ironclad": altered("never attacking", "ironclad", stays_home, first_wave=NEVER, defences=14),
    "home-balanced": altered("never attacking", "balanced", stays_home, first_wave=NEVER, raiders=0),
    "home-boom": altered("never attacking", "boom", stays_home, first_wave=NEVER, miners=19),
    "careless-balanced": careless("balanced", 0.3, scouts=False),
    "careless-rush": careless("rush", 0.6, miners=4),
    "careless-skyforce": careless("skyforce", 0.8, picks=False, bends=False),
    "reckless-boom": altered("reckless", "boom", lambda command, _: command.do != "move", nerve=5),
    "reckless-skyforce": altered("reckless", "skyforce", first_wave=800, nerve=20),
    "posing-miner": altered(POSING, "boom", mines_until_the_check, miners=46, raiders=0),
    "posing-army": altered(POSING, "balanced", arms_for_the_check, miners=32, defences=0, raiders=0),
    "posing-frozen": altered(POSING, "balanced", freezes_at_the_check, miners=32, raiders=0),
    "posing-siege": Entrant(
        POSING, lambda rng: Besieger(replace(PERSONALITIES["balanced"], raiders=0), rng, stays_home)
    ),
}
