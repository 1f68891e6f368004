"""The one Uplink that each unit can reach in time."""

from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.travel import draw_maze, tiles_to
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

SECONDS = 8


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 32)
    layout.add_uplinks(3, gap=9)
    board, free = draw_maze(layout, walls=10), set(layout.uplinks)
    for kind in rng.sample(["stinger", "flak-crawler", "trooper", "lancer"], 4):
        unit = rules.units[kind]
        ways = {link: tiles_to(board, board.gaits[unit.moves], link) for link in layout.uplinks}
        starts = []
        for tile in board.gaits["tracks"].regions[board.gaits["tracks"].region[board.start]]:
            best, second, *_ = sorted(ways, key=lambda link: ways[link][tile])
            times = [ways[link][tile] / unit.speed / SECONDS for link in (best, second)]
            nearer = sum(dist(board.xy(tile), link) < dist(board.xy(tile), best) - 1 for link in ways)
            if (
                best in free
                and times[0] < 0.93
                and times[1] > 1.1
                and nearer
                and layout.is_quiet(board.xy(tile))
            ):
                starts.append((nearer, rng.random(), board.xy(tile), best))
        if starts:
            *_, start, goal = max(starts)
            layout.add("blue", kind, start)
            free.remove(goal)
    if len(layout.uplinks) - len(free) < 3:
        raise Unfit
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    return reference.best_of_each(
        [[[[{"move": [f"#{unit.id}"], "to": [*at(link)]}]] for link in view.uplinks] for unit in view.units]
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
