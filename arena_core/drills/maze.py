"""Which unit should go to which Uplink, when the empty ones can be manned only by a chain of reliefs."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.pairing import best_pairs
from arena_core.drills.kit.plans import Plan, at, ids, merged
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.reliefs import SECONDS, candidates_for, chain_to, timer
from arena_core.drills.kit.travel import draw_maze
from arena_core.maps.model import UPLINK_SIZE, Tile, square
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

CHAINS = (1, 3, 3, 4, 4)  # the most units in each chain
FEWEST = 12  # units in all
SCORING = Scoring(uplinks=100)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 46)
    layout.add_uplinks(9, gap=8)
    candidates, manned = candidates_for(layout, draw_maze(layout, walls=34, patches=4)), set[Tile]()
    by_goal = {link: [unit for unit in candidates if unit.goal == link] for link in layout.uplinks}
    for most in CHAINS:
        empty = [link for link in layout.uplinks if link not in manned]
        chains = [
            chain_to(by_goal, link, units + 1, manned | {link}, manned)
            for link in empty
            for units in range(most)
        ]
        if not (chain := max(chains, key=lambda chain: sum(unit.merit for unit in chain))):
            raise Unfit
        for unit in chain:
            if at(layout.add("blue", unit.kind, unit.tile)) != unit.tile:
                raise Unfit
            manned.add(unit.goal)
    if len(manned) < FEWEST:
        raise Unfit
    return layout


def solve(reference: Reference) -> Plan:
    """The largest matching of units to the Uplinks that they can reach, by the shortest ways."""
    view = reference.view
    time, links = timer(view.board, view.rules), list(map(at, view.uplinks))
    gains = {
        ids([unit])[0]: {
            link: round(1000 - 100 * share**4)
            for link in links
            if (share := time(unit.kind.name, at(unit), link)) < 1
        }
        for unit in view.units
    }
    choices: list[list[Plan]] = [
        [[[{"move": [unit], "to": [*tile]}]] for tile in square(*link, UPLINK_SIZE)]
        for unit, link in best_pairs(gains).items()
    ]
    start = [choice[0] for choice in choices]
    if reference.points(merged(start)) == SCORING.uplinks * len(start):
        return merged(start)
    return reference.best_of_each(choices)


DRILL = Drill(
    name="maze",
    skill="map",
    about="Man more Uplinks by chains of reliefs, when walls, water and woods leave each unit few in reach.",
    goal="Have a unit at as many Uplinks as you can at the end. Units pick their own ways, as the "
    "briefing says, and each has time to reach only a few of the Uplinks. One that "
    "stands at an Uplink may have to move on, and leave its place to another.",
    rounds=2,
    round_seconds=SECONDS // 2,
    scoring=SCORING,
    margin=500,
    lay_out=lay_out,
    solve=solve,
    strict=True,
)
