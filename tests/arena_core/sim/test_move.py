from collections import Counter

import pytest
from pytest import approx

from arena_core.maps.load import MAP_NAMES, load_map
from arena_core.sim.things import IDLE
from support.staging import RULES, UNITS, Scene, block

GAITS = {"tracks": "stinger", "hover": "lancer", "foot": "trooper", "air": "wasp"}
ARMY = ["stinger", "mastodon", "lancer", "trooper", "wasp", "mortar", "rocket-squad", "flak-crawler"] * 5
BRIDGED = [name for name in MAP_NAMES if "H" in "".join(load_map(name, RULES, 1).rows)]


def arrivals(scene, units):
    """The second at which each came to rest."""
    scene.tick()
    times = {}
    while len(times) < len(units):
        assert scene.seconds < 300
        scene.run(0.5)
        times = {unit: scene.seconds for unit in units if unit.order == IDLE} | times
    return list(times.values())


@pytest.mark.parametrize("symbol", RULES.terrain, ids=lambda symbol: RULES.terrain[symbol].name)
def test_terrain_sets_each_gaits_speed_or_bars_it(symbol):
    scene = Scene({symbol: block(0, 8, 47, 21)})
    units = {gait: scene.blue.add(kind, 10 + 4 * lane, 23) for lane, (gait, kind) in enumerate(GAITS.items())}
    for lane, unit in enumerate(units.values()):
        scene.blue.order("move", unit, at=(10 + 4 * lane, 3))
    heights = {gait: [] for gait in units}
    for _ in range(100):
        scene.tick()
        for gait, unit in units.items():
            heights[gait].append(scene.at(unit)[1])
    for gait, trail in heights.items():
        inside = [y for y in trail if 9 < y < 20]
        speed = (inside[0] - inside[-1]) * 10 / (len(inside) - 1) if inside else 0
        share = 100 if gait == "air" else getattr(RULES.terrain[symbol], gait)
        assert speed == approx(UNITS[GAITS[gait]].speed * share / 100, rel=0.05), gait


def test_a_unit_finds_its_way_round_rock_and_buildings():
    scene = Scene({"#": block(20, 0, 21, 15)})
    walls = [scene.blue.add("fab-plant", 20, y) for y in (16, 18)]
    stinger = scene.blue.add("stinger", 15, 5)
    scene.blue.order("move", stinger, at=(26, 5))
    board, trodden = scene.world.board, set()
    scene.until(lambda: trodden.add(board.under(stinger.x, stinger.y)) or scene.apart(stinger, (26, 5)) < 0.8)
    assert all(board.terrain[tile].tracks for tile in trodden)
    assert trodden.isdisjoint(tile for wall in walls for tile in wall.tiles)


def test_an_unreachable_destination_becomes_the_nearest_reachable_tile():
    scene = Scene({"~": block(12, 8, 20, 16), ".": block(14, 11, 16, 13)})
    stinger = scene.blue.add("stinger", 30, 12)
    scene.blue.order("move", stinger, at=(14, 12))
    arrivals(scene, [stinger])
    assert scene.apart(stinger, (11, 12)) < 0.8


def test_a_group_spreads_out_round_its_destination():
    scene = Scene()
    units = [scene.blue.add("stinger", 10, 20) for _ in range(20)]
    scene.blue.order("move", *units, at=(25, 20))
    arrivals(scene, units)
    assert len({unit.tile for unit in units}) == 20
    assert max(scene.apart(unit, (25, 20)) for unit in units) < 4


@pytest.mark.parametrize(("verb", "together"), [("attack_move", True), ("move", False)])
def test_only_an_attack_move_keeps_the_pace_of_the_slowest(verb, together):
    scene = Scene()
    slow, fast = scene.blue.add("mastodon", 10, 20), scene.blue.add("wasp", 10, 21)
    scene.blue.order(verb, slow, fast, at=(44, 20))
    scene.run(8)
    assert scene.apart(slow, (10, 20)) == approx(8 * UNITS["mastodon"].speed, rel=0.1)
    assert (scene.apart(slow, fast) < 2) == together


@pytest.mark.parametrize("name", BRIDGED)
def test_forty_mixed_units_cross_a_bridge_and_arrive_together(name):
    scene = Scene(game_map=load_map(name, RULES, 1), rules="buildings.hq.weapons.gun = false")
    (x, y), (far_x, far_y) = scene.world.map.start, scene.world.map.enemy_start
    goal = (far_x - 8, far_y + 3)
    units = [
        scene.blue.add(kind, x + 4 + index % 8 // 2, y - 4 + index // 8) for index, kind in enumerate(ARMY)
    ]
    scene.red.hq.hp *= 1000
    scene.blue.order("attack_move", *units, at=goal)
    board, crossed, reached = scene.world.board, set(), {}
    while len(reached) < len(units):
        assert scene.seconds < 300, Counter(unit.kind.name for unit in units if unit not in reached)
        scene.run(0.5)
        crossed |= {unit for unit in units if board.terrain[unit.tile].name == "bridge"}
        reached = {unit: scene.seconds for unit in units if scene.apart(unit, goal) < 6} | reached
    assert crossed >= {unit for unit in units if not unit.flying}
    # They set out over 6 tiles of ground, which is 5 s of the slowest's walk.
    assert max(reached.values()) - min(reached.values()) < 8


@pytest.mark.parametrize("fate", ["reassigned", "killed"])
def test_a_group_speeds_up_once_its_slowest_has_left_it(fate):
    scene = Scene(mutators=["clear-skies"])
    slow, fast = scene.blue.add("mastodon", 10, 20, health=1), scene.blue.add("wasp", 10, 10)
    scene.blue.order("attack_move", slow, fast, at=(46, 10))
    if fate == "killed":
        scene.red.add("sniper", 10, 26)
    else:
        scene.blue.order("stop", slow)
    scene.run(6)
    assert scene.apart(fast, (10, 10)) > 4 * UNITS["wasp"].speed
