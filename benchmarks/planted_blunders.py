"""Does the review find a blunder that was planted in a sound commander's play?

    python benchmarks/planted_blunders.py [--battles N] [--seed N] [--kinds tuning|held-out] [--parallel N]

Each battle is played once as it is, and once more for each kind of blunder. A blunder begins in a random
round from 1:00 to 6:00 in which it is possible and the side's chance is from 25% to 75%. It is found if one
of the side's three worst mistakes lies from one round before that to two after. The review was tuned on the
kinds in TUNING only.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from arena_core.analysis.habits.rounds import army_of, seen_rounds
from arena_core.analysis.habits.situations import producers
from arena_core.analysis.review import review
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import Workers
from arena_core.maps.load import MAP_NAMES
from arena_core.players.commander.ground import at, nearest
from arena_core.players.commander.odds import worth
from arena_core.players.player import Player
from arena_core.players.specs import player_for
from arena_core.sim.commands import Command
from arena_core.text import clock

BUYING = ("produce", "build", "repeat", "save_for")


class Blunder(NamedTuple):
    seconds: int  # for which the commander is kept from mending it
    commands: Callable  # from a view
    blocks: tuple[str, ...] = ()  # verbs that the commander may not use meanwhile
    again: bool = False  # the commands are given in every round of it
    possible: Callable = lambda view: True
    holds_recruits: bool = False  # the commander may not order the fighters that are made meanwhile


def miners(view):
    return [unit for unit in view.units if unit.kind.mines]


def send(verb, units, tile=(-1, -1)):
    return [Command(verb, tuple(unit.id for unit in units), x=tile[0], y=tile[1])] if units else []


def sell(buildings):
    return [Command("sell", target=building.id) for building in buildings]


def has_army(view):
    return worth(army_of(view)) >= 800


def others(view):
    return [one for one in view.buildings if one.kind.buildable and not one.kind.makes]


def cancel_all(view):
    return [Command("cancel", target=one.id, kind=name) for one in view.buildings for name in one.queue]


def feed(view):
    waiting = [unit for unit in army_of(view) if unit.goal != view.map.enemy_start]
    return send("attack_move", waiting[: max(2, len(army_of(view)) // 8)], view.map.enemy_start)


def enemys_field(view):
    return at(nearest([field for field in view.fields if field.left], view.map.enemy_start))


def buy(kind, view):
    plants = [one for one in view.buildings if kind in one.kind.makes and len(one.queue) < 2]
    return [Command("produce", target=plant.id, kind=kind) for plant in plants]


def rally_to_the_enemy(view):
    x, y = view.map.enemy_start
    return [Command("rally", target=one.id, x=x, y=y) for one in producers(view)]


def scatter(view):
    rng, size = Random(view.tick), view.map.width
    tiles = [(rng.randrange(size), rng.randrange(size)) for _ in range(6)]
    return [one for n, tile in enumerate(tiles) for one in send("move", army_of(view)[n::6], tile)]


TUNING = {
    "attacks with half its army": Blunder(
        45, lambda view: send("attack_move", army_of(view)[::2], view.map.enemy_start), possible=has_army
    ),
    "walks its army into the enemy's base": Blunder(
        45, lambda view: send("move", army_of(view), view.map.enemy_start), possible=has_army
    ),
    "sells its producers": Blunder(20, lambda view: sell(producers(view)), ("build",), possible=producers),
    "stops its harvesters": Blunder(40, lambda view: send("stop", miners(view))),
    "buys nothing": Blunder(60, lambda view: [], BUYING),
    "scouts with harvesters": Blunder(40, lambda view: send("move", miners(view)[::2], view.map.enemy_start)),
    "mines the enemy's field": Blunder(40, lambda view: send("harvest", miners(view), enemys_field(view))),
    "buys only radars": Blunder(45, lambda view: [Command("build", kind="radar")], BUYING, again=True),
    "cancels all that it queues": Blunder(40, cancel_all, again=True),
    "sells its depots, towers and lab": Blunder(
        20, lambda view: sell(others(view)), ("build",), possible=lambda view: worth(others(view)) >= 700
    ),
    "feeds its army in a few at a time": Blunder(50, feed, again=True, possible=has_army),
    "parks its army in a far corner": Blunder(
        60, lambda view: send("move", army_of(view), (0, 0)), possible=has_army
    ),
    "buys only flak, with no aircraft to shoot": Blunder(
        60,
        partial(buy, "flak-crawler"),
        BUYING,
        again=True,
        possible=lambda view: buy("flak-crawler", view) and view.enemy_opener != "airwing",
    ),
    "sends its harvesters to take an Uplink": Blunder(
        45, lambda view: send("attack_move", miners(view), at(nearest(view.uplinks, view.map.enemy_start)))
    ),
    "drives its army to the enemy's field": Blunder(
        45, lambda view: send("move", army_of(view), enemys_field(view)), possible=has_army
    ),
    "sells all but its HQ": Blunder(
        20, lambda view: sell([one for one in view.buildings if one.kind.buildable]), ("build",)
    ),
    "rallies new units to the enemy's base": Blunder(
        60, rally_to_the_enemy, ("rally",), True, producers, True
    ),
    "buys only scouts": Blunder(
        60, partial(buy, "scout"), BUYING, again=True, possible=partial(buy, "scout")
    ),
    "sends its harvesters to a far corner": Blunder(45, lambda view: send("move", miners(view), (0, 0))),
    "scatters its army over the map": Blunder(50, scatter, possible=has_army),
}
HELD_OUT = {
    "buys only menders": Blunder(
        60, partial(buy, "mender"), BUYING, again=True, possible=partial(buy, "mender")
    ),
    "builds only tech-labs": Blunder(
        60, lambda view: [Command("build", kind="tech-lab")], BUYING, again=True
    ),
    "attacks with all that it has, harvesters too": Blunder(
        45, lambda view: send("attack_move", view.units, view.map.enemy_start)
    ),
    "buys only turrets": Blunder(60, lambda view: [Command("build", kind="turret")], BUYING, again=True),
}
BLUNDERS = TUNING | HELD_OUT


class Blunderer(Player):
    """A commander, but for one spell."""

    every = 25  # as a normal commander, so that the battle is the sound one until the blunder

    def __init__(self, commander, blunder, tick):
        self.commander, self.blunder, self.tick = commander, blunder, tick
        self.taken, self.veterans = set(), set()

    def take_turn(self, observation):
        return self.commander.take_turn(observation)

    def act(self, view):
        blunder, since = self.blunder, view.tick - self.tick
        sound = self.commander.act(view)
        if not 0 <= since < 10 * blunder.seconds:
            return sound
        wrong = blunder.commands(view) if since == 0 or (blunder.again and since % 50 == 0) else []
        self.taken.update(number for command in wrong for number in command.units)
        army = {unit.id for unit in army_of(view)}
        self.veterans = self.veterans if since else army
        self.taken.update(army - self.veterans if blunder.holds_recruits else ())
        return [c for c in sound if c.do not in blunder.blocks and self.taken.isdisjoint(c.units)] + wrong


def battle(seed, name=None, tick=0):
    settings = Settings(map=MAP_NAMES[seed % len(MAP_NAMES)], seed=seed)
    record = new_record("ai:any:normal", "ai:any:normal", settings)
    blue = {"blue": Blunderer(player_for(record, "blue"), BLUNDERS[name], tick)} if name else None
    Engine(record, blue).play_out()
    return record


def named(record):
    return [(m.tick, m.kind, m.cost) for m in review(record, sides=["blue"]).mistakes]


def sound_battle(seed):
    """Its mistakes, and the tick at which each kind of blunder is to begin."""
    record = battle(seed)
    chances = {sample.tick: sample.chance for sample in record.timeline}
    views = [seen.view for seen in seen_rounds(record)["blue"] if 600 <= seen.tick <= 3600]
    views = [view for view in views if 0.25 <= chances[view.tick // 100 * 100] <= 0.75]
    ticks = {}
    for name, blunder in BLUNDERS.items():
        if possible := [view.tick for view in views if blunder.possible(view)]:
            ticks[name] = Random(f"{seed} {name}").choice(possible)
    return named(record) if ticks else [], ticks


def planted_battle(job):
    return named(battle(*job))


def is_named(mistakes, tick):
    return any(-50 <= found - tick <= 100 for found, *_ in mistakes)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--battles", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--kinds", choices=["tuning", "held-out"])
    parser.add_argument("--only", default="", help="the kinds with one of these words, between commas")
    parser.add_argument("--parallel", type=int)
    given = parser.parse_args()
    kinds = {"tuning": TUNING, "held-out": HELD_OUT, None: BLUNDERS}[given.kinds]
    kinds = [name for name in kinds if any(word in name for word in given.only.split(","))]
    results = defaultdict(list)
    with Workers(given.parallel) as workers:
        seeds = range(given.seed, given.seed + given.battles)
        sound = {seed: future.result() for seed, future in workers.run(sound_battle, seeds)}
        jobs = [
            (seed, name, tick) for seed in seeds for name, tick in sound[seed][1].items() if name in kinds
        ]
        for (seed, name, tick), future in workers.run(planted_battle, jobs):
            results[name].append((is_named(future.result(), tick), is_named(sound[seed][0], tick)))
            said = ", ".join(f"{clock(at)} {kind} {cost:.2f}" for at, kind, cost in future.result())
            verdict = "found" if results[name][-1][0] else "MISSED"
            print(f"seed {seed}, {clock(tick)}, {name}: {verdict} ({said})", flush=True)
    print(f"\n{'blunder':40}planted  found  named without it")
    groups = {name: [name] for name in kinds} | {"tuning": TUNING, "held out": HELD_OUT, "all": BLUNDERS}
    for label, names in groups.items():
        if rows := [row for name in names for row in results[name]]:
            print(f"{label:40}{len(rows):7}{sum(row[0] for row in rows):7}{sum(row[1] for row in rows):18}")


if __name__ == "__main__":
    main()
