from arena_core.contests.balance.blunders import DITHERING, HOARD, IDLE, STUCK, WALLED, Watch
from support.staging import Scene, block

FIELD = {"$": block(10, 40, 11, 42)}


def watched(scene, rounds, each=lambda number: None):
    watch = Watch(scene.blue.side)
    for number in range(rounds):
        each(number)
        scene.run(5)
        watch.look()
    return watch.counts()


def test_units_at_work_on_their_way_or_on_guard_are_no_blunder():
    scene = Scene(FIELD)
    scene.blue.add("harvester", 8, 41)
    scene.blue.add("trooper", 12, 30)
    scene.blue.order("move", scene.blue.add("mastodon", 3, 30), at=(44, 44))
    assert not watched(scene, 12)


def test_a_unit_that_never_gets_going_is_stuck():
    scene = Scene()
    scene.blue.order("move", scene.blue.dummy("stinger", 10, 30), at=(30, 30))
    assert watched(scene, 12) == {STUCK: 1}


def test_a_harvester_is_idle_only_while_there_is_ore():
    for paint, found in ((FIELD, {IDLE: 1}), (None, {})):
        scene = Scene(paint)
        scene.blue.order("stop", scene.blue.add("harvester", 8, 41))
        assert watched(scene, 8) == found


def test_a_producer_in_a_ring_of_turrets_is_walled_in():
    scene = Scene()
    scene.blue.add("fab-plant", 20, 30)
    for tile in set(block(18, 28, 23, 33)) - set(block(19, 29, 22, 32)):
        scene.blue.add("turret", *tile)
    assert watched(scene, 1) == {WALLED: 1}


def test_an_army_sent_to_and_fro_dithers():
    scene = Scene()
    army = [scene.blue.add("trooper", 24, 30 + number) for number in range(5)]
    found = watched(scene, 6, lambda number: scene.blue.order("move", *army, at=(1 + 46 * (number % 2), 30)))
    assert found == {DITHERING: 1}


def test_scrap_left_unspent_is_one_hoard():
    assert watched(Scene(rules="start.scrap = 5000"), 16) == {HOARD: 1}
