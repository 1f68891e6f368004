"""Where mortars can shell a camp from, when those that they hit must go round walls and water to answer."""

from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import disc, groups, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, at, ids, in_round
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import packings, refined, task, together
from arena_core.drills.kit.travel import draw_maze, way
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.sim.move import CHASE_SEARCH
from arena_core.staged.model import Scoring

CAMPS, MORTARS = 7, 4
DRIVE, TRIED = 11, 45  # the most tiles that a mortar drives to a post, and the posts that it tries


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, camps, posts = Layout(rng, rules, 40), list[Tile](), list[Tile]()
    draw_maze(layout, walls=14)
    while len(posts) < MORTARS:
        posts.append(at(layout.add("blue", "mortar", layout.spot(posts, 6, edge=10))))
    for spot in (layout.spot(posts, 11) for _ in range(5 * CAMPS)):
        if len(camps) < CAMPS and all(dist(spot, camp) >= 8 for camp in camps):
            camps.append(spot)
            layout.add_squad("red", ["stinger"] * rng.randint(3, 5), spot)
    return layout


def solve(reference: Reference) -> Plan:
    """Each mortar tries the posts in range that have the longest way round, and the best are put together."""
    view, tracks = reference.view, reference.view.board.gaits["tracks"]
    camps, tasks, changes = groups(view.enemies), [], list[Plan]()

    def tiles(start: Tile, end: Tile, most: float) -> float:
        cost, reached = way(view.board, tracks, start, end, most)[-1]
        return cost if reached == end else most

    for mortar in view.units:
        near = [tile for tile in disc(at(mortar), DRIVE) if not view.map.off_map(*tile)]
        posts = [
            (drive - 2 * tiles(centre, tile, 18), tile, number)
            for number, centre in enumerate(map(middle, camps))
            for tile in near
            if 6.5 < dist(tile, centre) < 9 and (drive := tiles(at(mortar), tile, 2 * DRIVE)) < 2 * DRIVE
        ]
        for _, tile, number in sorted(posts)[:TRIED]:
            plan = in_round(1, {"move": ids([mortar]), "to": [*tile]})
            tasks.append(task(reference, [mortar, *camps[number]], [plan]))
            changes += [plan] if tasks[-1].gain > 0 else []
        changes += [in_round(2, {"move": ids([mortar]), "to": [*at(mortar)]})]
        changes += [in_round(2, {"hold": ids([mortar])})]
    plan = refined(reference, reference.best(map(together, packings(tasks, 8))), changes, 100)
    return polished(reference, plan, 500)


DRILL = Drill(
    name="long-shots",
    skill="map",
    about="Post four mortars where they can shell the enemy's camps, and walls and water keep them safe.",
    goal="Do more harm than you suffer. The enemy's camps stand idle. When one is shelled, each of its units "
    f"looks for a way to get your mortar in range, but searches only the {CHASE_SEARCH} tiles that lead most "
    "directly toward it. If it finds one it comes out, however long the walk, and otherwise it stays.",
    rounds=2,
    round_seconds=10,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=350,
    lay_out=lay_out,
    solve=solve,
)
