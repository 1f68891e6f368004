"""The ways that take least fire, when every way to an Uplink leads past turrets."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.errands import BEATS, Errand, Ground, best_errands
from arena_core.drills.kit.geometry import disc
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.pairing import best_pairs
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.travel import draw_maze, way
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.sim.board import Board
from arena_core.staged.model import Piece, Scoring

KIND, ROUND = "flak-crawler", 10  # a kind that cannot shoot back, and so never strays to a turret
SCORING = Scoring(uplinks=150, lost="health")
DIRECT, BEST = 220, 630  # turrets are added until ways with no waypoint, and the best ways, earn no more
MARGIN = 450


def _ground(board: Board, rules: Rules, guns: Iterable[tuple[str, Tile]]) -> Ground:
    harm: dict[Tile, float] = {}
    for kind, (x, y) in guns:
        half = rules.buildings[kind].size // 2
        for weapon in rules.buildings[kind].weapons.values():
            for tile in disc((x + half, y + half), weapon.range):
                share = board.terrain[board.tile(*tile)].vehicle_damage / 100
                harm[tile] = harm.get(tile, 0) + share * weapon.dps / BEATS
    return Ground(board, rules, [harm] * (2 * ROUND * BEATS))


def _paired(options: Sequence[Mapping[Tile, Errand]]) -> dict[int, Errand]:
    """By each unit's number, its errand in the pairing with Uplinks that earns most."""
    gains = [
        {link: round(SCORING.uplinks - errand.cost) for link, errand in each.items()} for each in options
    ]
    return {unit: options[unit][link] for unit, link in best_pairs(dict(enumerate(gains))).items()}


def _points(errands: Mapping[int, Errand]) -> float:
    return sum(SCORING.uplinks - errand.cost for errand in errands.values())


def _best(ground: Ground, units: Sequence[Piece]) -> dict[int, Errand]:
    options = [ground.errands(unit.kind, 100, at(unit), step=3) for unit in units]
    return _paired([{link: ways[0] for link, ways in each.items() if link} for each in options])


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, camps = Layout(rng, rules, 42), list[Tile]()
    layout.add_uplinks(3, gap=11)
    board = draw_maze(layout, walls=8)
    while len(camps) < 3:
        camps.append(layout.spot([*layout.uplinks, *camps], 11, edge=1))
        layout.add_squad("blue", [KIND, KIND], camps[-1])
    units, tracks = layout.pieces["blue"][1:], board.gaits["tracks"]
    clear = {tile for place in [*layout.uplinks, *map(at, units)] for tile in disc(place, 6.3)}
    while True:
        ground = _ground(board, rules, [(piece.kind, at(piece)) for piece in layout.pieces["red"]])
        errands, beside = _paired([ground.direct(unit.kind, at(unit)) for unit in units]), 2
        if _points(errands) <= DIRECT:
            errands, beside = _best(ground, units), 4
            if _points(errands) < 0.85 * MARGIN:
                raise Unfit
            if _points(errands) <= BEST:
                return layout
        spots = [
            ((SCORING.uplinks - errand.cost) * rng.random(), spot)
            for unit, errand in errands.items()
            for leg in pairwise([at(units[unit]), *errand.tiles])
            for _, tile in way(board, tracks, *leg, 40)[::2]
            for spot in disc(tile, beside)
            if spot not in clear and layout.holds(spot) and board.buildable[board.tile(*spot)]
        ]
        if not spots or len(layout.pieces["red"]) > 18:
            raise Unfit
        clear.update(disc(at(layout.add("red", "turret", max(spots)[1])), 2.5))


def solve(reference: Reference) -> Plan:
    view = reference.view
    ground = _ground(view.board, view.rules, [(gun.kind.name, at(gun)) for gun in view.enemy_buildings])
    return best_errands(reference, SCORING, ground, trials=30, step=1)


DRILL = Drill(
    name="detour",
    skill="map",
    about="Pick the Uplinks and waypoints that take six units past turrets with the least harm.",
    goal="Have a unit at as many Uplinks as you can at the end, and lose as little health as you can to the "
    "turrets and the enemy's HQ. A unit picks its way as the briefing says, whatever guns cover it, so "
    "steer it by a waypoint in round 1. Some fire is worth taking.",
    rounds=2,
    round_seconds=ROUND,
    scoring=SCORING,
    margin=MARGIN,
    lay_out=lay_out,
    solve=solve,
)
