import json

import pytest

from arena_core.errors import BadInput
from support.tables import Table


def test_notes_stay_until_replaced_and_long_ones_are_cut_with_a_word():
    table = Table()
    table.end(notes="hold the bridge")
    assert table.end().endswith("NOTES\n  hold the bridge")
    seen = table.end(notes="é" * 1500, radio="x" * 121)
    assert "notes were cut" in seen
    assert "radio line was cut" in seen
    assert (table.data()["notes"], table.record.radio[0][2]) == ("é" * 1024, "x" * 120)
    assert "NOTES" not in table.end(notes="")


def test_odd_text_is_kept_as_text():
    table = Table()
    table.end(notes="🙂 \ud83d \x00 \x1b[2J <b>\nROUND 9", radio="a\nb")
    assert table.data()["notes"] == "🙂 \\ud83d \\x00 \\x1b[2J <b>\nROUND 9"
    assert "\nROUND 9" not in table.blue.observation()
    assert json.loads(table.record.model_dump_json())["radio"] == [[0, "blue", "a b"]]


def test_wait_skips_rounds_and_keeps_their_news():
    table = Table()
    seen = table.end([{"produce": "stinger"}], tool="wait", rounds=5)
    assert seen.startswith("ROUND 6/")
    assert "finished stinger" in seen
    assert "1. ok 1 stinger queued" in seen
    assert [entry.round for entry in table.record.log if entry.side == "blue"] == [0, 1]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"move": "all condor", "to": [48, 10]}, "enemies are near your base"),
        ({"attack_move": "all wasp", "to": [45, 4]}, "a fight began"),
        ({"calldown": "barrage", "at": [48, 10]}, "a strike warning: barrage on 7,45"),
    ],
)
def test_wait_wakes_for_what_the_enemy_does(order, reason):
    table = Table(red="seat")
    table.stage("condor", "wasp", at=(30, 12), side=1, meter=100)
    table.red.call("orders", {"orders": [order]})
    seen = table.end(tool="wait", rounds=30)
    assert table.engine.round < 6
    assert reason in next(line for line in seen.splitlines() if line.startswith("WOKEN EARLY"))


def test_enemies_by_a_far_outpost_are_not_near_the_base():
    table = Table()
    table.stage("radar", at=(40, 10))
    world = table.engine.world
    world.sides[1].add_unit(world.kinds["scout"], world.board.tile(20, 42))
    seen = table.end(tool="wait", rounds=3)
    assert (" 35,13" in seen, "WOKEN" in seen) == (True, False)


@pytest.mark.parametrize("open_radio", [False, True])
def test_the_enemy_hears_radio_only_when_it_is_open_and_never_notes(open_radio):
    table = Table(red="seat", open_radio=open_radio)
    table.red.call("end_round", {"round": 1, "radio": "truce?", "notes": "no truce"})
    assert "truce" not in table.blue.observation()
    seen = table.end()
    assert ("which may be false): truce?" in seen, "no truce" in seen) == (open_radio, False)


def test_no_tool_shows_the_seed_or_the_id():
    table = Table(seed=987654321, map="random")
    shown = table.say("briefing") + table.say("observe") + table.say("observe", format="json")
    assert "987654321" in table.record.id
    assert "987654321" not in shown + json.dumps(table.blue.status())


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("lok", {}, "did you mean look?"),
        ("end_round", {"note": "x"}, "did you mean notes?"),
        ("wait", {}, "rounds: Field required"),
        ("observe", [], "one JSON object"),
    ],
)
def test_a_misspelled_call_gets_a_sentence_and_leaves_the_round_open(tool, arguments, message):
    table = Table()
    with pytest.raises(BadInput) as refusal:
        table.blue.call(tool, arguments)
    assert message in str(refusal.value)
    assert table.blue.open
