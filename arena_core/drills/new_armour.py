"""Where two strikes destroy most, when the briefing's figures have been changed."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strike
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND = 5


def _changed(rng: Random, rules: Rules) -> Rules:
    table, damage = rules.model_dump(), rng.randrange(150, 460, 10)
    table["calldowns"][HAMMER].update(to_units=damage, recharge=ROUND, radius=rng.choice([1.8, 2.5, 3.5]))
    kinds = on_sale(rules)
    blows = rng.sample([0.8, 0.9, 1.1, 1.6, 1.9, 2.1, 2.2, 2.4, 3, 3, 3], len(kinds))
    for kind, needed in zip(kinds, blows, strict=True):
        table["units"][kind].update(hp=round(damage * needed / 5) * 5, cost=rng.randrange(50, 600, 10))
    return Rules.model_validate(table)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, camps = Layout(rng, _changed(rng, rules), 36), list[tuple[int, int]]()
    layout.ready = {HAMMER: 0}
    for _ in range(7):
        camps.append(layout.spot(camps, gap=9))
        one, other = rng.sample(on_sale(rules), 2)
        layout.add_squad("red", [one] * rng.randint(2, 3) + [other] * rng.randint(1, 2), camps[-1])
    layout.scatter(2)
    return layout


def solve(reference: Reference) -> Iterator[Orders]:
    view = reference.view
    _, first = best_strike(view, [(enemy, at(enemy)) for enemy in view.enemies])
    spared = [
        e
        for e in view.enemies
        if not first or dist(at(e), first[0]["at"]) > view.rules.calldowns[HAMMER].radius
    ]
    _, second = best_strike(view, [(enemy, at(enemy)) for enemy in spared])
    _, twice = best_strike(view, [(replace(enemy, hp=enemy.hp // 2), at(enemy)) for enemy in view.enemies])
    yield from reference.best([[first, second], [twice, twice]])


DRILL = Drill(
    name="new-armour",
    skill="rules",
    about="Aim two strikes at seven camps, when health, costs and the hammer have been changed.",
    goal="The figures of the units and the hammer have been changed for this drill, so read its briefing "
    "afresh. You can call the hammer in both rounds. The enemy will not move.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
    strict=True,
)
