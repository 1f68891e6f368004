from dataclasses import replace

import pytest

from arena_core.prompts.waking import WakeCheck, since_last_turn
from arena_core.sim.events import Event
from arena_core.view.model import Enemy
from support.tables import Table


@pytest.fixture(scope="module")
def view():
    table = Table()
    table.stage(*["stinger"] * 60, scrap=0)
    return table.blue.view()


def wakes(view, rounds):
    """The rounds in which a side is woken, given each one's enemies by its HQ and its events."""
    check, hq, woken = WakeCheck(), view.buildings[0], []
    for number, (kinds, events) in enumerate(rounds):
        enemies = [Enemy(id, view.kinds[kind], hq.x, hq.y, 100, True, False, False) for id, kind in kinds]
        if check.news(replace(view, tick=number * view.round_ticks, enemies=enemies), events):
            woken.append(number)
    return woken


def event(what, kind, x=30):
    return Event(0, what, kind, 9, x, 30)


@pytest.mark.parametrize(("kind", "woken"), [("scout", []), ("condor", [0]), ("stinger", [0])])
def test_one_enemy_that_comes_and_goes_wakes_a_side_once_and_a_scout_never(view, kind, woken):
    assert wakes(view, [([(501, kind)], []), ([], []), ([], [])] * 6) == woken


def test_intruders_that_trickle_in_wake_a_side_each_time_they_have_doubled_and_anew_after_a_calm(view):
    growing = [([(501 + n, "stinger") for n in range(count)], []) for count in range(1, 9)]
    assert wakes(view, [*growing, *[([], [])] * 7, ([(600, "trooper")], [])]) == [0, 1, 3, 7, 15]


@pytest.mark.parametrize(("calldown", "near", "woken"), [("barrage", 1, 1), ("barrage", 0, 0), ("emp", 1, 0)])
def test_a_strike_wakes_a_side_only_if_it_can_still_step_aside(calldown, near, woken):
    table = Table(red="seat")
    table.stage(side=1, meter=100)
    terrain = table.record.terrain
    table.red.call(
        "orders", {"orders": [{"calldown": calldown, "at": terrain.enemy_start if near else [27, 27]}]}
    )
    assert table.end(tool="wait", rounds=3).count("WOKEN EARLY a strike warning") == woken


@pytest.mark.parametrize(("kind", "woken"), [("tech-lab", 1), ("airpad", 1), ("fab-plant", 0), ("turret", 0)])
def test_a_finished_building_wakes_a_side_only_if_it_allows_something_new(kind, woken):
    assert Table().end([{"build": kind}], tool="wait", rounds=6).count(f"your first {kind} is done") == woken


def test_a_fight_is_new_in_another_place_or_after_a_calm(view):
    hit, elsewhere, calm = ([], [event("attacked", "stinger")]), ([], [event("lost", "wasp", 5)]), ([], [])
    assert wakes(view, [hit, calm, hit, elsewhere, *[calm] * 7, hit]) == [0, 3, 11]


def test_what_befalls_its_own_scout_wakes_nobody(view):
    assert wakes(view, [([], [event("attacked", "scout"), event("lost", "scout")])]) == []


def test_losses_that_mount_up_wake_a_side(view):
    enough = -(-1000 // view.kinds["stinger"].cost)
    lost = [event("lost", "stinger")] * enough
    assert since_last_turn(view, lost[1:], view, 0) == []
    assert since_last_turn(view, lost, view, 0)[0].startswith("heavy losses")
    small = replace(view, units=view.units[-5:])
    assert since_last_turn(small, lost[:1], small, 0)[0].startswith("heavy losses")
    assert since_last_turn(view, [event("lost", "depot")], view, 0) == ["you lost a building, the depot"]


def test_an_hq_that_is_worn_down_wakes_a_side(view):
    worn = replace(view, buildings=[replace(view.buildings[0], hp=85)])
    assert since_last_turn(worn, [], view, 0) == ["your hq is down to 85%"]
    assert since_last_turn(worn, [], worn, 0) == []


def test_scrap_wakes_no_side_whose_army_is_fighting(view):
    rich = replace(view, scrap=5000)
    assert since_last_turn(rich, [], view, 0)[0].startswith("scrap is piling up")
    assert since_last_turn(replace(rich, units=[replace(view.units[-1], fighting=True)]), [], view, 0) == []


@pytest.mark.parametrize(("repeat", "woken"), [(("stinger", 0), 0), (("stinger", 1), 1), (("wasp", 0), 1)])
def test_a_producer_between_two_repeats_is_not_idle(view, repeat, woken):
    assert len(since_last_turn(replace(view, scrap=5000, repeats=[repeat]), [], view, 0)) == woken


def test_scrap_that_piles_up_wakes_a_side_unless_its_producers_are_busy():
    table = Table()
    table.stage(scrap=0)
    assert "WOKEN EARLY scrap is piling up, with nothing queued at #" in table.end(tool="wait", rounds=40)
    assert "WOKEN" not in table.end([{"produce": "stinger", "repeat": True}], tool="wait", rounds=20)
