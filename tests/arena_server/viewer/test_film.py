"""The film's own workings. What it shows is tested in the browser, in tests/arena_server/viewer."""

from collections import defaultdict

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.schema import Entry, Result, SeatInfo
from arena_server.viewer.film.film import Film
from arena_server.viewer.film.header import seat_name
from support.watching import new_skirmish, play_round, skirmish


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


def test_a_model_that_plays_itself_is_told_apart_by_its_settings():
    record = skirmish()
    for colour, effort in (("blue", "high"), ("red", "low")):
        record.seats[colour] = SeatInfo(
            kind="model", player="lab/sol", settings={"effort": effort, "top_p": 1}
        )
    assert [seat_name(record, colour) for colour in ("blue", "red")] == ["sol,effort=high", "sol,effort=low"]
