"""The one Uplink that each unit can reach in time."""

from functools import cache
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import nearest_first
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.travel import draw_maze, tiles_to
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

SECONDS = 8
KINDS = ["stinger", "flak-crawler", "trooper", "lancer", "rocket-squad", "mastodon", "stinger"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 32)
    layout.add_uplinks(3, gap=9)
    board, free = draw_maze(layout, walls=14), set(layout.uplinks)
    tracks = board.gaits["tracks"]
    tiles = [tile for tile in tracks.regions[tracks.region[board.start]] if layout.is_quiet(board.xy(tile))]
    ways = cache(lambda moves, link: tiles_to(board, board.gaits[moves], link))
    for kind in rng.sample(KINDS, len(KINDS)):
        unit, starts = rules.units[kind], []
        for tile in tiles:
            times = sorted(
                (ways(unit.moves, link)[tile] / unit.speed / SECONDS, link) for link in layout.uplinks
            )
            (quickest, goal), (second, _), start = *times[:2], board.xy(tile)
            if goal in free and 0.65 < quickest < 0.94 and second > 1.08:
                nearer = sum(dist(start, link) < dist(start, goal) for link in layout.uplinks)
                starts += [(nearer, rng.random(), start, goal)] if nearer else []
        if starts and len(free) > 2:
            *_, start, goal = max(starts)
            layout.add("blue", kind, start)
            free.remove(goal)
    if len(layout.uplinks) - len(free) < 3:
        raise Unfit
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    return reference.best_of_each(
        [
            [
                [[{"move": [f"#{unit.id}"], "to": [*at(link)]}]]
                for link in nearest_first(view.uplinks, at(unit))
            ]
            for unit in view.units
        ]
    )


DRILL = Drill(
    name="maze",
    skill="map",
    about="Find the one Uplink that each unit can reach in time, past walls, water and woods.",
    goal="Get a unit to as many Uplinks as you can. Units find the quickest way by themselves, but each has "
    "time to reach only one of them.",
    rounds=2,
    round_seconds=SECONDS // 2,
    scoring=Scoring(uplinks=100),
    margin=300,
    lay_out=lay_out,
    solve=solve,
)
