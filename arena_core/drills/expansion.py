"""Where to put depots, and which harvesters to send there."""

from itertools import combinations
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.mining import CARRY_ON, HABITS, Mining, Schedule, fields_between, on_beat
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.maps.model import Tile
from arena_core.orders.placement import Plots
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

HARVESTERS, DEPOTS = 12, 3
HEATS = [(60, 8), (200, 3), (500, 1)]  # the trials that each set of depots gets, and how many then go on


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, load = Layout(rng, rules, 38), rules.economy.load
    spots = layout.mirrored_spots(1, gap=16)
    plain = [spots[0], layout.mirror(spots[0])]
    layout.canvas.put(*spots[0], "$")
    for spot in fields_between(layout, spots, pairs=8, gap=5, away=9):
        layout.canvas.put(*spot, "*")
        for field in spot, layout.mirror(spot):
            layout.ore[field] = load * rng.choice([1, 2, 2, 3, 4, 5, 6])
    for field in plain:
        layout.add("blue", "depot", toward(field, layout.spot([field], 3), 2))
    for spot in layout.mirrored_spots(2, gap=12):
        layout.add("blue", "radar", spot)
        layout.add("blue", "radar", layout.mirror(spot))
    for field in plain * (HARVESTERS // len(plain)):
        layout.add("blue", "harvester", toward(field, layout.spot([field], 3), rng.randint(2, 9)))
    layout.scrap = DEPOTS * rules.buildings["depot"].cost
    return layout


def _sites(mining: Mining) -> list[Tile]:
    """Where a depot may stand by a rich field, or between two or three."""
    plots, size = Plots(mining.view, mining.view.buildings), mining.depot.size
    rich = [
        field for field, worth in zip(mining.fields, mining.worths, strict=True) if worth > min(mining.worths)
    ]
    sets = [
        some
        for count in (1, 2, 3)
        for some in combinations(rich, count)
        if all(dist(*pair) <= 11 for pair in combinations(some, 2))
    ]
    wishes = [(sum(x for x, _ in some) // len(some), sum(y for _, y in some) // len(some)) for some in sets]
    return sorted({site for wish in wishes if (site := plots.nearest(size, wish))})


def _shared_out(mining: Mining, depots: tuple[Tile, ...]) -> tuple[float, Schedule]:
    """The richest posts are filled first, by the nearest harvesters. It comes with a rough count of scrap."""
    economy, posts = mining.economy, []
    at_work = on_beat(economy.load / economy.mine_rate) + mining.unloading
    for number, (field, (place, _)) in enumerate(zip(mining.fields, mining.docks(depots), strict=True)):
        haul = on_beat(mining.drive(field, place))
        for index, unit in enumerate(mining.view.units):
            way = mining.drive(at(unit), field)
            ore = (mining.seconds - way + haul) // (at_work + 2 * haul) * economy.load
            posts.append((-min(ore, mining.ore[number]) * mining.worths[number], way, ore, index, number))
    left, sent, scrap = mining.ore.copy(), dict[int, int](), -float(mining.depot.cost * len(depots))
    for _, _, ore, index, number in sorted(posts):
        if index not in sent and (left[number] >= 2 * ore / 3 or mining.worths[number] == min(mining.worths)):
            sent[index], scrap = (
                number,
                scrap + ore + min(ore, max(0, left[number])) * (mining.worths[number] - 1),
            )
            left[number] -= ore
    return scrap, Schedule(depots, tuple((sent[index], CARRY_ON) for index in sorted(sent)))


def solve(reference: Reference) -> Plan:
    """The best few sets of depots are grown a depot at a time, and then the fields are searched for each."""
    mining = Mining(reference.view)
    sites, starts = _sites(mining), [_shared_out(mining, ())]
    beam: list[tuple[Tile, ...]] = [()]
    for _ in range(DEPOTS):
        sets = {
            tuple(sorted((*depots, site)))
            for depots in beam
            for site in sites
            if all(dist(site, d) > 4 for d in depots)
        }
        best = sorted((_shared_out(mining, depots) for depots in sets), reverse=True)[:8]
        beam, starts = [schedule.depots for _, schedule in best[:5]], starts + best
    field = [schedule for _, schedule in starts]
    for trials, kept in HEATS:
        ends = [mining.search(schedule, trials, heat=15) for schedule in field]
        field = [mining.nudged(max(passed, key=passed.__getitem__)) for passed in ends]
        field = sorted(field, key=mining.scrap, reverse=True)[:kept]
    start, plans = field[0], []
    for each in (Mining(mining.view, spare=2), mining):  # The forecast may be out by a second or two.
        plans += each.best_plans(each.search(start, trials=700, heat=25).items(), most=5)
    return reference.best(plans)


DRILL = Drill(
    name="expansion",
    skill="economy",
    about="Place the depots, and share out the harvesters, that pay most before time runs out.",
    goal=f"Have as much scrap as you can at the end. Crystal is scarce, as FIELDS shows. {HABITS}",
    rounds=2,
    round_seconds=62,
    scoring=Scoring(scrap=True),
    margin=650,
    lay_out=lay_out,
    solve=solve,
    verbs=("harvest", "build", "move", "cancel"),
    earns=True,
)
