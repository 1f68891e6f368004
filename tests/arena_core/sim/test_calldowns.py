import math

import pytest
from pytest import approx

from support.staging import BUILDINGS, MOMENT, RULES, UNITS, Scene, harm

CALLDOWNS, METER = RULES.calldowns, RULES.meter
AT = (20, 20)
ROUND = 5
READY = "calldowns.hammer.unlocks = 0\nmeter.per_second = 0\n"


def call(scene, name, at=AT):
    """Whether the calldown was accepted."""
    before = len(scene.blue.news("called"))
    scene.blue.order("calldown", kind=name, at=at)
    scene.tick()
    return len(scene.blue.news("called")) > before


def land(scene, name, at=AT):
    scene.blue.meter = 100
    assert call(scene, name, at)
    return scene.until(lambda: not scene.blue.side.strikes)


def test_the_meter_fills_with_time_up_to_100():
    scene = Scene()
    scene.red.meter = 100
    scene.run(10)
    assert (scene.blue.meter, scene.red.meter) == (approx(10 * METER.per_second), 100)


def test_the_meter_fills_with_losses_and_with_kills():
    scene = Scene(rules=READY)
    scene.blue.add("stinger", 20, 20)
    victim = scene.red.dummy("mastodon", 22, 20, health=1)
    scene.until(lambda: not victim.alive)
    assert scene.blue.meter == approx(UNITS["mastodon"].cost * METER.per_scrap_destroyed)
    assert scene.red.meter == approx(UNITS["mastodon"].cost * METER.per_scrap_lost)


def test_a_kill_in_the_fog_gives_no_meter_and_no_news():
    scene = Scene(rules=READY)
    victim = scene.red.dummy("trooper", *AT, health=1)
    land(scene, "hammer")
    assert not victim.alive
    assert (scene.blue.meter, scene.blue.news("killed")) == (100 - CALLDOWNS["hammer"].meter, [])


@pytest.mark.parametrize("name", CALLDOWNS)
def test_a_calldown_costs_meter_warns_both_sides_and_must_recharge(name):
    scene, rule = Scene(rules=READY), CALLDOWNS[name]
    scene.blue.add("scout", *AT)
    if rule.meter:
        scene.blue.meter = rule.meter - 1
        assert not call(scene, name)
    called = scene.seconds
    assert land(scene, name) == rule.warning_rounds * ROUND + rule.warning
    assert scene.blue.meter == 100 - rule.meter
    assert [(event.kind, event.x, event.y) for event in scene.red.news("warning")] == [(name, 27, 27)]
    scene.blue.meter = 100
    scene.run(called + rule.recharge - scene.seconds - 0.1)
    assert [call(scene, name), call(scene, name)] == [False, True]


def test_the_hammer_is_locked_until_its_time():
    scene = Scene()
    scene.run(CALLDOWNS["hammer"].unlocks - 0.1)
    assert [call(scene, "hammer"), call(scene, "hammer")] == [False, True]


def test_an_emp_stops_enemies_in_its_radius_and_spares_friends():
    scene, rule = Scene(rules=READY + "units.harvester.hp = 99000"), CALLDOWNS["emp"]
    scene.blue.dummy("harvester", 22, 20)
    inside, outside = (scene.red.add("stinger", 20 + math.floor(rule.radius) + more, 20) for more in (0, 1))
    friend = scene.blue.add("scout", *AT)
    land(scene, "emp")
    scene.red.shots.clear()
    scene.blue.order("move", friend, at=(10, 20))
    stopped = scene.until(lambda: any(shooter is inside for _, shooter, *_ in scene.red.shots))
    assert stopped == approx(rule.stun, abs=MOMENT)
    assert sum(shooter is outside for _, shooter, *_ in scene.red.shots) > 1
    assert scene.apart(friend, (10, 20)) < 1


def test_a_stunned_unit_does_not_move():
    scene = Scene(rules=READY)
    stinger = scene.red.add("stinger", 19, 20)
    scene.red.order("move", stinger, at=(40, 20))
    land(scene, "emp")
    caught_at = scene.at(stinger)
    scene.red.order("move", stinger, at=(40, 30))
    assert scene.until(lambda: scene.at(stinger) != caught_at) == approx(CALLDOWNS["emp"].stun, abs=MOMENT)


def test_a_barrage_scatters_its_shells_over_ground_enemies():
    scene, rule = Scene(rules=READY + "units.harvester.hp = 99000"), CALLDOWNS["barrage"]
    centre = scene.red.dummy("harvester", *AT)
    spared = [
        scene.red.dummy("harvester", 21 + math.floor(rule.radius + rule.scatter), 20),
        scene.red.dummy("condor", *AT),
        scene.blue.dummy("harvester", *AT),
    ]
    land(scene, "barrage")
    full = rule.shells * rule.shell_damage * RULES.damage[rule.damage]["medium"] / 100
    falloff = (1 - RULES.combat.splash_edge / 100) * rule.scatter / rule.radius
    assert full * (1 - falloff) <= harm(centre) < full
    assert not any(map(harm, spared))


def test_the_hammer_hurts_units_buildings_and_an_hq_each_by_its_own_figure():
    scene, rule = Scene(rules=READY), CALLDOWNS["hammer"]
    x, y = scene.world.map.enemy_start
    victims = [scene.red.dummy("mastodon", x - 1, y), scene.red.add("fab-plant", x - 2, y + 1), scene.red.hq]
    outside = scene.red.dummy("mastodon", x - 2 - math.floor(rule.radius), y)
    land(scene, "hammer", (x - 1, y))
    assert [harm(victim) for victim in victims] == [rule.to_units, rule.to_buildings, rule.to_vital_buildings]
    assert not harm(outside)


def test_the_hammer_cannot_win_a_battle_alone():
    rule = CALLDOWNS["hammer"]
    assert (1 + (1200 - rule.unlocks) // rule.recharge) * rule.to_vital_buildings < BUILDINGS["hq"].hp


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_droppod_brings_its_units_to_a_tile_in_sight(upgraded):
    scene, rule = Scene(rules=READY), CALLDOWNS["droppod"]
    if upgraded:
        scene.blue.add(rule.upgrade_needs, 10, 40)
    scene.blue.meter = 100
    assert not call(scene, "droppod")
    scene.blue.add("radar", 18, 20)
    land(scene, "droppod")
    assert [unit.kind.name for unit in scene.blue.side.units] == (
        rule.upgraded_units if upgraded else rule.units
    )
    assert all(scene.apart(unit, AT) < 2 for unit in scene.blue.side.units)
