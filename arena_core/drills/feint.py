"""Which of ten attacks are real, and which of those can be met."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, middle, nearest_first
from arena_core.drills.kit.layout import Layout, raids
from arena_core.drills.kit.plans import Plan, at, ids, in_round, merged
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import Task, packings, refined, task, together
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.view.model import Enemy, Own

ROUND, LATER = 7, (2, 3)  # seconds, and the rounds after the first
OUTPOSTS = ["tech-lab", "airpad", "fab-plant", "assembly-bay", "depot"]
RAIDERS = ["stinger", "lancer", "trooper"]
# Each attack's harmless escort, its raiders, and the share of the outpost's health that they would take.
ATTACKS = [(4, 0, 0), (1, 2, 0.8), (0, 3, 0.8), (1, 1, 1.15), (0, 1, 1.2)]
ATTACKS += [(0, 2, 1.15), (0, 2, 1.2), (1, 1, 1.6), (0, 2, 1.5), (0, 3, 1.15)]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 52), rng.random()
    # A stinger must come well within any raider's notice, so whether it draws fire is no matter of luck.
    for _ in range(4):
        post = around(layout.centre, rng.uniform(0, 5), rng.random())
        layout.add("blue", "stinger", post, rng.randint(70, 100))
    for place, (escort, raiders, share) in enumerate(rng.sample(ATTACKS, len(ATTACKS))):
        bearing, (outpost, raider, health) = turn + place / len(ATTACKS), _attack(rng, rules, raiders, share)
        layout.add("blue", outpost, around(layout.centre, 13, bearing), health)
        kinds = [raider] * raiders + rng.choices(["flak-crawler", "raptor"], k=escort)
        layout.add_squad("red", kinds, around(layout.centre, 20, bearing))
    outposts = [piece for piece in layout.pieces["blue"] if piece.kind in OUTPOSTS]
    layout.enemy_orders = raids(layout.pieces["red"][1:], outposts)
    return layout


def _attack(rng: Random, rules: Rules, raiders: int, share: float) -> tuple[str, str, int]:
    """An outpost, a kind of raider, and the health of which that many would take this share."""
    fitting = []
    for outpost, raider in product(OUTPOSTS, RAIDERS):
        (weapon,) = rules.units[raider].weapons.values()
        harm = raiders * weapon.dps * (3 * ROUND - 2) * rules.damage[weapon.damage]["structure"] / 100
        health = round(100 * harm / share / rules.buildings[outpost].hp) if share else rng.randint(10, 30)
        fitting += [(outpost, raider, health)] if health <= 100 else []
    return rng.choice(fitting)


def _sortie(units: Sequence[Own], party: Sequence[Enemy], number: int = 1) -> Plan:
    raider = nearest_first((enemy for enemy in party if enemy.kind.hits_ground), at(units[0]))[0]
    return in_round(number, {"attack": ids(units), "target": ids([raider])[0]})


def _retreats(unit: Own) -> list[Plan]:
    return [in_round(number, {"move": ids([unit]), "to": [*at(unit)]}) for number in LATER]


def _lures(unit: Own, party: Sequence[Enemy], size: int) -> list[Plan]:
    """It draws their fire and runs, in round 2 or 3, toward a corner or a side of the map."""
    edges = [(x, y) for x in (0, size // 2, size - 1) for y in (0, size // 2, size - 1)]
    goals = sorted(edges, key=lambda edge: dist(edge, middle(party)))[:4]
    flights = [in_round(number, {"move": ids([unit]), "to": [*goal]}) for number in LATER for goal in goals]
    return [merged([_sortie([unit], party), flight]) for flight in flights]


def solve(reference: Reference) -> Plan:
    """A unit guards one outpost, falling back if it must, or two neighbours in turn. Two may guard one."""
    view = reference.view
    posts = [building for building in view.buildings if building.kind.name in OUTPOSTS]
    reference.expected = raids(view.enemies, posts)
    parties = {
        at(post): [e for e in view.enemies if nearest_first(posts, at(e))[0] is post] for post in posts
    }
    doomed = [post for post in posts if task(reference, [post, *parties[at(post)]], [[]]).gain < 0]

    def guard(units: Sequence[Own], guarded: Sequence[Own], plans: Iterable[Plan]) -> Task:
        raiders = [enemy for post in guarded for enemy in parties[at(post)]]
        return task(reference, [*units, *guarded, *raiders], plans, -sum(post.kind.cost for post in guarded))

    tasks, changes = list[Task](), [plan for unit in view.units for plan in _retreats(unit)]
    for post, unit in product(doomed, view.units):
        first = _sortie([unit], parties[at(post)])
        backs = [merged([first, back]) for back in _retreats(unit)]
        tasks.append(guard([unit], [post], [first, *backs, *_lures(unit, parties[at(post)], view.map.width)]))
        changes += [_sortie([unit], parties[at(post)], number) for number in (1, *LATER)]
        for then in nearest_first(doomed, at(post))[1:3]:
            plans = (merged([first, _sortie([unit], parties[at(then)], number)]) for number in LATER)
            tasks.append(guard([unit], [post, then], plans))
    for post in doomed:
        for pair in combinations(nearest_first(view.units, at(post))[:3], 2):
            tasks.append(guard(pair, [post], [_sortie(pair, parties[at(post)])]))
    plan = refined(reference, reference.best(map(together, packings(tasks, 12))), changes, 50)
    return polished(reference, plan, 400)


DRILL = Drill(
    name="feint",
    skill="attention",
    about="Ten attacks come at once, and some will fail: use four units to save all that you can.",
    goal="Lose as little as you can. Every enemy unit will now attack_move to the nearest of your buildings."
    " It turns on a unit of yours that it can hit within its range plus 1.5, at its next look, and spares "
    "the building only while that unit is in range or the building is not. Drawn off, it may turn on "
    "another.",
    rounds=3,
    round_seconds=ROUND,
    scoring=Scoring(lost="whole"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
)
