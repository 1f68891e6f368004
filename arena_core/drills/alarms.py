"""Many alarms at once, of which some are false."""

from collections.abc import Sequence
from random import Random

from arena_core.drills.kit.aiming import HAMMER
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Placed, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND

ROUND, GUARD = 5, "trooper"
ALARMS = ["early strike", "late strike", "wide strike", "raider", "raider", "parade", "emp", "early strike"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 44)
    layout.add_uplinks(4, gap=12)
    guards = []
    for link, alarm in zip(layout.uplinks, rng.sample(ALARMS, len(ALARMS)), strict=True):
        guards.append(layout.add("blue", GUARD, around(link, 1, rng.random()), health=rng.randint(10, 25)))
        tile = at(guards[-1])
        if alarm in ("raider", "parade"):
            kinds = ["stinger"] if alarm == "raider" else rng.choices(["raptor", "flak-crawler"], k=6)
            layout.add_squad("red", kinds, toward(tile, layout.centre, -6))
        else:
            x, y = around(tile, 3.8 if alarm == "wide strike" else 1.5, rng.random())
            lands = (ROUND - 1 + ROUND * (alarm == "late strike")) * TICKS_PER_SECOND
            layout.strikes.append(("emp" if alarm == "emp" else HAMMER, *layout.clamped((x, y)), lands))
    layout.add("blue", "scout", layout.spot(layout.uplinks, 5, edge=14))
    layout.enemy_orders = _advances(layout.pieces["red"][1:], guards)
    return layout


def _advances(enemies: Sequence[Placed], guards: Sequence[Placed]) -> list[EnemyOrder]:
    return [EnemyOrder("attack_move", [at(e)], at(nearest_first(guards, at(e))[0])) for e in enemies]


def solve(reference: Reference) -> Plan:
    view = reference.view
    guards = [unit for unit in view.units if unit.kind.name == GUARD]
    reference.expected = _advances(view.enemies, guards)

    def moves(unit: int, *tiles: tuple[int, int]) -> Plan:
        return [[{"move": [f"#{unit}"], "to": [*view.board.xy(view.board.tile(*tile))]}] for tile in tiles]

    choices: list[list[Plan]] = []
    for strike in view.strikes:
        guard = nearest_first(guards, at(strike))[0]
        link = nearest_first(view.uplinks, at(guard))[0]
        aside = [toward(at(strike), way, 4) for way in (at(guard), (link.x + 0.5, link.y + 0.5))]
        rim = toward((link.x + 0.5, link.y + 0.5), at(strike), -2)
        choices.append([moves(guard.id, rim), *(moves(guard.id, tile, at(guard)) for tile in aside)])
    (scout,) = (unit for unit in view.units if unit not in guards)
    choices.append([moves(scout.id, at(link)) for link in view.uplinks])
    return reference.best_of_each(choices)


DRILL = Drill(
    name="alarms",
    skill="attention",
    about="Keep eight Uplinks manned through strikes and raids, some of which are harmless.",
    goal="Have a unit at as many Uplinks as you can at the end. The strikes in STRIKES are on their way, and "
    "every enemy unit will now attack_move to where the nearest of your troopers stands.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(uplinks=100),
    margin=300,
    lay_out=lay_out,
    solve=solve,
)
