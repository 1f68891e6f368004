"""Which harvester goes to which fields, when there is time for one load each."""

from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import CORNERS
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.mining import CARRY_ON, HABITS, Mining, Schedule, driven, fields_between
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

CRYSTAL = [20, 25, 30, 35, 40, 45, 50, 55, 60, 70]  # percent of a load


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, load = Layout(rng, rules, 34), rules.economy.load
    depots = [layout.spot(edge=4)]
    depots.append(layout.spot([depots[0], layout.mirror(depots[0])], 11, edge=4))
    if any(dist(depot, layout.mirror(depot)) < 11 for depot in depots):
        raise Unfit
    for x, y in depots:
        layout.add("blue", "depot", (x, y))
        layout.add("blue", "depot", layout.mirror((x + 1, y + 1)))
        fields = [(x + dx, y + dy) for dx, dy in rng.sample(CORNERS, len(CORNERS))]
        for field in fields:
            layout.canvas.put(*field, "$")
        # One is left free, so that a harvester whose crystal is dry need not go far.
        for field in fields[1:]:
            layout.add("blue", "harvester", field)
            layout.add("blue", "harvester", layout.mirror(field))
    layout.ore[layout.home_field] = 0
    for spot in fields_between(layout, depots, pairs=12, gap=3, away=6):
        layout.canvas.put(*spot, "*")
        layout.ore |= {field: load * rng.choice(CRYSTAL) // 100 for field in (spot, layout.mirror(spot))}
    return layout


def solve(reference: Reference) -> Plan:
    mining = Mining(reference.view)
    plain = [number for number, worth in enumerate(mining.worths) if worth == min(mining.worths)]
    nearest = [min(plain, key=lambda n: driven(at(unit), mining.fields[n])) for unit in reference.view.units]
    start = Schedule((), tuple((field, CARRY_ON) for field in nearest))
    plans = []
    for each in (mining, Mining(mining.view, spare=-1)):  # The forecast may be out by a second.
        passed = each.search(start, trials=4500, heat=12)
        plans += each.best_plans(passed.items(), most=10)
    return reference.best(plans)


DRILL = Drill(
    name="last-loads",
    skill="economy",
    about="Share out nearly dry crystal among harvesters that have time for one load each.",
    goal=f"Have as much scrap as you can at the end. The crystal is nearly dry, as FIELDS shows. {HABITS}",
    rounds=2,
    round_seconds=24,
    scoring=Scoring(scrap=True),
    margin=330,
    lay_out=lay_out,
    solve=solve,
    verbs=("harvest", "move", "stop"),
    earns=True,
)
