"""Where to put depots, and which harvesters to send there."""

from collections.abc import Sequence
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, at, ids, in_round, merged
from arena_core.drills.kit.reference import Reference
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.view.model import Own


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, load = Layout(rng, rules, 36), rules.economy.load
    spots = layout.mirrored_spots(4, gap=9)
    for spot, symbol in zip(spots, "***$", strict=True):
        layout.canvas.put(*spot, symbol)
    fields = [*spots, *map(layout.mirror, spots)]
    crystal = rng.sample([*spots[:3], *map(layout.mirror, spots[:3])], 6)
    layout.ore = {field: loads * load for field, loads in zip(crystal, (10, 8, 6, 3, 1, 1), strict=True)}
    layout.ore |= {field: rng.randint(4, 12) * load for field in fields if field not in crystal}
    layout.ore[layout.home_field] = 0
    for field in rng.sample(fields, 6):
        layout.add("blue", "radar", toward(field, layout.spot([field], 3), rng.randint(3, 6)))
    camp = rng.choice(fields[3::4])
    for _ in range(6):
        layout.add("blue", "harvester", toward(layout.spot(crystal[:2], 8), camp, 4))
    layout.add("blue", "depot", toward(camp, layout.spot([camp], 3), 2))
    layout.scrap = 2 * rules.buildings["depot"].cost + 2 * rules.units["harvester"].cost
    layout.scatter(2, keep_clear=fields)
    return layout


def solve(reference: Reference) -> Plan:
    """Everyone to the best field. Then a second depot, who goes where, and more harvesters."""
    view = reference.view
    fields = [at(field) for field in sorted(view.fields, key=lambda field: -field.left)[:4]]

    def mining(field: Tile, units: Sequence[Own], build: bool = True) -> Plan:
        depot = [{"build": "depot", "at": [*field]}]
        return [[*depot * build, {"harvest": ids(units), "at": [*field]}]]

    fields.sort(key=lambda field: -reference.points(mining(field, view.units)))
    best, second = fields[:2]
    by_second = sorted(view.units, key=lambda unit: dist(at(unit), second) - dist(at(unit), best))
    shares = [
        merged([mining(best, by_second[count:]), mining(second, by_second[:count], build)])
        for count, build in [(2, True), (3, True), (4, True), (2, False)]
    ]
    shares += [mining(best, nearest_first(view.units, best)[:count]) for count in (3, 4, 6)]
    (hq,) = ids(building for building in view.buildings if building.kind.vital)
    purchases = [
        in_round(1, {"rally": hq, "to": [*field]}, {"produce": "harvester", "count": count})
        for field in (best, second)
        for count in (1, 2, 4)
    ]
    depots = [
        in_round(number, {"build": "depot", "at": [*field]}) for number in (1, 2) for field in fields[1:]
    ]
    strays = [
        [
            mining(field, [unit], build=False)
            for field in (best, second, at(nearest_first(view.fields, at(unit))[0]))
        ]
        for unit in view.units
    ]
    return reference.best_of_each([shares, purchases, depots, *strays], trials=20)


DRILL = Drill(
    name="expansion",
    skill="economy",
    about="Choose the fields, depots and the harvesters that pay most before time runs out.",
    goal="Have as much scrap as you can at the end. Ore counts only once it has been unloaded, and a "
    "harvester fills up before it drives home. Your HQ's own income is paid as usual. Some fields are "
    "nearly dry, as FIELDS shows.",
    rounds=2,
    round_seconds=62,
    scoring=Scoring(scrap=True),
    margin=500,
    lay_out=lay_out,
    solve=solve,
    verbs=("harvest", "build", "produce", "rally", "move", "cancel"),
    earns=True,
)
