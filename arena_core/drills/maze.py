"""Which unit should go to which Uplink, when each can reach only one or two in time."""

from functools import cache
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import nearest_first
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Plan, at, ids
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.travel import draw_maze, tiles_to
from arena_core.maps.model import UPLINK_SIZE, Tile, square
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.view.model import Own

SECONDS, UNITS = 8, 8
SURE, HOPELESS = 0.94, 1.08  # shares of the time; no way to an Uplink takes between the two
KINDS = ["stinger", "flak-crawler", "trooper", "lancer", "rocket-squad", "mastodon"] * 2


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 44)
    layout.add_uplinks(6, gap=9)
    board, free = draw_maze(layout, walls=28), set(layout.uplinks)
    tracks = board.gaits["tracks"]
    tiles = [tile for tile in tracks.regions[tracks.region[board.start]] if layout.is_quiet(board.xy(tile))]
    ways = cache(lambda moves, link: tiles_to(board, board.gaits[moves], link))
    for kind in rng.sample(KINDS, len(KINDS)):
        unit, starts = rules.units[kind], []
        costs = {link: ways(unit.moves, link) for link in layout.uplinks}
        for tile in tiles:
            times = {link: cost[tile] / unit.speed / SECONDS for link, cost in costs.items()}
            near, start = [link for link, time in times.items() if time < HOPELESS], board.xy(tile)
            goals = [link for link in near if link in free]
            if (
                len(goals) == 1
                and len(near) <= 2
                and times[goals[0]] > 0.6
                and all(times[link] < SURE for link in near)
            ):
                nearer = sum(dist(start, link) < dist(start, goals[0]) for link in layout.uplinks)
                starts += [(nearer, rng.random(), start, goals[0])] if nearer else []
        if starts and len(layout.uplinks) - len(free) < UNITS:
            *_, start, goal = max(starts)
            layout.add("blue", kind, start)
            free.remove(goal)
    if len(layout.uplinks) - len(free) < UNITS - 1:
        raise Unfit
    return layout


def solve(reference: Reference) -> Plan:
    """The largest matching of units to the Uplinks that they can reach."""
    view, sent = reference.view, dict[Tile, Own]()
    ways = cache(lambda moves, link: tiles_to(view.board, view.board.gaits[moves], link))

    def send(unit: Own, asked: set[Tile]) -> bool:
        """To a free Uplink, or to one whose unit can go to another."""
        rule, tile = view.rules.units[unit.kind.name], view.board.tile(*at(unit))
        for link in map(at, nearest_first(view.uplinks, at(unit))):
            if link not in asked and ways(rule.moves, link)[tile] < rule.speed * SECONDS:
                asked.add(link)
                if link not in sent or send(sent[link], asked):
                    sent[link] = unit
                    return True
        return False

    for unit in view.units:
        send(unit, set())
    return reference.best_of_each(
        [
            [[[{"move": ids([unit]), "to": [*tile]}]] for tile in square(*link, UPLINK_SIZE)]
            for link, unit in sent.items()
        ]
    )


DRILL = Drill(
    name="maze",
    skill="map",
    about="Match units to the few Uplinks that each can reach in time, past walls, water and woods.",
    goal="Have a unit at as many Uplinks as you can at the end. Units find the quickest way by themselves, "
    "but each has time to reach only one or two of the Uplinks.",
    rounds=2,
    round_seconds=SECONDS // 2,
    scoring=Scoring(uplinks=100),
    margin=600,
    lay_out=lay_out,
    solve=solve,
    strict=True,
)
