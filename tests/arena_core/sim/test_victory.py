import pytest

from support.staging import Scene


def doom(attacker, victim, at):
    victim.hp = 1
    attacker.add("mastodon", *at)


def outcome(scene):
    scene.until(lambda: scene.world.reason, within=5)
    return scene.world.winner, scene.world.reason


def test_a_side_loses_with_its_hq_whatever_else_it_has():
    scene = Scene()
    scene.red.add("fab-plant", 20, 20), scene.red.add("stinger", 20, 10)
    doom(scene.blue, scene.red.hq, (39, 6))
    assert outcome(scene) == (0, "hq")


def test_a_goliath_keeps_a_side_in_the_battle():
    scene = Scene()
    hq, goliath = scene.red.hq, scene.red.dummy("goliath", 20, 20)
    doom(scene.blue, hq, (39, 6))
    scene.run(3)
    assert (hq.alive, scene.world.reason) == (False, "")
    doom(scene.blue, goliath, (22, 20))
    assert outcome(scene) == (0, "hq")


def test_both_hqs_falling_on_one_tick_is_a_draw():
    scene = Scene()
    doom(scene.blue, scene.red.hq, (39, 6))
    doom(scene.red, scene.blue.hq, (8, 41))
    assert outcome(scene) == (-1, "hq")


@pytest.mark.parametrize(("quitters", "winner"), [(["blue"], 1), (["red"], 0), (["blue", "red"], -1)])
def test_a_side_that_resigns_loses(quitters, winner):
    scene = Scene()
    for colour in quitters:
        getattr(scene, colour).order("resign")
    assert outcome(scene) == (winner, "resign")


def test_running_out_of_time_is_a_draw_whoever_is_ahead():
    scene = Scene()
    scene.world.max_ticks = 30
    scene.red.hq.hp = 1
    assert (*outcome(scene), scene.world.tick) == (-1, "time", 30)
