import json
from random import Random

import pytest

from arena_core.errors import BadInput
from arena_core.orders.registry import ORDERS
from arena_core.sim.commands import Command
from arena_core.sim.hashing import digest
from support.tables import Table

TROOPER = 3
GO = Command("attack_move", (TROOPER,), x=30, y=27)


@pytest.mark.parametrize(
    "orders",
    [
        [{"attack_move": ["#3"], "to": [30, 27]}],
        [{"attack_move": [3], "to": [30.0, 27.0]}],
        [{"attack_move": "3", "to": "30,27"}],
        [{"attackMove": "army", "to": {"x": 30, "y": 27}}],
        [{"Attack Move": ["All Troopers"], "at": ["30", "27"]}],
        [{"attack-move": ["idle army"], "x": 30, "y": 27}],
        [{"attack_move": ["army near 7,47", "#3"], "to": "(30, 27)"}],
        [{"attack_move": [30, 27], "units": ["#3"]}],
        [{"action": "attack_move", "units": ["#3"], "to": [30, 27]}],
        [
            {
                "attack_move": ["#3"],
                "to": [30, 27],
                "move": [],
                "build": "",
                "count": 0,
                "resign": False,
                "at": None,
            }
        ],
        {"attack_move": ["#3"], "to": [30, 27]},
        '[{"attack_move": ["#3"], "to": [30, 27]}]',
        ['{"attack_move": ["#3"], "to": [30, 27]}'],
    ],
)
def test_every_spelling_with_one_meaning_gives_the_same_command(orders):
    table = Table()
    assert "\n1. ok " in table.say("orders", orders=orders)
    assert table.commands() == [GO]


@pytest.mark.parametrize("name", ["flak-crawler", "Flak Crawler", "flakCrawler", "FLAK_CRAWLERS"])
@pytest.mark.parametrize("where", [{}, {"producer": "#4"}, {"at": 4}, {"producer": "fab-plant"}])
def test_kinds_and_producers_are_read_however_they_are_spelled(name, where):
    table = Table()
    table.give({"produce": name, "count": "2", **where})
    assert table.commands() == [Command("produce", target=4, kind="flak-crawler", count=2)]


@pytest.mark.parametrize(
    ("order", "mend"),
    [
        ({"attack": [46, 10]}, '{"attack_move": ["army"], "to": [46, 10]}'),
        ({"attack": [46, 10], "units": ["#3"]}, '{"attack_move": ["army"], "to": [46, 10]}'),
        ({"attack": [46, 10], "target": "#523"}, "reads as a tile"),
        ({"attack": ["army"], "target": [46, 10]}, '{"attack_move": ["army"], "to": [46, 10]}'),
        ({"move": [3, 40]}, '{"move": ["army"], "to": [3, 40]}'),
        ({"move": [3, 40], "to": [9, 9]}, "reads as a tile"),
        ({"move": ["#3"]}, 'needs "to"'),
        ({"move": ["#3"], "to": [9, 9], "at": [8, 8]}, 'no key "at"'),
        ({"move": ["#3"], "to": [True, 9]}, "takes a tile"),
        ({"move": ["#3"], "to": [float("nan"), 9]}, "takes a tile"),
        ({"move": ["all trooperz"], "to": [9, 9]}, "did you mean trooper?"),
        ({"mvoe": ["#3"], "to": [9, 9]}, 'did you mean "move"?'),
        ({"produce": "stingr"}, "did you mean stinger?"),
        ({"produce": "stinger", "cout": 2}, 'did you mean "count"?'),
        ({"produce": "stinger", "count": 1.5}, "whole number"),
        ({"build": "stinger", "at": [9, 44]}, '"producer" takes one id'),
        ({"build": "turret", "produce": "stinger"}, "separate objects"),
        ({"resign": "no"}, '{"resign": true}'),
        ("attack the base", "An order is a JSON object"),
    ],
)
def test_an_order_with_two_meanings_or_none_is_refused_with_its_mend(order, mend):
    table = Table()
    (result,) = table.give(order)
    assert (result.ok, result.refusal, table.commands()) == (False, "syntax", [])
    assert mend in result.message


def test_build_and_produce_stand_for_each_other():
    table = Table()
    table.give({"produce": "turret", "at": [9, 44]}, {"build": "stinger"})
    assert table.commands() == [
        Command("build", kind="turret", x=9, y=44),
        Command("produce", (), 4, "stinger"),
    ]


def test_orders_past_the_limits_are_refused_whole():
    table = Table()
    stop = {"stop": ["#3"]}
    with pytest.raises(BadInput, match="100 orders"):
        table.give(*[stop] * 101)
    for _ in range(3):
        table.give(*[stop] * 100)
    with pytest.raises(BadInput, match="300 orders"):
        table.say("end_round", orders=[stop])
    assert (len(table.commands()), table.blue.open) == (300, True)


WORDS = ["army", "idle army", "all condor", "army near 1,1", "#1", "#4", "stinger", "turret", "emp", "9,44"]
KEYS = [*ORDERS, "to", "at", "target", "count", "producer", "condor", "goliath", "units", "x", "y", "type"]
ODD = [None, True, 10**400, -1, 0.5, float("inf"), "", "\ud800", "\x00", "²", "#٣", "near ", " near 1,1"]


def rubbish(rng, depth):
    shape = rng.random() if depth else 1
    if shape < 0.25:
        return [rubbish(rng, depth - 1) for _ in range(rng.randrange(4))]
    if shape < 0.35:
        return {rng.choice(KEYS): rubbish(rng, depth - 1) for _ in range(rng.randrange(3))}
    return rng.choice(rng.choice([WORDS, ODD, KEYS, range(12)]))


def test_no_rubbish_raises_changes_the_world_or_spoils_the_record():
    table, rng = Table(), Random(1)
    table.stage("condor", "condor", "goliath", scrap=10**5, meter=100)
    for _ in range(100):
        table.stage()
        before = digest(table.engine.world.sides[0])
        for _ in range(100):
            order = rng.choice(list(ORDERS.values()))
            keys = [order.verb, *rng.sample(order.keys, rng.randint(0, len(order.keys)))]
            written = {key: rubbish(rng, 3) for key in keys} if rng.random() < 0.9 else rubbish(rng, 6)
            commands = len(table.commands())
            (result,) = table.give(written)
            assert result.ok == (len(table.commands()) > commands)
        assert digest(table.engine.world.sides[0]) == before
        entry = table.blue.turn.entry
        assert json.loads(entry.model_dump_json(), parse_constant=pytest.fail)["orders"] == entry.orders
