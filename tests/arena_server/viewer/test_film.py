"""The film's own workings. What it shows is tested in the browser, in tests/arena_server/viewer."""

from collections import defaultdict

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.schema import Entry, Result, SeatInfo, Usage
from arena_core.sim.commands import Command
from arena_core.sim.scale import TILE
from arena_server.viewer.film.film import Film
from arena_server.viewer.film.header import header
from support.watching import airlift, new_skirmish, play_round, skirmish


def rolled(film):
    while film.roll():
        pass
    tables = defaultdict(list)
    for reel in film.reels:
        for name in reel.keys() - {"until"}:
            tables[name] += reel[name]
    return tables


def test_a_film_that_grew_with_its_battle_is_the_one_made_afterwards():
    engine = new_skirmish()
    play_round(engine)
    film = Film(engine.record.model_copy(deep=True))
    while not engine.over:
        rolled(film)
        play_round(engine)
        assert film.extend(engine.record.model_copy(deep=True))
    assert rolled(film) == rolled(Film(skirmish()))
    assert film.diverged is None


def test_another_battle_does_not_extend_a_film():
    other = skirmish()
    other.hashes[1] = (other.hashes[1][0], "0", "0")
    assert not Film(skirmish()).extend(other)


def test_an_ending_that_the_replay_does_not_reach_is_a_divergence():
    record = skirmish()
    record.end.winner = "red"
    film = Film(record)
    rolled(film)
    assert film.diverged == record.tick


@pytest.mark.parametrize(
    ("order", "text", "to"),
    [
        ({"attack": [40, 10]}, "[40, 10] → 40,10", {"x": 7.5, "y": 37.5}),
        ({"build": "Fab Plant", "at": "9,40"}, "Fab Plant → 9,40", {"x": 38, "y": 7}),
        ({"move": ["#999"], "to": [900, 1]}, "#999 → 900,1", None),
        ({"attack": "all stinger", "target": 77}, "3 stingers → 77", None),
        ({"rally": "#1", "to": {"x": 1, "y": 2}}, "hq #1 → 1,2", {"x": 46.5, "y": 45.5}),
        ({"produce": "stinger", "repeat": True}, "stinger on repeat", None),
        ({"produce": "stinger", "repeat": "false"}, "stinger", None),
        (
            {"move": "#999", "to": [900, 1], "prefer": ["wasp", "hq"]},
            "#999 → 900,1, shooting wasp, hq first",
            None,
        ),
        ([1, None], "[1, null]", None),
    ],
)
def test_a_refused_order_of_reds_is_worded_and_placed_as_far_as_it_can_be(order, text, to):
    record = skirmish().model_copy(update={"tick": 10})
    record.log = [Entry(round=1, side="red", orders=[order], results=[Result(ok=False, message="No.")])]
    ((_, turn),) = rolled(Film(record))["turns"]
    assert [(" ".join(it["text"].split()), it["to"]) for it in turn["orders"]] == [(text, to)]


def test_a_commanders_commands_show_as_orders():
    engine = Engine(new_record("ai:rush:normal", "scripted", Settings(max_seconds=30)))
    engine.play_out()
    turns = [turn for _, turn in rolled(Film(engine.record))["turns"]]
    assert {"opener", "produce"} < {order["verb"] for turn in turns for order in turn["orders"]}
    assert not any(turn["orders"] for turn in turns if turn["side"] == 1)


def test_a_commanders_standing_orders_are_worded_and_a_hold_is_marked_where_its_units_stand():
    engine = new_skirmish()
    play_round(engine)
    record = engine.record
    unit = engine.world.sides[0].units[0]
    commands = [Command("hold", (unit.id,), prefer=("wasp",)), Command("repeat", kind="harvester")]
    record.turns, record.log = [(0, "blue", commands)], [Entry(round=1, side="blue")]
    ((_, turn),) = rolled(Film(record))["turns"]
    hold, produce = turn["orders"]
    assert hold["text"].split() == ["1", f"{unit.kind.name},", "shooting", "wasp", "first"]
    assert (hold["verb"], hold["from"], hold["to"]["x"]) == ("hold", None, unit.x // TILE + 0.5)
    assert (produce["verb"], produce["text"]) == ("produce", "harvester on repeat")


def test_the_header_names_a_model_with_its_settings_and_words_the_ending():
    record = skirmish()
    record.seats["blue"] = SeatInfo(kind="model", player="lab/sol", settings={"effort": "high"})
    record.usage["blue"] = Usage(cost=1234.5)
    record.end.winner, record.end.reason = "blue", "hq"
    filmed = header(record)
    assert (filmed["seats"][0]["name"], filmed["seats"][0]["cost"]) == ("sol,effort=high", "$1,234.50")
    assert filmed["end"] == {"winner": 0, "reason": "hq", "why": "red's HQ fell"}


def test_passengers_count_as_they_do_in_the_records_timeline():
    record = airlift()
    film = Film(record)
    tables = rolled(film)
    assert {died for *_, died in tables["gone"]} == {0}, "the troopers should have boarded"
    (_, army), units = (
        [row for _, side, row in tables[name] if side == 0][-1] for name in ("standings", "forces")
    )
    assert (army, dict(units)) == (record.timeline[-1].blue.army, record.timeline[-1].blue.units)
    assert ("trooper", dict(units)["trooper"], 0) in film.delivery()["losses"][0]["byKind"]


def test_what_was_fielded_and_not_lost_is_what_stands_at_the_end():
    film = Film(skirmish())
    rolled(film)
    last, losses = film.record.timeline[-1], film.delivery()["losses"]
    for standing, side in zip((last.blue, last.red), losses, strict=True):
        assert {kind: made - lost for kind, made, lost in side["byKind"] if made > lost} == standing.units
    assert sum(side["units"] for side in losses) > 0


def test_a_reel_keeps_the_tables_of_funds_and_building_that_were_released():
    film = Film(skirmish())
    tables, last = rolled(film), film.record.timeline[-1]
    _, blue, red = tables["funds"][-1]
    assert [tuple(side[:2]) for side in (blue, red)] == [
        (it.scrap, it.income) for it in (last.blue, last.red)
    ]
    assert {side for _, side, _ in tables["building"]} == {0, 1}
