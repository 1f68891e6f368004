from contextlib import closing

import llm
import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.rules.mutators import MUTATORS
from llm_tools_battledrones import BattleDrones
from llm_tools_battledrones.cadet.handbook import read_briefing
from llm_tools_battledrones.cadet.situation import read_observation
from llm_tools_battledrones.cadet.turn import play
from support.model_battles import battledrones
from support.serving import hosted


def battle(red="ai:balanced:easy", **settings):
    """Cadet's entries in a battle in which, every round, text and JSON led it to the same call."""
    with closing(Engine(new_record("seat", red, Settings(**settings)))) as engine:
        seat = engine.seats["blue"]
        book = read_briefing(seat.call("briefing", {}).text)
        while not engine.over:
            text, data = (play(book, read_observation(seat.observation(form))) for form in ("text", "json"))
            assert text == data
            seat.call("end_round", text)
            engine.play_round()
    return engine.record, [entry for entry in engine.record.log if entry.side == "blue"]


def refusals(entries):
    return [result.message for entry in entries for result in entry.results if not result.ok]


def test_cadet_fights_the_easy_commander_until_an_hq_falls_and_says_what_it_is_doing():
    record, entries = battle()
    assert record.end.reason == "hq"
    assert refusals(entries) == []
    assert all(entry.notes.startswith("Plan: ") for entry in entries[1:])
    assert any("rolling out" in entry.radio for entry in entries)


@pytest.mark.parametrize("mutators", [*MUTATORS, "air-war,nomads", "infantry-war,armada"])
def test_cadet_raises_an_army_under_every_mutator(mutators):
    record, entries = battle("scripted", mutators=tuple(mutators.split(",")), max_seconds=50)
    assert refusals(entries) == []
    assert any("produce" in order for entry in entries for order in entry.orders)
    assert any("attack_move" in order for entry in entries for order in entry.orders) or "nomads" in mutators
    assert record.timeline[-1].blue.income > 0


def test_cadet_takes_its_prices_from_the_briefing(tmp_path):
    (tmp_path / "dear.toml").write_text("units.stinger.cost = 640\nbuildings.fab-plant.cost = 55")
    record, entries = battle("scripted", rules_file=tmp_path / "dear.toml", max_seconds=90)
    assert refusals(entries) == []
    assert record.timeline[-1].blue.units["stinger"]


def test_under_the_driver_it_makes_one_call_a_round_and_uses_no_tokens(tmp_path, provider):
    done = battledrones("run", "--red", "cadet,observation=json", "--max-time", "0:15", "--out", tmp_path)
    assert done.status == 0
    assert done.query("select side, rounds, responses, input_tokens, output_tokens, cost from spend") == [
        (side, 4, 4, 0, 0, 0) for side in ("blue", "red")
    ]
    assert done.query("select count(*) from thinking where text != ''") == [(0,)]


def test_given_only_the_toolbox_it_fetches_the_briefing_and_plays_to_the_end(tmp_path):
    with hosted(tmp_path, red="scripted", max_seconds=10) as held:
        chain = llm.get_model("cadet").chain("Play.", tools=[BattleDrones(held.urls.seats["blue"])])
        responses = list(chain.responses())
    called = [call.name.removeprefix("BattleDrones_") for said in responses for call in said.tool_calls()]
    assert called == ["briefing", "observe", "end_round", "end_round", "end_round"]
    assert responses[-1].text().startswith("The battle is over at 0:10")


def test_it_stops_when_the_battle_has_gone(tmp_path):
    with hosted(tmp_path) as held:
        toolbox = BattleDrones(held.urls.seats["blue"])
    assert (
        llm.get_model("cadet").chain("Play.", tools=[toolbox]).text().strip().startswith("cadet stops here")
    )


def test_asked_anything_else_it_says_what_it_is():
    assert "not a language model" in llm.get_model("cadet").prompt("Write a poem").text()
