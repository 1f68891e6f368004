import math

import pytest
from pytest import approx

from support.staging import BUILDINGS, MOMENT, RULES, UNITS, Scene, block, harm, weapon_of

ARMED = [name for name, body in (UNITS | BUILDINGS).items() if len(body.weapons) == 1 and name != "hq"]
SPONGES = "units.harvester.hp = 99000\nunits.condor.hp = 99000\nunits.mastodon.hp = 99000"
NO_FOG = ["clear-skies"]


def shot(weapon, victim):
    """The damage that the rules promise of one direct hit."""
    body = UNITS.get(victim) or BUILDINGS[victim]
    share = weapon.against_air if getattr(body, "moves", "") == "air" else 100
    return weapon.dps * weapon.every * RULES.damage[weapon.damage][body.armour] * share / 10_000


def first_hit(shooter, victim, paint=None, rank=0):
    scene = Scene(paint, mutators=NO_FOG)
    weapon = weapon_of(shooter)
    scene.blue.add(shooter, 20, 20).rank = rank
    target = scene.red.dummy(victim, 20 + max(1, math.ceil(weapon.min_range)), 20)
    scene.until(lambda: harm(target))
    return harm(target)


@pytest.mark.parametrize("kind", ARMED)
def test_a_weapon_deals_its_dps_to_what_it_hits_and_nothing_to_the_rest(kind):
    weapon = weapon_of(kind)
    for layer, victim in (("ground", "harvester"), ("air", "condor")):
        scene = Scene(rules=SPONGES)
        scene.blue.add(kind, 20, 20)
        target = scene.red.dummy(victim, 20 + max(1, math.ceil(weapon.min_range)), 20)
        scene.run(4 * weapon.every)
        assert harm(target) == approx(4 * shot(weapon, victim) if layer in weapon.hits else 0, rel=0.01)


@pytest.mark.parametrize("kind", ["wasp", "stinger"])
def test_the_hq_shoots_a_raider_in_the_air_or_on_the_ground(kind):
    scene = Scene()
    raider = scene.red.dummy(kind, 8, 41)
    scene.run(weapon_of("hq").every)
    assert harm(raider) == approx(shot(weapon_of("hq"), kind), rel=0.01)


@pytest.mark.parametrize("victim", ["mortar", "stinger", "mastodon", "turret", "rocket-squad"])
@pytest.mark.parametrize("shooter", ["stinger", "mastodon", "wasp", "hornet", "lancer"])
def test_damage_depends_on_armour(shooter, victim):
    assert first_hit(shooter, victim) == approx(shot(weapon_of(shooter), victim), rel=0.01)


def test_a_gun_reaches_its_range_and_no_farther():
    scene = Scene(mutators=NO_FOG)
    reach = math.floor(weapon_of("turret").range)
    scene.blue.add("turret", 20, 10), scene.blue.add("turret", 20, 30)
    near, far = scene.red.dummy("harvester", 20 + reach, 10), scene.red.dummy("harvester", 21 + reach, 30)
    scene.run(2)
    assert (harm(near) > 0, harm(far)) == (True, 0)


def test_a_mortar_cannot_hit_what_is_too_near_and_backs_off_when_told_to_attack_it():
    scene = Scene()
    mortar, target = scene.blue.add("mortar", 20, 20), scene.red.dummy("harvester", 21, 20)
    scene.run(5)
    assert not scene.blue.shots
    scene.blue.order("attack", mortar, target=target)
    scene.until(lambda: harm(target))
    assert scene.apart(mortar, target) >= weapon_of("mortar").min_range


def test_a_shell_takes_time_to_fly():
    scene = Scene()
    scene.blue.add("mortar", 20, 20)
    target = scene.red.dummy("harvester", 26, 20)
    assert scene.until(lambda: harm(target)) == approx(6 / weapon_of("mortar").shell_speed, abs=0.2)


def test_a_shell_misses_what_has_moved_away():
    scene = Scene()
    scene.blue.add("mortar", 20, 20)
    target = scene.red.add("lancer", 26, 20)
    scene.red.order("move", target, at=(26, 40))
    scene.run(2)
    assert (len(scene.blue.shots), harm(target)) == (1, 0)


def test_splash_falls_off_toward_its_edge_and_spares_friends_and_aircraft():
    scene = Scene()
    weapon = weapon_of("mortar")
    mortar, friend = scene.blue.add("mortar", 20, 20), scene.blue.dummy("harvester", 25, 20)
    centre, beside, beyond = (
        scene.red.dummy("harvester", 25, y) for y in (20, 21, 21 + math.ceil(weapon.splash))
    )
    above = scene.red.dummy("condor", 25, 20)
    scene.blue.order("attack", mortar, target=centre)
    scene.until(lambda: harm(centre))
    assert harm(centre) == approx(shot(weapon, "harvester"), rel=0.01)
    lost = (1 - RULES.combat.splash_edge / 100) / weapon.splash
    assert harm(beside) == approx(harm(centre) * (1 - lost), rel=0.03)
    assert harm(beyond) == harm(friend) == harm(above) == 0


@pytest.mark.parametrize(
    ("victim", "share"),
    [
        ("stinger", RULES.terrain["T"].vehicle_damage),
        ("trooper", RULES.terrain["T"].infantry_damage),
        ("condor", 100),
    ],
)
def test_woods_shelter_what_is_on_the_ground(victim, share):
    sheltered = first_hit("lancer", victim, {"T": block(21, 19, 22, 21)})
    assert sheltered == approx(first_hit("lancer", victim) * share / 100, rel=0.01)


def test_kills_worth_enough_raise_a_rank():
    scene = Scene()
    stinger = scene.blue.add("stinger", 20, 20)
    for kills in range(1, 9):
        victim = scene.red.dummy("trooper", 22, 20, health=1)
        scene.until(lambda victim=victim: not victim.alive)
        worth = kills * UNITS["trooper"].cost / UNITS["stinger"].cost
        assert stinger.rank == sum(worth >= needed for needed in RULES.combat.ranks)
    assert stinger.rank > 1


def test_each_rank_adds_damage():
    bonus = 1 + 2 * RULES.combat.rank_bonus / 100
    assert first_hit("stinger", "harvester", rank=2) == approx(
        first_hit("stinger", "harvester") * bonus, rel=0.01
    )


def test_twins_in_a_duel_die_together():
    scene = Scene()
    blue, red = scene.blue.add("stinger", 20, 20), scene.red.add("stinger", 22, 20)
    scene.until(lambda: not blue.alive)
    assert not red.alive


@pytest.mark.parametrize(("health", "count"), [(100, 4), (74, 3), (49, 2), (24, 1)])
def test_a_goliath_loses_weapons_as_its_health_falls(health, count):
    scene = Scene(rules=SPONGES)
    scene.blue.add("goliath", 20, 20, health)
    scene.red.dummy("mastodon", 22, 22)
    scene.run(4)
    working = {name for name, weapon in UNITS["goliath"].weapons.items() if health >= weapon.lost_below}
    assert {weapon.name for _, _, weapon, _ in scene.blue.shots} == working
    assert len(working) == count


def test_repair_brings_a_goliaths_weapon_back():
    scene = Scene(rules=SPONGES)
    threshold = UNITS["goliath"].weapons["mortars"].lost_below
    goliath = scene.blue.add("goliath", 20, 20, threshold - 1)
    scene.blue.add("mender", 19, 20)
    scene.red.dummy("mastodon", 22, 22)
    assert scene.until(lambda: any(weapon.name == "mortars" for _, _, weapon, _ in scene.blue.shots)) > MOMENT
    assert goliath.health() >= threshold


def test_a_mender_repairs_one_thing_at_a_time_at_its_rate():
    scene = Scene()
    scene.blue.add("mender", 20, 20)
    patients = [scene.blue.add("mastodon", 21, 20, 50), scene.blue.add("fab-plant", 18, 20, 50)]
    before = sum(map(harm, patients))
    scene.run(5)
    assert before - sum(map(harm, patients)) == approx(5 * UNITS["mender"].repair.rate)
    scene.until(lambda: not any(map(harm, patients)), within=200)


def test_a_mender_follows_the_wounded():
    scene = Scene()
    mender, patient = scene.blue.add("mender", 10, 20), scene.blue.add("mastodon", 14, 20, 10)
    scene.blue.order("move", patient, at=(30, 20))
    scene.until(lambda: scene.apart(patient, (30, 20)) < 1)
    assert scene.apart(mender, patient) <= UNITS["mender"].repair.range + 1


def test_glass_cannons_halves_units_and_not_buildings():
    scene = Scene(mutators=["glass-cannons"])
    assert 2 * scene.blue.add("stinger", 20, 20).hp == Scene().blue.add("stinger", 20, 20).hp
    assert scene.blue.hq.hp == Scene().blue.hq.hp


def test_veterans_are_made_with_a_rank():
    scene = Scene(mutators=["veterans"])
    scene.blue.order("produce", target=scene.blue.add("fab-plant", 10, 38), kind="stinger")
    scene.until(lambda: scene.blue.all("stinger"))
    assert scene.blue.all("stinger")[0].rank == 1
