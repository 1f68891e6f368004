"""Staged fights that measure what units do by themselves: standing against a charge, and being lured."""

import math
import random

from arena_core.sim.groups import free_tile
from arena_core.sim.staging import stage
from support.staging import Scene

# Each can hit all of its own kinds.
MIXES = [
    *((kind,) for kind in ("stinger", "mastodon", "lancer", "mortar", "raptor")),
    *((kind,) for kind in ("trooper", "rocket-squad", "sniper")),
    ("stinger", "stinger", "mortar"),
    ("stinger", "flak-crawler", "wasp", "trooper"),
    ("mastodon", "lancer", "rocket-squad"),
    ("lancer", "hornet", "raptor", "mender"),
]
MIDDLE = (24, 24)


def muster(team, kinds, at):
    """An army as it stands after arriving somewhere: a tile each, round this one."""
    side = team.side
    tile = side.board.tile(*team.own_tile(at))
    units = [
        stage(side, name, side.board.xy(free_tile(side, side.world.kinds[name].moves, tile)))
        for name in kinds
    ]
    team.added += units
    return units


def stand(mix, stance, seed, rules=""):
    """The score of an `idle` or `hold` army that its mirror attack-moves through: 1, 0, or 0.5 for a draw.

    The seed picks the size, from 4 to 24 units, and the direction of the attack. After a minute, the side
    with more health left has won.
    """
    rng = random.Random(seed)
    kinds = [mix[number % len(mix)] for number in range(rng.randint(4, 24))]
    angle = rng.uniform(-math.pi / 2, math.pi / 2) - math.pi / 4  # from the attacker's half of the map
    dx, dy = math.cos(angle), math.sin(angle)
    scene = Scene(rules=rules)
    ours = muster(scene.blue, kinds, MIDDLE)
    theirs = muster(scene.red, kinds, (round(MIDDLE[0] + 16 * dx), round(MIDDLE[1] + 16 * dy)))
    if stance == "hold":
        scene.blue.order("hold", *ours)
    scene.red.order("attack_move", *theirs, at=(round(MIDDLE[0] - 2 * dx), round(MIDDLE[1] - 2 * dy)))
    while scene.blue.side.units and scene.red.side.units and scene.seconds < 60:
        scene.run(1)
    left, foe_left = (sum(unit.hp for unit in army if unit.alive) for army in (ours, theirs))
    return 0.5 if left == foe_left else float(left > foe_left)


def lure(kind, count, rules=""):
    """How many tiles off its road an attack-moving army is led by a lancer that shoots and backs away."""
    scene = Scene(rules=rules)
    army = muster(scene.blue, [kind] * count, (6, 8))
    bait = scene.red.add("lancer", 16, 12)
    bait.hp = 10**8
    scene.blue.order("attack_move", *army, at=(30, 8))
    farthest = 0
    while scene.seconds < 40:
        x, y = scene.at(bait)
        if min(scene.apart(bait, unit) for unit in army) < 4.2:
            scene.red.order("move", bait, at=(round(x), min(round(y) + 3, 40)))
        else:
            scene.red.order("hold" if scene.rules.revision >= 2 else "stop", bait)
        scene.run(0.5)
        for unit in army:
            unit.hp = unit.kind.hp
        farthest = max(farthest, sum(scene.at(unit)[1] - 8 for unit in army) / count)
    return farthest
