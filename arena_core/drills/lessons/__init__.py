"""Three easy drills that teach a person the controls. They measure nothing, so they are in no set."""

from functools import cache
from random import Random
from typing import Final

from arena_core.drills.kit.deal import deal, for_player
from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.geometry import middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.records.schema import Record, SeatInfo
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

SIZE: Final = 24


def _fight(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, SIZE)
    layout.add_squad("blue", ["stinger"] * 4, (7, 16))
    layout.hold(layout.add_squad("red", ["trooper"] * 2, (15, 14)))
    layout.scatter(2, keep_clear=[(11, 15)])
    return layout


def _base(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, SIZE)
    layout.scrap = rules.buildings["fab-plant"].cost + 4 * rules.units["stinger"].cost
    layout.hold(layout.add_squad("red", ["trooper"], (15, 16)))
    layout.scatter(2, keep_clear=[(6, 17), (11, 17)])
    return layout


def _strike(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, SIZE)
    layout.uplinks = [(SIZE // 2 - 1, SIZE // 2 - 1)]
    layout.ready = {"hammer": 0}
    layout.add_squad("blue", ["trooper"] * 2, (6, 16))
    layout.hold(layout.add_squad("red", ["mortar"] * 3, (17, 19)))
    layout.scatter(2)
    return layout


def _attack(reference: Reference) -> Orders:
    return [{"attack_move": ["army"], "to": [*middle(reference.view.enemies)]}]


def _build_and_attack(reference: Reference) -> Plan:
    return [[{"build": "fab-plant"}], [{"produce": "stinger", "repeat": True}], [], _attack(reference)]


def _strike_and_take(reference: Reference) -> Plan:
    view = reference.view
    strike = {"calldown": "hammer", "at": [*middle(view.enemies)]}
    return [[strike, {"move": ["army"], "to": [*at(view.uplinks[0])]}]]


LESSONS: Final = (
    Drill(
        name="first-fight",
        skill="tactics",
        about="Select units, send them to fight, and end a round.",
        goal="Destroy the two red Troopers.",
        rounds=2,
        round_seconds=5,
        scoring=Scoring(destroyed="whole"),
        margin=1,
        lay_out=_fight,
        solve=lambda reference: [_attack(reference)],
    ),
    Drill(
        name="first-base",
        skill="economy",
        about="Build a factory, and make units in it.",
        goal="Build a Fab plant, make Stingers in it, and destroy the red Trooper.",
        rounds=6,
        round_seconds=10,
        scoring=Scoring(destroyed="whole"),
        margin=1,
        lay_out=_base,
        solve=_build_and_attack,
        verbs=("build", "produce", "cancel", "rally", *ARMY_VERBS),
    ),
    Drill(
        name="first-strike",
        skill="tactics",
        about="Call down a strike, and take an Uplink.",
        goal="Strike the red Mortars from the sky, and stand a Trooper by the Uplink in the middle.",
        rounds=3,
        round_seconds=5,
        scoring=Scoring(destroyed="whole", uplinks=200),
        margin=1,
        lay_out=_strike,
        solve=_strike_and_take,
        verbs=("calldown", *ARMY_VERBS),
    ),
)


@cache
def _dealt(index: int) -> Record:
    return deal(LESSONS[index], 1)


def lesson_record(index: int, player: SeatInfo) -> Record:
    return for_player(_dealt(index), player)
