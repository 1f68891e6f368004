import math

import pytest

from arena_core.maps.load import MAP_NAMES
from arena_core.orders.placement import Plots, place
from arena_core.sim.reveal import reveal
from arena_core.sim.things import Site
from arena_core.view.look import view_of
from support.staging import Scene, block
from support.tables import Table


def built(table, *orders):
    table.stage(scrap=5000)
    table.end(list(orders))
    while table.data()["construction"]:
        table.end()
    return [(building["x"], building["y"]) for building in table.data()["buildings"][2:]]


def test_a_building_is_there_at_the_time_promised_and_its_spot_is_in_the_record():
    table = Table()
    promised = table.give({"build": "depot", "at": [9, 46]})[0].message
    ticks = table.engine.world.kinds["depot"].build_ticks
    assert promised == f"depot at 9,46 ready at 0:{ticks // 10:02}"
    table.end(tool="wait", rounds=20)
    (placed,) = [
        (tick, c.x, c.y) for tick, _, commands in table.record.turns for c in commands if c.do == "place"
    ]
    assert placed == (ticks - 1, 9, 46)


def test_producers_go_by_the_hq_and_defences_toward_the_enemy():
    airpad, turret = built(Table(), {"build": "airpad"}, {"build": "turret"})
    assert math.dist(airpad, (4, 48)) <= 5
    assert math.dist(turret, (49, 5)) < math.dist((4, 48), (49, 5)) - 3


def test_a_depot_goes_by_the_field_that_no_drop_off_serves():
    scene = Scene({"$": [*block(4, 45, 5, 46), *block(14, 40, 15, 41)]})
    scene.blue.side.sites.append(Site(scene.world.kinds["depot"], -1))
    scene.blue.add("scout", 12, 40)
    command = place(view_of(scene.world, 0))
    assert math.dist((command.x, command.y), (14, 40)) <= 3


def test_a_bad_spot_is_nudged_and_a_hopeless_one_refused_with_the_nearest():
    near, far = Table().give({"build": "turret", "at": [4, 48]}, {"build": "turret", "at": [30, 12]})
    assert near.ok
    assert "(4,48 is taken)" in near.message
    assert not far.ok
    assert "the nearest legal spot is" in far.message


def test_a_spot_that_is_blocked_by_then_gives_way_to_the_nearest_and_the_player_is_told():
    table = Table()
    table.end([{"build": "turret", "at": [9, 44]}])
    table.stage("radar", at=(9, 44))
    assert "took the nearest legal spot, since 9,44 was taken" in table.end(tool="wait", rounds=9)


def test_no_building_may_close_a_pass():
    scene = Scene({"#": [*block(9, 30, 9, 39), *block(9, 41, 9, 47)]})
    view = view_of(scene.world, 0)
    assert Plots(view, view.buildings).obstacle(9, 40, 1) == "would close the gap between two obstacles"


@pytest.mark.parametrize("name", MAP_NAMES)
def test_a_base_full_of_buildings_walls_nothing_in(name):
    world = Table(map=name).engine.world
    side, tracks = world.sides[0], world.board.gaits["tracks"]
    for kind in ["fab-plant", "turret", "depot", "gantry", "turret"] * 6:
        side.sites = [Site(world.kinds[kind], -1)]
        command = place(view_of(world, 0))
        if command.x >= 0:
            side.add_building(world.kinds[kind], world.board.tile(command.x, command.y))
            reveal(world)
    assert len(side.buildings) >= 25
    reached = {world.board.last - world.board.start}
    frontier = list(reached)
    for tile in frontier:
        fresh = [near for near in tracks.links[tile] if near not in reached and not side.blocked[near]]
        reached.update(fresh)
        frontier += fresh
    assert reached == {
        tile for tile in tracks.regions[tracks.region[world.board.start]] if not side.blocked[tile]
    }
    for building in side.buildings:
        assert any(near in reached for tile in building.tiles for near in tracks.links[tile])
