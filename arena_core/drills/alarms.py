"""Many alarms at once, of which some are false."""

from collections.abc import Sequence
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, middle, nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Placed, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND

ROUND, GUARD = 5, "trooper"
ALARMS = [
    *["early strike", "late strike", "raid"] * 2,
    "covered raid",
    "covered raid",
    "wide strike",
    "parade",
    "emp",
    "raid",
]
PARTIES = {
    "raid": ["stinger"],
    "covered raid": ["stinger", "flak-crawler"],
    "parade": ["raptor", "flak-crawler"] * 2,
}
RELIEF = ["scout", "condor", "condor"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 52)
    layout.add_uplinks(6, gap=11)
    guards = []
    for link, alarm in zip(layout.uplinks, rng.sample(ALARMS, len(ALARMS)), strict=True):
        guards.append(layout.add("blue", GUARD, around(link, 1, rng.random()), health=rng.randint(10, 25)))
        tile = at(guards[-1])
        if alarm in PARTIES:
            layout.add_squad("red", PARTIES[alarm], toward(tile, layout.centre, -6))
        else:
            # Well inside the blast or well outside, since a player is shown whole tiles.
            x, y = around(tile, 5 if alarm == "wide strike" else 1, rng.random())
            lands = (ROUND + 2 if alarm == "late strike" else ROUND - 1) * TICKS_PER_SECOND
            layout.strikes.append(("emp" if alarm == "emp" else HAMMER, *layout.clamped((x, y)), lands))
    for kind in RELIEF:
        layout.add("blue", kind, layout.spot(layout.uplinks, 6), health=rng.randint(10, 25))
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

    threats = [*map(at, view.strikes), *map(at, view.enemies)]
    choices: list[list[Plan]] = []
    for guard in guards:
        threat = min(threats, key=lambda tile: dist(tile, at(guard)), default=at(guard))
        aside = [toward(at(guard), threat, -8), toward(at(guard), middle(view.uplinks), 8)]
        neighbours = nearest_first(view.uplinks, at(guard))[1:3]
        choices.append(
            [
                *(moves(guard.id, tile, at(guard)) for tile in aside),
                *(moves(guard.id, at(n)) for n in neighbours),
            ]
        )
    raided = [link for link in view.uplinks if any(dist(at(link), at(enemy)) < 8 for enemy in view.enemies)]
    choices += [
        [moves(unit.id, at(link)) for link in raided or view.uplinks]
        for unit in view.units
        if unit not in guards
    ]
    return reference.best_of_each(choices, trials=50)


DRILL = Drill(
    name="alarms",
    skill="attention",
    about="Keep twelve Uplinks manned through strikes and raids, some of which are harmless.",
    goal="Have a unit at as many Uplinks as you can at the end. Any unit counts, aircraft too, and enemies "
    "there do not matter. The strikes in STRIKES are on their way, and every enemy unit will now "
    "attack_move to where the nearest of your troopers stands.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(uplinks=100),
    margin=300,
    lay_out=lay_out,
    solve=solve,
)
