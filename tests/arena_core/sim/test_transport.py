import pytest
from pytest import approx

from arena_core.sim.construct import obstacle
from arena_core.sim.things import ABOARD, IDLE
from support.staging import MOMENT, RULES, UNITS, Scene, block, harm

TRANSPORT, ANCHOR = RULES.transport, UNITS["goliath"].anchor
SEA = {"_": block(16, 0, 22, 22)}
NO_INCOME = "buildings.hq.income = 0"


def boarded(scene, health=100):
    condor, trooper = scene.blue.add("condor", 10, 10), scene.blue.add("trooper", 10, 10, health)
    scene.blue.order("board", trooper, target=condor)
    assert scene.until(lambda: trooper.order == ABOARD) == approx(TRANSPORT.board_seconds, abs=MOMENT)
    return condor, trooper


def lifted(scene):
    goliath = scene.blue.add("goliath", 10, 10)
    condors = [scene.blue.add("condor", 6, 10 + index) for index in range(UNITS["goliath"].lifted_by)]
    scene.blue.order("lift", *condors, target=goliath)
    scene.until(lambda: goliath.flying)
    return goliath, condors


def anchored(scene, x=20, y=20):
    goliath = scene.blue.add("goliath", x, y)
    scene.blue.order("anchor", goliath)
    assert scene.until(lambda: goliath.anchored) == approx(ANCHOR.seconds, abs=MOMENT)
    return goliath


def shoot_down(scene, condor, at):
    scene.blue.order("move", condor, at=at)
    scene.run(10)
    condor.hp = 1
    raptor = scene.red.add("raptor", at[0] + 2, at[1])
    if condor.partner:
        scene.red.order("attack", raptor, target=condor)
    scene.until(lambda: not condor.alive)


def test_a_condor_carries_infantry_over_the_sea():
    scene = Scene(SEA)
    condor, trooper = boarded(scene)
    scene.blue.order("unload", condor, at=(26, 10))
    scene.until(lambda: scene.apart(condor, (26, 10)) < 0.6)
    assert scene.until(lambda: trooper.order == IDLE) == approx(
        TRANSPORT.unload_seconds + MOMENT / 2, abs=MOMENT
    )
    assert scene.apart(trooper, (26, 10)) < 1.5


def test_a_condor_fetches_only_infantry_and_only_as_many_as_it_holds():
    scene = Scene()
    condor = scene.blue.add("condor", 20, 10)
    units = [scene.blue.add(kind, 10, 10) for kind in ["stinger"] + ["trooper"] * 4]
    scene.blue.order("board", *units, target=condor)
    scene.run(8)
    assert [unit.kind.name for unit in units if unit.order == ABOARD] == ["trooper"] * UNITS["condor"].carries


def test_passengers_neither_shoot_nor_are_seen_or_shot():
    scene = Scene()
    _, trooper = boarded(scene)
    scene.red.add("stinger", 12, 10)
    scene.run(3)
    assert (scene.red.sees(trooper), scene.blue.shots, scene.red.shots) == (False, [], [])


@pytest.mark.parametrize("health", [100, 20])
def test_passengers_shot_down_over_land_bail_out_hurt(health):
    scene = Scene(SEA)
    condor, trooper = boarded(scene, health)
    shoot_down(scene, condor, (26, 10))
    assert (trooper.alive, trooper.health()) == (True, min(health, TRANSPORT.bail_health))
    assert scene.apart(trooper, (26, 10)) < 1.5


def test_passengers_shot_down_over_the_sea_die():
    scene = Scene(SEA)
    condor, trooper = boarded(scene)
    shoot_down(scene, condor, (19, 10))
    assert not trooper.alive


@pytest.mark.parametrize("steered_by", range(3))
def test_any_unit_of_a_lift_steers_it_slowly_over_the_sea_and_sets_it_down(steered_by):
    scene = Scene(SEA)
    goliath, condors = lifted(scene)
    pilot = [goliath, *condors][steered_by]
    scene.blue.order("move", pilot, at=(40, 10))
    scene.run(5)
    assert scene.apart(goliath, (10, 10)) == approx(
        5 * UNITS["condor"].speed * TRANSPORT.lift_speed / 100, rel=0.1
    )
    scene.blue.order("stop", pilot)
    scene.run(1)
    stopped_at = scene.at(goliath)
    scene.run(2)
    assert (scene.at(goliath), goliath.flying) == (stopped_at, True)
    scene.blue.order("unload", pilot, at=(26, 10))
    scene.until(lambda: not goliath.flying)
    assert scene.apart(goliath, (26, 10)) < 1.5
    assert all(condor.order == IDLE and scene.apart(condor, goliath) < 2 for condor in condors)


def test_a_lifted_goliath_cannot_shoot_and_is_hit_as_an_aircraft():
    scene = Scene()
    goliath, _ = lifted(scene)
    scene.red.add("stinger", 11, 10)
    scene.run(2)
    assert scene.blue.shots == scene.red.shots == []
    scene.red.order("attack", scene.red.add("raptor", 12, 10), target=goliath)
    scene.until(lambda: harm(goliath), within=2)


def test_an_anchored_goliath_still_shoots():
    scene = Scene()
    anchored(scene)
    victim = scene.red.dummy("stinger", 23, 20)
    scene.until(lambda: not victim.alive, within=10)


def test_one_condor_cannot_lift_a_goliath():
    scene = Scene()
    goliath = scene.blue.add("goliath", 10, 10)
    scene.blue.order("lift", scene.blue.add("condor", 10, 10), target=goliath)
    scene.run(5)
    assert not goliath.flying


def test_a_goliath_that_loses_a_condor_falls_and_is_hurt_on_land():
    scene = Scene(SEA)
    goliath, condors = lifted(scene)
    shoot_down(scene, condors[0], (26, 10))
    assert (goliath.flying, condors[1].order) == (False, IDLE)
    assert harm(goliath) == approx(UNITS["goliath"].hp * TRANSPORT.fall_damage / 100)


def test_a_goliath_that_falls_into_the_sea_is_destroyed():
    scene = Scene(SEA)
    goliath, condors = lifted(scene)
    shoot_down(scene, condors[0], (19, 10))
    assert (goliath.alive, condors[1].alive) == (False, True)


def test_an_anchored_goliath_stays_put_until_it_has_packed_up():
    scene = Scene()
    goliath = anchored(scene)
    here = scene.at(goliath)
    scene.blue.order("move", goliath, at=(30, 20))
    scene.run(3)
    scene.blue.order("pack_up", goliath)
    scene.blue.order("move", goliath, at=(30, 20))
    assert scene.until(lambda: scene.at(goliath) != here) == approx(ANCHOR.pack_seconds, abs=MOMENT)


def test_a_goliath_anchors_on_buildable_ground_only():
    scene = Scene({":": block(18, 18, 22, 22)})
    goliath = scene.blue.add("goliath", 20, 20)
    scene.blue.order("anchor", goliath)
    scene.until(lambda: goliath.anchored)
    assert scene.world.board.terrain[goliath.tile].buildable


def test_an_anchored_goliath_earns_and_is_a_drop_off():
    scene = Scene({"$": [(16, 20)]}, rules=NO_INCOME)
    goliath = anchored(scene)
    scene.run(10)
    assert scene.blue.scrap - RULES.start.scrap == approx(10 * ANCHOR.income)
    harvester = scene.blue.add("harvester", 16, 20)
    scene.until(lambda: scene.blue.scrap > RULES.start.scrap + RULES.economy.load)
    assert scene.apart(harvester, goliath) < 2.5


@pytest.mark.parametrize(("mutators", "made"), [([], ["trooper"]), (["nomads"], ["harvester", "trooper"])])
def test_an_anchored_goliath_trains_infantry_and_harvesters_too_for_nomads(mutators, made):
    scene = Scene(mutators=mutators)
    goliath = anchored(scene)
    scene.blue.order("rally", target=goliath, at=(26, 20))
    for kind in ("harvester", "stinger", "trooper"):
        scene.blue.order("produce", target=goliath, kind=kind)
    scene.run(UNITS["harvester"].seconds + UNITS["trooper"].seconds + 6)
    assert [event.kind for event in scene.blue.news("made")] == made
    assert scene.apart(*scene.blue.all("trooper"), (26, 20)) < 1


def test_an_anchored_goliath_allows_building_close_by():
    scene = Scene()
    anchored(scene)
    near, far = (scene.world.board.tile(20 + ANCHOR.build_radius + more, 20) for more in (0, 1))
    assert obstacle(scene.blue.side, 1, near) == ""
    assert "too far" in obstacle(scene.blue.side, 1, far)


def test_nomads_start_with_an_anchored_goliath_and_no_hq():
    side = Scene(mutators=["nomads"]).blue.side
    assert [(thing.kind.name, thing.anchored) for thing in side.things.values()] == [("goliath", True)]


def test_an_armada_starts_in_the_air():
    blue = Scene(mutators=["armada"]).blue
    assert (len(blue.all("goliath")), len(blue.all("condor")), len(blue.side.things)) == (4, 8, 12)
    assert all(unit.flying for unit in blue.side.units)


def test_a_lifted_goliath_does_not_fly_at_what_shoots_it():
    scene = Scene()
    goliath, _ = lifted(scene)
    scene.red.add("sam-site", 16, 10)
    scene.run(4)
    assert scene.red.shots
    assert scene.apart(goliath, (10, 10)) < 0.5


def test_a_goliath_that_packs_up_forgets_its_target():
    scene = Scene()
    goliath = anchored(scene)
    scene.blue.order("attack", goliath, target=scene.red.dummy("harvester", 29, 20))
    scene.blue.order("pack_up", goliath)
    scene.tick()
    assert (goliath.order, goliath.quarry) == (IDLE, None)


@pytest.mark.parametrize("gap", [2, 3, 5, 8])
def test_a_passenger_and_its_carrier_never_pass_each_other_for_ever(gap):
    for offset in range(-250, 251, 50):
        scene = Scene({"=": block(4, 9, 30, 12)})
        condor, trooper = scene.blue.add("condor", 6 + gap, 10), scene.blue.add("trooper", 6, 10)
        condor.x, trooper.x = (6 + gap) * 1000 + 300 + offset, 6950
        scene.blue.order("board", trooper, target=condor)
        assert scene.until(lambda trooper=trooper: trooper.order == ABOARD) < 5
