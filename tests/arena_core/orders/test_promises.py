from random import Random

import pytest

from arena_core.rules.load import load_rules
from support.random_orders import random_orders, rich_rules
from support.tables import Table

RULES = load_rules()
STINGER, TURRET = RULES.units["stinger"].cost, RULES.buildings["turret"].cost


def verdicts(results):
    return [result.refusal or "ok" for result in results]


def test_each_order_is_checked_against_the_scrap_that_earlier_ones_left():
    table = Table()
    table.stage(scrap=TURRET + 40)
    results = table.give(
        {"build": "turret"}, {"produce": "stinger"}, {"cancel": "turret"}, {"produce": "stinger"}
    )
    assert verdicts(results) == ["ok", "rule", "ok", "ok"]
    assert results[1].message == f"Costs {STINGER}, you have 40."


def test_a_count_is_filled_as_far_as_it_can_be_and_says_how_far():
    table = Table()
    table.stage(scrap=2 * STINGER)
    (result,) = table.give({"produce": "stinger", "count": 5})
    assert result.message == f"2 stinger queued at #4; not the other 3: Costs {STINGER}, you have 0."


def test_units_are_spread_over_producers_until_every_queue_is_full():
    table = Table()
    table.stage("fab-plant", scrap=10**5)
    table.give({"produce": "stinger", "count": 99})
    assert [command.count for command in table.commands()] == [RULES.economy.unit_queue] * 2
    assert "queue is full" in table.give({"produce": "stinger"})[0].message


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"produce": "lancer"}, "Needs a tech-lab."),
        ({"produce": "wasp"}, "Needs an airpad."),
        ({"build": "hq"}, "The hq cannot be built."),
        ({"sell": "#1"}, "#1 is your hq, which cannot be sold."),
        ({"cancel": "stinger"}, "No stinger is queued."),
        ({"rally": "#3", "to": [9, 9]}, "#3 is a trooper, which makes no units."),
        ({"move": ["#1"], "to": [9, 9]}, "#1 is a building."),
        ({"move": ["#3"], "to": [56, 9]}, "56,9 is off the map: x runs from 0 to 55 and y to 55."),
        ({"move": ["all wasp"], "to": [9, 9]}, 'No unit matches "all wasp".'),
        ({"harvest": ["#3"]}, "#3 is a trooper, which cannot mine."),
        ({"attack": ["#3"], "target": "#2"}, "#2 is your own; name an enemy."),
        ({"anchor": ["#3"]}, "#3 is a trooper, which cannot anchor."),
        ({"board": ["#3"], "condor": "#2"}, "#2 is a harvester, which carries nobody."),
        ({"calldown": "emp", "at": [9, 9]}, f"Needs {RULES.calldowns['emp'].meter} meter, you have 0."),
        ({"opener": "blitz"}, "The opener is picked in round 0 only."),
    ],
)
def test_what_the_rules_forbid_is_refused_by_name(order, message):
    table = Table()
    (result,) = table.give(order)
    assert (result.refusal, result.message, table.commands()) == ("rule", message, [])


def test_round_0_takes_only_the_opener():
    table = Table(opener=None)
    assert verdicts(table.give({"produce": "harvester"}, {"opener": "Blitz"})) == ["rule", "ok"]
    table.end()
    assert table.record.openers == {"blue": "blitz", "red": RULES.start.opener}


def test_a_list_with_a_dead_unit_in_it_still_moves_the_living():
    table = Table()
    (result,) = table.give({"move": ["#3", "#77"], "to": [12, 46]})
    assert result.message == "#3 move to 12,46 (left out: you have no #77)"
    assert table.commands()[0].units == (3,)


def test_the_player_is_told_when_a_destination_cannot_be_reached():
    assert "unreachable for trooper" in Table().give({"move": ["#3"], "to": [25, 21]})[0].message


def test_the_player_is_told_when_an_attacker_cannot_get_within_range():
    table = Table(map="archipelago", mutators=("clear-skies",))
    island = table.blue.view().uplinks[0]
    table.stage("trooper", at=table.record.terrain.flip(island.x, island.y), side=1)
    troopers = [enemy for enemy in table.data()["enemies"] if enemy["kind"] == "trooper"]
    home, castaway = sorted(troopers, key=lambda enemy: enemy["id"])
    stinger, wasp = table.stage("stinger", "wasp", at=table.record.terrain.start)
    far, near = table.give(*({"attack": [stinger, wasp], "target": it["id"]} for it in (castaway, home)))
    assert far.message.endswith(f"; #{stinger} cannot get within range of where it is now")
    assert near.ok
    assert "range" not in near.message


def test_hidden_dead_and_unknown_targets_are_refused_alike():
    table = Table()
    table.stage("scout", "stinger", at=(44, 8), side=1)
    hidden, dead = (enemy["id"] for enemy in table.data()["enemies"])
    red = table.engine.world.sides[1]
    red.units[-2].x = red.units[-2].y = 5000
    red.remove(red.units[-1])
    table.stage()
    results = table.give(*({"attack": ["#3"], "target": number} for number in (hidden, dead, 999)))
    assert verdicts(results) == ["fog"] * 3
    texts = {
        result.message.replace(str(n), "N") for result, n in zip(results, (hidden, dead, 999), strict=True)
    }
    assert len(texts) == 1


def test_the_army_is_the_fighters_and_menders_that_are_free_to_move():
    table = Table()
    mender, goliath, *_ = table.stage("mender", "goliath", "scout", "condor")
    table.give({"move": "army", "to": [20, 40]}, {"anchor": goliath})
    assert table.commands()[0].units == (3, mender, goliath)
    while "anchored" not in table.end():
        pass
    table.give({"stop": "army"})
    assert table.commands()[0].units == (3, mender)


def test_idle_means_idle_after_the_rounds_earlier_orders():
    table = Table()
    (stinger,) = table.stage("stinger")
    table.give({"move": "#3", "to": [12, 46]}, {"move": "idle army", "to": [20, 40]})
    assert table.commands()[1].units == (stinger,)


def test_boarding_and_unloading_can_be_ordered_in_one_round():
    table = Table()
    (condor,) = table.stage("condor")
    results = table.give({"board": "#3", "condor": condor}, {"unload": condor, "at": [8, 20]})
    assert verdicts(results) == ["ok", "ok"]
    for _ in range(4):
        table.end()
    trooper = next(unit for unit in table.data()["units"] if unit["id"] == 3)
    assert (trooper["order"], abs(trooper["x"] - 8) + abs(trooper["y"] - 20) <= 2) == ("idle", True)


@pytest.mark.parametrize("seed", range(4))
def test_the_world_never_turns_down_an_order_that_was_ok(seed, tmp_path):
    (tmp_path / "rich.toml").write_text(rich_rules())
    table = Table(seed=seed, rules_file=tmp_path / "rich.toml")
    rng = Random(seed)
    for _ in range(12):
        assert "failed" not in table.end(random_orders(table.blue.view(), rng, 40))
    assert sum(result.ok for entry in table.record.log for result in entry.results) > 100
