"""Harvesters spread over fields, and run from a raid."""

from support.staging import Scene, block, harm

FIGURES = "economy = { spread = 1.5, flee_seconds = 10, flee_haul = 16, shelter = 70 }"
NEAR, OTHER = block(15, 40, 17, 42), block(4, 26, 6, 28)


def mining(count, fields=NEAR + OTHER, rules=FIGURES):
    scene = Scene({"$": fields}, rules=rules)
    miners = [scene.blue.add("harvester", 8, 41) for _ in range(count)]
    scene.run(10)
    return scene, miners


def worked(scene, miners):
    return [scene.world.board.xy(miner.mine) in NEAR for miner in miners if miner.mine >= 0]


def raid(scene):
    """A raider that stands in the near field."""
    raider = scene.red.add("trooper", 17, 41)
    scene.red.order("hold", raider)
    return raider


def test_harvesters_spread_over_fields():
    assert worked(*mining(8, rules="economy.spread = 0")).count(False) < worked(*mining(8)).count(False) <= 4


def test_no_crowd_sends_a_harvester_far_from_a_drop_off():
    assert all(worked(*mining(16, rules="economy = { spread = 1.5, flee_haul = 12 }")))


def test_harvesters_leave_a_raided_field_for_another_and_come_back_afterward():
    scene, miners = mining(2)
    raider = raid(scene)
    scene.run(12)
    assert worked(scene, miners) == [False, False]
    hurt = [harm(miner) for miner in miners]
    scene.red.order("move", raider, at=(40, 40))
    scene.until(lambda: worked(scene, miners) == [True, True], within=90)
    assert [harm(miner) for miner in miners] == hurt


def test_with_no_safe_field_they_shelter_and_new_ones_keep_away_while_the_raider_is_seen():
    scene, miners = mining(2, NEAR)
    scene.blue.dummy("radar", 12, 44)
    raid(scene)
    scene.run(10)
    miners.append(scene.blue.add("harvester", 8, 41))
    scene.run(30)
    assert [miner.in_shelter for miner in miners] == [True] * 3
    assert scene.blue.news("notice") == []


def test_shelter_keeps_off_its_share_of_the_damage():
    scene, (miner,) = mining(1, NEAR)
    scene.blue.dummy("radar", 12, 44)
    raid(scene)
    scene.until(lambda: miner.in_shelter)
    before, (x, y) = miner.hp, scene.at(miner)
    stinger = scene.red.add("stinger", round(x) + 2, round(y))
    scene.red.order("hold", stinger, prefer=("harvester",))
    gun = stinger.guns[0].weapon
    scene.until(lambda: miner.hp < before)
    assert before - miner.hp == gun.shot * gun.against[miner.kind.armour] // 100 * 30 // 100


def test_an_order_to_harvest_a_raided_field_is_obeyed():
    scene, (miner,) = mining(1, NEAR)
    raid(scene)
    scene.until(lambda: miner.in_shelter)
    scene.blue.order("harvest", miner, at=NEAR[0])
    scene.run(1)
    assert (miner.in_shelter, worked(scene, [miner])) == (False, [True])


def test_in_the_first_revision_they_work_on_under_fire():
    scene, miners = mining(2, rules="revision = 1")
    raid(scene)
    scene.run(5)
    assert worked(scene, miners) == [True, True]
    assert any(map(harm, miners))
