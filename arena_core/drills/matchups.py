"""Which squads to send against which of five camps, when several camps call for the same counter."""

from collections.abc import Sequence
from itertools import chain, combinations
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle, nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, ids, in_round, merged, squads_of
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import Task, improved, packings, refined, task, together
from arena_core.players.commander.odds import hits
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.view.model import Enemy, Own

SQUAD, CAMP, CAMPS = 380, 1250, 5
AMONG = (9, 6, 6, 6, 6)  # for a crew of one squad, of two and so on, the best squads that it is picked from
KINDS = [
    *("stinger", "flak-crawler", "mastodon", "lancer"),
    *("wasp", "raptor", "hornet"),
    *("trooper", "rocket-squad"),
]


def _camp(rng: Random, rules: Rules) -> list[str]:
    """Two kinds that between them can hit everything, so that no squad has a free fight."""
    while True:
        kinds = rng.sample(KINDS, 2)
        guns = [gun for kind in kinds for gun in rules.units[kind].weapons.values()]
        if {layer for gun in guns for layer in gun.hits} == {"ground", "air"}:
            return kinds


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 44), rng.random()
    for place in range(CAMPS):
        army = [unit for kind in _camp(rng, rules) for unit in layout.worth_of(kind, CAMP / 2)]
        layout.add_squad("red", army, around(layout.centre, 17, turn + place / CAMPS))
    for place, kind in enumerate(rng.sample(KINDS, len(KINDS))):
        post = around(layout.centre, 6, turn + place / len(KINDS))
        layout.add_squad("blue", layout.worth_of(kind, SQUAD), post)
    layout.scatter(2, keep_clear=[around(layout.centre, r, step / 20) for step in range(20) for r in (9, 17)])
    return layout


def _attacks(units: Sequence[Own], camp: Sequence[Enemy], number: int) -> list[Plan]:
    """On the march, then with each kind shot first, then straight at the nearest of each kind."""
    march = {"attack_move": ids(units), "to": [*middle(camp)]}
    nearest = {enemy.kind.name: enemy for enemy in nearest_first(camp, middle(units))[::-1]}
    orders = [march, *(march | {"prefer": [kind]} for kind in nearest)]
    orders += [{"attack": ids(units), "target": target} for target in ids(nearest.values())]
    return [in_round(number, order) for order in orders]


def _tasks(reference: Reference) -> list[Task]:
    """Each camp against each squad, and against crews of those that do best there."""
    tasks = []
    for camp in groups(reference.view.enemies):

        def raid(*crew: list[Own], camp: list[Enemy] = camp) -> Task:
            units = list(chain(*crew))
            return task(reference, [*units, *camp], _attacks(units, camp, 1)[:1])

        def promise(squad: list[Own], camp: list[Enemy] = camp) -> float:
            return raid(squad).gain - 10 * dist(middle(squad), middle(camp))

        squads = [s for s in squads_of(reference.view.units) if any(hits(s[0].kind, enemy) for enemy in camp)]
        squads.sort(key=promise, reverse=True)
        crews = chain(*(combinations(squads[:among], size) for size, among in enumerate(AMONG, 1)))
        tasks += [raid(*crew) for crew in crews]
    return tasks


def _polished(reference: Reference, raid: Task) -> Task:
    units = [unit for unit in reference.view.units if unit.id in raid.things]
    camp = [enemy for enemy in reference.view.enemies if enemy.id in raid.things]
    raid = improved(reference, raid, _attacks(units, camp, 1), 5)
    changes = [plan for squad in squads_of(units) for plan in _attacks(squad, camp, 1)]
    for squad in [units, *squads_of(units)]:  # It waits just out of reach for a round.
        post = {"move": ids(squad), "to": [*toward(middle(camp), middle(squad), 9)]}
        changes += [merged([in_round(1, post), later]) for later in _attacks(squad, camp, 2)[:3]]
    changes += [in_round(2, {"move": ids(squad), "to": [*middle(squad)]}) for squad in squads_of(units)]
    return improved(reference, raid, changes, 40)


def solve(reference: Reference) -> Plan:
    view, tasks = reference.view, _tasks(reference)
    likely = {raid.things: raid for packing in packings(tasks, 3) for raid in packing}
    tasks += [_polished(reference, raid) for raid in likely.values()]
    plan = reference.best(map(together, packings(tasks, 3)))
    changes = [
        _attacks(squad, camp, number)[0]
        for squad in squads_of(view.units)
        for camp in sorted(groups(view.enemies), key=lambda camp: dist(middle(camp), middle(squad)))[:2]
        for number in (1, 2)
    ]
    return polished(reference, refined(reference, plan, changes, len(changes)), 350)


DRILL = Drill(
    name="matchups",
    skill="counters",
    about="Share out nine squads among five mixed camps, several of which call for the same counter.",
    goal="Do more harm than you suffer. Each of the enemy's five camps stands idle: it does not advance, "
    "but chases what comes near or hits it for a few tiles.",
    rounds=2,
    round_seconds=10,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
)
