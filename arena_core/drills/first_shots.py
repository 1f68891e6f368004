"""Whom to shoot first, when only kills count."""

from collections.abc import Sequence
from math import ceil, dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.firefight import Firefight, Targets
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import EnemyOrder, Plan, at, ids
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.sharing import Aim, Blow, Picks, Puzzle, annealed, by_hand
from arena_core.maps.model import Tile, square
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, FIELD, ARMY = 3, 11, 32
STURDY = 130  # the damage after which the drawn answer turns to another enemy
SQUAD = ["stinger"] * 7 + ["lancer"] * 5 + ["trooper"] * 2
TARGETS = ["flak-crawler"] * 5 + ["stinger"]


def _blows(rules: Rules, guns: Sequence[tuple[str, Tile]], tiles: Sequence[Tile]) -> list[Blow]:
    """Each unit's fire in round 1, and then each one's in round 2, if it stays where it is."""
    blows = []
    for start in (0, ROUND):
        for kind, post in guns:
            gun = next(iter(rules.units[kind].weapons.values()))
            shots = ceil((start + ROUND) / gun.every - 0.01) - ceil(start / gun.every - 0.01)
            aims = [Aim(tile, (n,)) for n, tile in enumerate(tiles) if dist(tile, post) <= gun.range - 0.2]
            blows.append(Blow(int(shots * gun.dps * gun.every), aims or [Aim(tiles[0], ())]))
    return blows


def _kind(rng: Random, rules: Rules, left: int, planted: bool) -> str:
    """A mortar is dear, and looks too healthy to draw the fire of units that choose for themselves."""
    if planted and 120 < left <= rules.units["mortar"].hp and rng.random() < 0.5:
        return "mortar"
    kinds = rng.choice(TARGETS), "flak-crawler", "lancer"
    return next(kind for kind in kinds if left <= rules.units[kind].hp)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 30)
    x, y = layout.spot([layout.home, layout.mirror(layout.home)], 16, edge=7)
    spots = rng.sample(square(x - FIELD // 2, y - FIELD // 2, FIELD), len(SQUAD) + ARMY)
    guns, tiles = list(zip(SQUAD, spots, strict=False)), spots[len(SQUAD) :]
    for kind, post in guns:
        layout.add("blue", kind, post)
    # One answer is drawn first, and those that it kills have little health to spare.
    blows, dealt = _blows(rules, guns, tiles), [0] * ARMY
    if any(len(blow.aims) < 2 for blow in blows):
        raise Unfit
    for blow in rng.sample(blows, len(blows)):
        near = [aim.caught[0] for aim in rng.sample(blow.aims, len(blow.aims))]
        dealt[max(near, key=lambda n: dealt[n] if dealt[n] < STURDY else -dealt[n])] += blow.damage
    healths = [damage - rng.randint(1, 6) if damage else rng.randint(150, 250) for damage in dealt]
    kinds = [_kind(rng, rules, left, planted=damage > 0) for left, damage in zip(healths, dealt, strict=True)]
    for kind, tile, left in zip(kinds, tiles, healths, strict=True):
        layout.hold([layout.add("red", kind, tile, 100 * left // rules.units[kind].hp)])
    layout.scatter(2)
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    guns, enemies = view.units, view.enemies
    reference.expected = [EnemyOrder("hold", list(map(at, enemies)))]
    blows = _blows(view.rules, [(gun.kind.name, at(gun)) for gun in guns], list(map(at, enemies)))
    healths = [ceil(view.rules.units[enemy.kind.name].hp * enemy.hp / 100) for enemy in enemies]
    puzzle = Puzzle(healths, [enemy.kind.cost for enemy in enemies], blows)

    def targets(picks: Picks) -> Targets:
        return tuple(blow.aims[pick].caught[0] for blow, pick in zip(blows, picks, strict=True))

    def plan(targets: Targets) -> Plan:
        orders = [
            {"attack": ids([gun]), "target": f"#{enemies[index].id}"}
            for gun, index in zip(guns * 2, targets, strict=True)
        ]
        return [orders[: len(guns)], orders[len(guns) :]]

    starts = [*map(targets, by_hand(puzzle)[:5]), *(targets(annealed(puzzle, 8000, n)) for n in range(5))]
    starts.sort(key=lambda start: -reference.points(plan(start)))
    found = [better for start in starts[:4] for better in Firefight(view).improved(start, 5000, 12)]
    return reference.best(map(plan, [starts[0], *found]))


DRILL = Drill(
    name="first-shots",
    skill="tactics",
    about="Share out a few seconds of fire among wounded enemies, when only kills count.",
    goal="Destroy as much as you can in the few seconds that you have. The enemy's units hold their ground "
    "and shoot back. Every gun starts loaded. A unit that you tell to attack chooses for itself once its "
    "target is dead.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=600,
    lay_out=lay_out,
    solve=solve,
)
