"""Chains of units, in which each has just the time to take the place of the one before."""

from collections.abc import Callable, Mapping
from functools import cache
from math import dist
from typing import Final, NamedTuple

from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.travel import tiles_to
from arena_core.maps.model import Tile, square
from arena_core.rules.model import Rules
from arena_core.sim.board import Board

SECONDS: Final = 8
SURE: Final = 0.96  # of the time
HOPELESS: Final = 1.04  # no way to an Uplink takes between the two
KINDS: Final = ["stinger", "flak-crawler", "trooper", "lancer", "rocket-squad", "mastodon"]


class Candidate(NamedTuple):
    merit: float
    kind: str
    tile: Tile
    post: Tile | None  # the Uplink that it stands at
    goal: Tile  # the farthest that it can reach
    others: set[Tile]  # and the rest


def timer(board: Board, rules: Rules) -> Callable[[str, Tile, Tile], float]:
    """The share of the time that a kind of unit takes from a tile to an Uplink."""
    most = 1.1 * SECONDS * max(rules.units[kind].speed for kind in KINDS)
    ways = cache(lambda moves, link: tiles_to(board, board.gaits[moves], link, most))
    return lambda kind, tile, link: (
        ways(rules.units[kind].moves, link)[board.tile(*tile)] / rules.units[kind].speed / SECONDS
    )


def candidates_for(layout: Layout, board: Board) -> list[Candidate]:
    """Units that could stand at an Uplink or afield, the most deceptive first."""
    time, links, tracks, found = timer(board, layout.rules), layout.uplinks, board.gaits["tracks"], []
    posts = {
        tile: (x, y)
        for x, y in links
        for tile in square(x - 1, y - 1, 4)
        if dist(tile, (x + 0.5, y + 0.5)) < 2
    }
    land = [
        tile for tile in map(board.xy, tracks.regions[tracks.region[board.start]]) if layout.is_quiet(tile)
    ]
    afield = [tile for tile in land if all(dist(tile, link) > 4 for link in links)]
    for tile in [tile for tile in land if tile in posts] + afield[::4]:
        post = posts.get(tile)
        gaps = {link: dist(tile, link) for link in links if link != post}
        for kind in KINDS:
            reach = layout.rules.units[kind].speed * SECONDS + 2
            times = {link: time(kind, tile, link) for link, gap in gaps.items() if gap < 1.15 * reach}
            near = {link: share for link, share in times.items() if share < HOPELESS}
            if near and 0.6 < max(near.values()) < SURE:
                goal = max(near, key=near.__getitem__)
                lures = sum(
                    share < 1.4 and gaps[link] < reach for link, share in times.items() if link not in near
                )
                merit = min(lures, 3) + 8 * near[goal] + layout.rng.random()
                found.append(Candidate(merit, kind, tile, post, goal, set(near) - {goal}))
    return sorted(found, reverse=True, key=lambda candidate: candidate.merit)


def chain_to(
    by_goal: Mapping[Tile, list[Candidate]], goal: Tile, units: int, used: set[Tile], earlier: set[Tile]
) -> list[Candidate]:
    """Each relieves the one before, and the last comes from afield. Any may reach the `earlier` too."""
    fitting = (
        c
        for c in by_goal[goal]
        if c.others <= earlier and (c.post is None) == (units == 1) and c.post not in used
    )
    for unit in {unit.post: unit for unit in reversed(list(fitting))}.values():
        if unit.post is None:
            return [unit]
        if rest := chain_to(by_goal, unit.post, units - 1, used | {unit.post}, earlier):
            return [unit, *rest]
    return []
