"""Where to put the one depot, and how many harvesters will pay for themselves."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, ids
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.view.model import Field


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 32)
    spots = layout.mirrored_spots(3, gap=9)
    for spot, symbol in zip(spots, "**$", strict=True):
        layout.canvas.put(*spot, symbol)
    fields = [*spots, *map(layout.mirror, spots)]
    rich = rng.choice([*spots[:2], *map(layout.mirror, spots[:2])])
    layout.ore = {field: rng.randint(1, 4) * 100 for field in fields if field != rich}
    layout.ore |= {rich: rules.terrain["*"].ore, layout.home_field: 0}
    for field in fields:
        layout.add("blue", "radar", toward(field, layout.spot([field], 3), rng.randint(3, 6)))
    for _ in range(rng.randint(5, 6)):
        layout.add("blue", "harvester", layout.spot([rich], 7))
    layout.scrap = rules.buildings["depot"].cost + rules.units["harvester"].cost * rng.randint(2, 3)
    layout.scatter(2, keep_clear=fields)
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view

    def mining(field: Field) -> Plan:
        spot = [field.x, field.y]
        return [[{"build": "depot", "at": spot}, {"harvest": ["all harvester"], "at": spot}]]

    field = max((field for field in view.fields if field.left), key=lambda f: reference.points(mining(f)))
    (hq,) = ids(building for building in view.buildings if building.kind.vital)
    rally = {"rally": hq, "to": [field.x, field.y]}
    purchases: list[Plan] = [[[rally, {"produce": "harvester", "count": count}]] for count in (1, 2)]
    return reference.best_of_each([[mining(field)], purchases])


DRILL = Drill(
    name="expansion",
    skill="economy",
    about="Choose the field, the depot and the harvesters that pay most before time runs out.",
    goal="Have as much scrap as you can at the end. Ore counts only once it has been unloaded. Some fields "
    "are nearly dry, as FIELDS shows.",
    rounds=2,
    round_seconds=50,
    scoring=Scoring(scrap=True),
    margin=500,
    lay_out=lay_out,
    solve=solve,
    verbs=("harvest", "build", "produce", "rally", "move", "cancel"),
    earns=True,
)
