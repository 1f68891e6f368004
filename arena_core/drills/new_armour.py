"""Where one volley and two strikes destroy most, when the briefing's figures have been changed."""

from collections.abc import Sequence
from functools import partial
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER, aims_at
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Orders, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.sharing import Aim, Blow, Puzzle, annealed, by_hand
from arena_core.maps.model import Tile, square
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, SIZE, FIELD, EACH, ARMY = 5, 32, 17, 3, 52
EASY = 0.7  # the share of the gain over doing nothing that work by hand must fall short of
GUNS = ["stinger", "mortar", "mastodon", "lancer"]
TARGETS = ["flak-crawler", "wasp", "raptor", "hornet", "trooper", "rocket-squad", "sniper"]
# All stand on the dark squares of a chessboard, so that no distance is close to a splash or to the range.
SHOTS, RANGE = [(3.6, 5, 8), (2.4, 9, 12), (2.4, 13, 17), (0, 18, 26)], 6.7  # a splash, and bounds of dps


def _changed(rng: Random, rules: Rules) -> Rules:
    table = rules.model_dump()
    table["calldowns"][HAMMER].update(to_units=rng.randrange(60, 130, 10), radius=rng.choice([1.7, 2.5]))
    table["combat"]["splash_edge"] = 100
    for row in table["damage"].values():
        row.update(dict.fromkeys(row, 100))
    for kind, (splash, least, most) in zip(rng.sample(GUNS, len(GUNS)), SHOTS, strict=True):
        gun = {"hits": ["ground", "air"], "damage": "explosive", "every": 2 * ROUND, "range": RANGE}
        table["units"][kind]["weapons"] = {"gun": gun | {"dps": rng.randint(least, most), "splash": splash}}
    for step, kind in enumerate(rng.sample(TARGETS, len(TARGETS))):
        hp = 145 + 45 * step + rng.randrange(0, 30, 10)
        table["units"][kind].update(hp=hp, cost=round(hp * rng.uniform(0.085, 0.115)) * 10, weapons={})
    return Rules.model_validate(table)


def _blows(rules: Rules, guns: Sequence[tuple[str, Tile]], tiles: Sequence[Tile]) -> list[Blow]:
    """The two hammers, and then each gun's shot."""
    hammer = rules.calldowns[HAMMER]
    blows = [Blow(hammer.to_units, aims_at(tiles, hammer.radius, SIZE))] * 2
    for kind, post in guns:
        gun = next(iter(rules.units[kind].weapons.values()))
        aims = [
            Aim(aim, tuple(index for index, tile in enumerate(tiles) if dist(tile, aim) <= gun.splash))
            for aim in tiles
            if dist(aim, post) <= gun.range
        ]
        blows.append(Blow(round(gun.dps * gun.every), aims or [Aim(tiles[0], ())]))
    return blows


def _puzzle(rules: Rules, kinds: Sequence[str], blows: Sequence[Blow]) -> Puzzle:
    return Puzzle([rules.units[kind].hp for kind in kinds], [rules.units[kind].cost for kind in kinds], blows)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules := _changed(rng, rules), SIZE)
    layout.ready = {HAMMER: 0}
    field = square(rng.randint(2, SIZE - FIELD - 2), rng.randint(2, SIZE - FIELD - 2), FIELD)
    field = [tile for tile in field if sum(tile) % 2 and layout.is_quiet(tile)]
    posts: list[Tile] = []
    for middle in rng.sample(field, len(GUNS)):
        posts += sorted((tile for tile in field if tile not in posts), key=partial(dist, middle))[:EACH]
    guns = list(zip(sorted(GUNS * EACH), posts, strict=True))
    tiles = rng.sample([tile for tile in field if tile not in posts], ARMY)
    for kind, post in guns:
        layout.add("blue", kind, post)
    for kind, tile in zip(_hard_kinds(layout, _blows(rules, guns, tiles), posts), tiles, strict=True):
        layout.add("red", kind, tile)
    return layout


def _hard_kinds(layout: Layout, blows: Sequence[Blow], posts: Sequence[Tile]) -> list[str]:
    """Each enemy that a good answer kills is the sturdiest that it can kill, and work by hand falls short."""
    rng, rules, kinds = layout.rng, layout.rules, layout.rng.choices(TARGETS, k=ARMY)
    by_hp = sorted(TARGETS, key=lambda kind: -rules.units[kind].hp)
    unbidden = [
        Blow(blow.damage, [min(blow.aims, key=lambda aim: dist(aim.at, post))])
        for blow, post in zip(blows[2:], posts, strict=True)
    ]
    for _ in range(5):
        answer = annealed(puzzle := _puzzle(rules, kinds, blows), 10_000)
        for index, left in enumerate(puzzle.left(answer)):
            killed = (kind for kind in by_hp if rules.units[kind].hp <= puzzle.healths[index] - left)
            kinds[index] = next(killed, rng.choice(by_hp[:5]))
        puzzle, idle = _puzzle(rules, kinds, blows), _puzzle(rules, kinds, unbidden).points((0,) * len(posts))
        if puzzle.points(by_hand(puzzle)[1]) - idle < EASY * (puzzle.points(answer) - idle):
            return kinds
    raise Unfit


def solve(reference: Reference) -> Plan:
    view = reference.view
    guns = view.units
    blows = _blows(view.rules, [(gun.kind.name, at(gun)) for gun in guns], list(map(at, view.enemies)))
    puzzle = _puzzle(view.rules, [enemy.kind.name for enemy in view.enemies], blows)
    picks = max((annealed(puzzle, 60_000, n) for n in range(3)), key=puzzle.points)
    first, second, *aims = (blow.aims[pick].at for blow, pick in zip(blows, picks, strict=True))
    names = {at(enemy): f"#{enemy.id}" for enemy in view.enemies}
    volley: Orders = [
        {"attack": [f"#{gun.id}"], "target": names[aim]} for gun, aim in zip(guns, aims, strict=True)
    ]
    return [[*volley, {"calldown": HAMMER, "at": [*first]}], [{"calldown": HAMMER, "at": [*second]}]]


DRILL = Drill(
    name="new-armour",
    skill="rules",
    about="Share out one volley and two strikes, when health, costs, guns and the hammer have been changed.",
    goal="The figures of the units, of damage and of the hammer have been changed for this drill, so read its"
    " briefing afresh. Each of your units has one shot, which does its dps times the seconds between its"
    " shots. All fire together as round 1 starts: at the target that you give, if it is in range, or else at"
    " one of their own choice. You can also call the hammer in both rounds. The enemy will not move.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("attack", "calldown"),
)
