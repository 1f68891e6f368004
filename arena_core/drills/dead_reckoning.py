"""Where units that were seen twice will cross in the fog."""

from collections.abc import Iterator
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import COMPASS, Point, along, rounded
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import EnemyOrder, Orders, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import Enemy

ROUND = 5
KINDS = ["trooper", "rocket-squad", "mortar", "sniper", "flak-crawler"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 44)
    layout.ready = {HAMMER: 2 * ROUND * TICKS_PER_SECOND}
    for x, y in [(8, 8), (22, 6), (35, 14), (6, 22), (22, 22), (37, 26), (14, 35), (26, 37), (37, 37)]:
        layout.add("blue", "radar", (x, y))
        layout.strikes.append((HAMMER, x, y, (ROUND + 2) * TICKS_PER_SECOND))
    lands = 2 * ROUND + rules.calldowns[HAMMER].warning
    # Parties that cross as one strike lands, as the other does, and between the two.
    for count, seconds in [
        *[(3, lands), (3, lands + ROUND), (2, lands), (2, lands + ROUND)] * 2,
        (4, lands - 3),
    ]:
        meeting = layout.spot(edge=5)
        for _ in range(count):
            _send_through(layout, meeting, seconds)
    return layout


def _send_through(layout: Layout, meeting: tuple[int, int], seconds: float) -> None:
    kind = layout.rng.choice(KINDS)
    for heading in layout.rng.sample(COMPASS, len(COMPASS)):
        x, y = rounded(along(meeting, heading, -layout.rules.units[kind].speed * seconds))
        if layout.is_quiet((x, y)):
            piece = layout.add("red", kind, (x + layout.rng.randint(-1, 1), y + layout.rng.randint(-1, 1)))
            line = [(piece.x + heading[0] * step, piece.y + heading[1] * step) for step in range(layout.size)]
            layout.enemy_orders.append(EnemyOrder("move", [at(piece)], list(filter(layout.holds, line))[-1]))
            return
    raise Unfit


def solve(reference: Reference) -> Iterator[Orders]:
    yield from ([], [])
    view = reference.view
    first, second = ({enemy.id: enemy for enemy in past.enemies} for past in [*reference.views, view][:2])
    enemies = [first[number] for number in first if number in second]

    def place(enemy: Enemy, seconds: float) -> Point:
        speed, later = view.rules.units[enemy.kind.name].speed, at(second[enemy.id])
        heading = min(COMPASS, key=lambda way: dist(along(at(enemy), way, speed * ROUND), later))
        return along(at(enemy), heading, speed * seconds)

    landings = [rounds * ROUND + view.rules.calldowns[HAMMER].warning for rounds in (2, 3)]
    yield from best_strikes(view, enemies, [[place(e, seconds) for e in enemies] for seconds in landings])


DRILL = Drill(
    name="dead-reckoning",
    skill="memory",
    about="Strike twice where units that you saw rounds ago will cross in the fog.",
    goal="You can call the hammer in rounds 3 and 4, by when your radars will have been destroyed. Its "
    "damage adds up. Every enemy unit will now move at its own speed along a row, a column or a "
    "diagonal, to the edge of the map.",
    rounds=4,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
    fog=True,
)
