import math
import random

import pytest

from arena_core.sim.things import IDLE
from support.staging import RULES, UNITS, Scene, block, harm, weapon_of

NO_FOG = ["clear-skies"]


def test_an_idle_unit_engages_a_little_beyond_its_range_and_no_farther():
    scene = Scene(mutators=NO_FOG)
    notice = math.floor(weapon_of("stinger").range + RULES.combat.engage)
    scene.blue.add("stinger", 20, 10), scene.blue.add("stinger", 20, 30)
    near, far = scene.red.dummy("harvester", 20 + notice, 10), scene.red.dummy("harvester", 21 + notice, 30)
    scene.run(4)
    assert (harm(near) > 0, harm(far)) == (True, 0)


@pytest.mark.parametrize("crowd", [1, 40])
@pytest.mark.parametrize(
    ("first", "later"), [("mender", "stinger"), ("stinger", "harvester"), ("harvester", "radar")]
)
def test_menders_are_shot_first_then_the_armed_then_other_units_even_behind_a_crowd(first, later, crowd):
    scene = Scene()
    scene.blue.add("lancer", 21, 20)
    for _ in range(crowd):
        scene.red.dummy(later, 22, 20, health=20)
    wanted = scene.red.dummy(first, 24, 20)
    scene.until(lambda: not wanted.alive)
    assert {victim for *_, victim in scene.blue.shots} == {wanted}


def test_an_idle_unit_answers_fire_from_beyond_its_sight():
    scene = Scene()
    stinger = scene.blue.add("stinger", 20, 20)
    sniper = scene.red.add("sniper", 20 + math.floor(weapon_of("sniper").range), 20)
    assert not scene.blue.sees(sniper)
    scene.until(lambda: not sniper.alive, within=20)
    assert stinger.alive


def test_an_idle_unit_helps_a_neighbour_but_not_a_friend_far_off():
    scene = Scene()
    scene.blue.dummy("mastodon", 20, 20)
    reach = math.floor(RULES.combat.help)
    near, far = scene.blue.add("stinger", 20 - reach, 20), scene.blue.add("stinger", 20, 21 + reach)
    scene.red.add("trooper", 23, 20)
    scene.run(6)
    assert {shooter for _, shooter, *_ in scene.blue.shots} == {near}
    assert scene.apart(far, (20, 21 + reach)) < 0.5


def test_an_idle_unit_goes_back_rather_than_be_lured_away():
    scene = Scene(rules="units.harvester.hp = 99000")
    guard, bait = scene.blue.add("stinger", 8, 20), scene.red.add("harvester", 10, 20)
    scene.red.order("move", bait, at=(44, 20))
    farthest = 0
    for _ in range(30):
        scene.run(1)
        farthest = max(farthest, scene.apart(guard, (8, 20)))
    assert 2 < farthest <= RULES.combat.leash + 2
    assert scene.apart(guard, (8, 20)) < 1


def test_move_ignores_enemies():
    scene = Scene()
    stinger = scene.blue.add("stinger", 10, 20)
    scene.red.dummy("harvester", 20, 21)
    scene.blue.order("move", stinger, at=(30, 20))
    scene.until(lambda: scene.apart(stinger, (30, 20)) < 1)
    assert not scene.blue.shots


def test_attack_move_kills_what_it_meets_and_goes_on():
    scene = Scene()
    stinger, victim = scene.blue.add("stinger", 10, 20), scene.red.dummy("harvester", 20, 21)
    scene.blue.order("attack_move", stinger, at=(30, 20))
    scene.until(lambda: scene.apart(stinger, (30, 20)) < 1)
    assert not victim.alive


def test_attack_keeps_to_its_target_past_nearer_ones():
    scene = Scene(mutators=NO_FOG)
    stinger, target = scene.blue.add("stinger", 10, 20), scene.red.dummy("harvester", 30, 20)
    bystander = scene.red.dummy("mastodon", 20, 21)
    scene.blue.order("attack", stinger, target=target)
    scene.until(lambda: not target.alive)
    assert bystander.alive


def test_a_unit_whose_target_slips_into_fog_goes_to_where_it_was_last_seen():
    scene = Scene()
    hunter = scene.blue.add("rocket-squad", 10, 20)
    quarry = scene.red.add("scout", 10 + UNITS["rocket-squad"].sight, 20)
    scene.blue.order("attack", hunter, target=quarry)
    scene.red.order("move", quarry, at=(40, 20))
    scene.until(lambda: not scene.blue.sees(quarry))
    last_seen = (quarry.contact.x // 1000, quarry.contact.y // 1000)
    scene.until(lambda: hunter.order == IDLE)
    assert scene.apart(hunter, last_seen) < 1
    assert scene.apart(hunter, quarry) > UNITS["rocket-squad"].sight


def test_stop_ends_an_order():
    scene = Scene()
    stinger = scene.blue.add("stinger", 10, 20)
    scene.blue.order("move", stinger, at=(40, 20))
    scene.run(2)
    stopped_at = scene.at(stinger)
    scene.blue.order("stop", stinger)
    scene.run(3)
    assert stinger.order == IDLE
    assert scene.apart(stinger, stopped_at) < 1


@pytest.mark.parametrize("seed", [3, 9, 12])
def test_no_unit_paces_to_and_fro_before_an_enemy_behind_rocks(seed):
    rng, rocks = random.Random(seed), []
    for _ in range(14):
        x, y = rng.randrange(10, 36), rng.randrange(3, 18)
        rocks += block(x, y, x + rng.randrange(5), y + rng.randrange(4))
    scene = Scene({"#": rocks}, mutators=NO_FOG if seed % 2 else [], rules="units.harvester.hp = 999000")
    free = [(x, y) for x in range(10, 38) for y in range(2, 20) if (x, y) not in rocks]
    for _ in range(4):
        enemy = scene.red.dummy("harvester", *rng.choice(free))
        enemy.x, enemy.y = enemy.x + enemy.lane_x, enemy.y + enemy.lane_y
    units = []
    for index in range(24):
        kind = rng.choice(["stinger", "trooper", "mastodon", "mortar", "lancer"])
        units.append(scene.blue.add(kind, *rng.choice(free)))
        if index % 3:
            scene.blue.order("attack_move", units[-1], at=rng.choice(free))
    scene.run(80)
    settled = [scene.at(unit) for unit in units]
    for _ in range(4):
        scene.run(0.5)
        assert [scene.at(unit) for unit in units] == settled


def test_an_attack_moving_army_shoots_a_scout_in_passing_but_is_not_led_away():
    scene = Scene(rules="units.scout.hp = 9000")
    army = [scene.blue.add(kind, 20, 20) for kind in ("lancer", "mastodon")]
    scout = scene.red.add("scout", 19, 20)
    scene.blue.order("attack_move", *army, at=(32, 20))
    scene.run(12)
    assert harm(scout) > 0
    assert max(scene.apart(unit, (32, 20)) for unit in army) < 2


def test_a_mender_on_an_attack_move_leaves_buildings_and_goes_with_the_army():
    scene = Scene()
    depot = scene.blue.add("depot", 10, 18, health=10)
    army = [scene.blue.add(kind, 10, 20) for kind in ("mender", "stinger")]
    scene.run(1)
    hurt = harm(depot)
    scene.blue.order("attack_move", *army, at=(30, 20))
    scene.run(12)
    assert harm(depot) == hurt
    assert scene.apart(*army) < 2


def test_a_mender_lets_go_of_a_patient_that_leaves_its_sight():
    scene = Scene(rules="units.scout.hp = 9000")
    mender, scout = scene.blue.add("mender", 4, 20), scene.blue.add("scout", 8, 20, health=10)
    scene.blue.order("move", scout, at=(46, 20))
    scene.run(15)
    assert scene.apart(mender, (4, 20)) < 10


def test_a_unit_that_is_shooting_a_building_closes_on_an_armed_enemy_without_stopping():
    scene = Scene()
    mastodon = scene.blue.add("mastodon", 20, 20)
    scene.red.add("depot", 20, 17)
    scene.run(2)
    enemy = scene.red.dummy("stinger", 25, 20)
    enemy.x -= 400
    scene.until(lambda: mastodon.steps)
    assert scene.until(lambda: mastodon.guns[0].target.thing is enemy) < 2.5
