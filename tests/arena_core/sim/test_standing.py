"""Holding, preferring, repeating and returning fire, and what an attack_move will not chase."""

import pytest

from arena_core.sim.hashing import digest
from support.staging import Scene, harm, weapon_of
from support.stances import lure

FIGURES = "combat = { chase = 4, return_fire = 1.5 }\nunits.stinger.weapons.gun.range = 3.2"


def test_a_holding_unit_stays_put_under_fire_and_shoots_what_comes_in_range():
    scene = Scene()
    tank = scene.blue.add("mastodon", 20, 20)
    scene.blue.order("hold", tank)
    scene.red.add("mortar", 26, 20)
    scene.run(8)
    assert harm(tank) > 0
    visitor = scene.red.dummy("harvester", 22, 20)
    scene.run(2)
    assert (scene.apart(tank, (20, 20)), harm(visitor) > 0) == (0, True)


def test_holding_units_that_share_a_tile_stay_on_it():
    scene = Scene()
    pair = [scene.blue.add("stinger", 20, 20) for _ in range(2)]
    scene.blue.order("hold", *pair)
    places = [scene.at(unit) for unit in pair]
    scene.run(3)
    assert [scene.at(unit) for unit in pair] == places


@pytest.mark.parametrize(("revision", "chases"), [(1, True), (2, False)])
def test_flak_does_not_chase_a_wasp_that_is_flying_away(revision, chases):
    scene = Scene(rules=f"revision = {revision}")
    flak, wasp = scene.blue.add("flak-crawler", 20, 20), scene.red.add("wasp", 24, 20)
    scene.red.order("move", wasp, at=(40, 20))
    scene.run(1)
    assert (scene.apart(flak, (20, 20)) > 0) == chases


@pytest.mark.parametrize(("revision", "refund"), [(1, 150), (2, 15)])
def test_a_sale_refunds_by_health_from_the_second_revision(revision, refund):
    scene = Scene(rules=f"revision = {revision}\nbuildings.hq.income = 0\nbuildings.fab-plant.cost = 300")
    scene.blue.scrap = 0
    scene.blue.order("sell", target=scene.blue.dummy("fab-plant", 10, 40, health=10))
    scene.tick()
    assert scene.blue.scrap == refund


def test_a_holding_mender_mends_only_what_is_in_its_range():
    scene = Scene()
    mender = scene.blue.add("mender", 20, 20)
    near, far = scene.blue.dummy("stinger", 21, 20, 90), scene.blue.dummy("stinger", 25, 20, 50)
    hurt = harm(far)
    scene.blue.order("hold", mender)
    scene.run(10)
    assert (harm(near), harm(far), scene.apart(mender, (20, 20))) == (0, hurt, 0)


@pytest.mark.parametrize(("fires", "answered"), [(True, True), (False, False)])
def test_a_standing_unit_reaches_farther_only_for_an_enemy_that_is_firing(fires, answered):
    scene = Scene(rules=FIGURES + "\nunits.lancer.weapons.laser.range = 4.5")
    scene.blue.order("hold", scene.blue.add("stinger", 20, 20))
    lancer = (scene.red.add if fires else scene.red.dummy)("lancer", 24, 20)
    scene.run(3)
    assert (harm(lancer) > 0) == answered


@pytest.mark.parametrize(("revision", "waits"), [(1, False), (2, True)])
def test_an_idle_unit_lets_a_charge_come_to_it(revision, waits):
    scene = Scene(rules=f"revision = {revision}")
    guard, enemy = scene.blue.add("mastodon", 20, 20), scene.red.add("mastodon", 30, 20)
    scene.red.order("attack_move", enemy, at=(20, 20))
    scene.until(lambda: scene.blue.shots)
    assert (scene.apart(guard, (20, 20)) == 0) == waits


@pytest.mark.parametrize("verb", ["attack_move", "hold"])
def test_preferred_kinds_are_shot_first_in_their_order(verb):
    scene = Scene()
    tank = scene.blue.add("mastodon", 20, 20)
    for kind, y in (("stinger", 19), ("harvester", 20), ("radar", 21)):
        scene.red.dummy(kind, 22, y, health=20)
    scene.blue.order(verb, tank, at=(20, 20), prefer=("radar", "harvester"))
    scene.until(lambda: len(scene.blue.news("killed")) == 3)
    assert [event.kind for event in scene.blue.news("killed")] == ["radar", "harvester", "stinger"]
    scene.blue.order("stop", tank)
    scene.tick()
    assert tank.prefer == ()


def test_an_attack_move_goes_for_a_preferred_kind_that_is_out_of_range():
    scene = Scene(rules=FIGURES)
    stinger = scene.blue.add("stinger", 20, 20)
    near, wanted = scene.red.dummy("mastodon", 21, 20), scene.red.dummy("harvester", 20, 25)
    assert scene.apart(stinger, wanted) > weapon_of("stinger").range
    scene.blue.order("attack_move", stinger, at=(40, 20), prefer=("harvester",))
    scene.until(lambda: not wanted.alive)
    assert near.alive


def test_an_attack_move_is_not_lured_far_as_it_was_in_the_first_revision():
    assert lure("stinger", 6, FIGURES) < 5 < 12 < lure("stinger", 6, "revision = 1")


def factory(scrap):
    scene = Scene(rules="buildings.hq.income = 0")
    scene.blue.scrap = scrap
    return scene, scene.blue.add("fab-plant", 10, 40)


def test_repeats_take_turns_and_stop_with_the_scrap():
    scene, _ = factory(0)
    kinds = ["flak-crawler", "stinger"] * 2
    for kind in kinds[:2]:
        scene.blue.order("repeat", kind=kind)
    scene.blue.scrap = sum(scene.rules.units[kind].cost for kind in kinds)
    scene.run(60)
    assert ([event.kind for event in scene.blue.news("made")], scene.blue.scrap) == (kinds, 0)


def test_a_dear_repeat_is_saved_up_for():
    scene, plant = factory(0)
    scene.blue.add("tech-lab", 14, 40)
    scene.blue.scrap = scene.rules.units["mastodon"].cost - 1
    scene.blue.order("repeat", kind="mastodon")
    scene.blue.order("repeat", kind="stinger")
    scene.run(1)
    assert plant.queue == []


def test_a_repeat_takes_in_new_producers_unless_it_names_one_and_ends_with_that_one():
    scene, plant = factory(9000)
    scene.blue.order("repeat", kind="stinger", target=plant)
    second = scene.blue.add("fab-plant", 14, 40)
    scene.run(1)
    assert (len(plant.queue), len(second.queue)) == (1, 0)
    scene.blue.order("sell", target=plant)
    scene.blue.order("repeat", kind="flak-crawler")
    scene.run(1)
    assert [repeat.kind.name for repeat in scene.blue.side.repeats] == [second.queue[0].kind.name]


def test_a_saving_whose_producer_has_gone_is_dropped_with_a_notice():
    scene, plant = factory(0)
    scene.blue.order("save_for", kind="flak-crawler", target=plant)
    scene.blue.order("sell", target=plant)
    scene.blue.scrap = 1000
    scene.run(1)
    assert scene.blue.side.savings == []
    assert "no longer saved for" in scene.blue.news("notice")[0].note


@pytest.mark.parametrize(("revision", "changed"), [(1, False), (2, True)])
@pytest.mark.parametrize("verb", ["hold", "repeat", "save_for", "stop"])
def test_the_new_commands_change_the_hash_from_the_second_revision(verb, revision, changed):
    hashes = set()
    for given in (True, False):
        scene = Scene(rules=f"revision = {revision}")
        unit = scene.blue.add("stinger", 20, 20)
        if given:
            scene.blue.order(verb, unit, kind="harvester", prefer=("wasp",) if verb == "stop" else ())
        scene.tick()
        hashes.add(digest(scene.blue.side))
    assert (len(hashes) == 2) == changed
