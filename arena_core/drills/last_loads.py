"""Which harvester goes to which field, when there is time for one load each."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 38)
    spots = layout.mirrored_spots(7, gap=6)
    load = rules.economy.load
    for spot, symbol in zip(spots, "*****$$", strict=True):
        layout.canvas.put(*spot, symbol)
        for field in (spot, layout.mirror(spot)) if symbol == "*" else ():
            layout.ore[field] = rng.choice(
                [load // 3, load // 2, 3 * load // 4, load, load, 3 * load // 2, 2 * load]
            )
    plain = [*spots[5:], *map(layout.mirror, spots[5:])]
    for field in plain:
        layout.add("blue", "depot", toward(field, layout.spot([field], 3), 3))
    for field in [*plain, *plain, *rng.sample(plain, 2)]:
        layout.add("blue", "harvester", toward(field, layout.spot([field], 3), rng.randint(1, 3)))
    layout.scatter(2, keep_clear=[*spots, *map(layout.mirror, spots)])
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    rich = [field for field in view.fields if field.terrain == view.rules.terrain["*"].name]
    return reference.best_of_each(
        [
            [
                [[{"harvest": [f"#{unit.id}"], "at": [*at(field)]}]]
                for field in nearest_first(rich, at(unit))[:4]
            ]
            for unit in view.units
        ],
        trials=60,
    )


DRILL = Drill(
    name="last-loads",
    skill="economy",
    about="Share out nearly dry crystal among harvesters that have time for one load each.",
    goal="Have as much scrap as you can at the end. Ore counts only once it has been unloaded, and a "
    "harvester fills up before it drives home: if its field runs dry first, it goes on to the "
    "handiest other, which is near a drop-off, near itself and little worked. The "
    "crystal fields are nearly dry, as FIELDS shows.",
    rounds=2,
    round_seconds=23,
    scoring=Scoring(scrap=True),
    margin=170,
    lay_out=lay_out,
    solve=solve,
    verbs=("harvest", "move", "stop"),
    earns=True,
)
