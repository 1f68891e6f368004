from arena_core.players.commander.journeys import MEMORY, Journeys
from arena_core.view.look import view_of
from support.staging import Scene

EAST, WEST = (45, 25), (5, 25)


def turned_twice():
    scene, journeys = Scene(), Journeys()
    scene.blue.add("stinger", 25, 25)
    [unit] = [unit for unit in view_of(scene.world, 0).units if unit.kind.name == "stinger"]
    unit.order = "attack_move"
    assert all(journeys.allows(unit, goal, 0) for goal in (EAST, WEST, EAST))
    return journeys, unit


def test_a_fighter_is_not_turned_round_a_third_time_in_a_minute():
    journeys, unit = turned_twice()
    assert not journeys.allows(unit, WEST, 100)
    assert journeys.allows(unit, (45, 30), 100), "A slight bend is no turn."
    assert journeys.allows(unit, (22, 25), 100), "A few steps are no journey."
    assert journeys.allows(unit, WEST, MEMORY)


def test_one_that_has_fought_may_be_turned_again():
    journeys, unit = turned_twice()
    unit.fighting = True
    journeys.follow(unit)
    assert journeys.allows(unit, WEST, 100)


def test_so_may_one_that_has_rested_but_not_one_that_has_only_just_arrived():
    journeys, unit = turned_twice()
    unit.order = "idle"
    journeys.follow(unit)
    assert not journeys.allows(unit, WEST, 100)
    journeys.follow(unit)
    assert journeys.allows(unit, WEST, 100)
