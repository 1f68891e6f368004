"""`hold`, `prefer` and `repeat` as a player writes them, and the battles that have none."""

import json

import pytest

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.prompts.tools import TOOLS, tools_of
from arena_core.sim.commands import Command
from support.staging import tuned
from support.tables import Table

NEW = [
    {"hold": ["army"]},
    {"attack_move": ["army"], "to": [9, 9], "prefer": ["wasp"]},
    {"produce": "harvester", "repeat": True},
]


@pytest.mark.parametrize("prefer", [["Flak Crawlers", "turret", "turret"], "flak-crawler, turret"])
def test_a_preference_is_read_in_any_spelling_and_shown_back(prefer):
    table = Table()
    seen = table.end([{"hold": "army", "prefer": prefer}])
    assert "trooper x1 hold, prefer flak-crawler turret: " in seen
    assert "no unit matches" in table.give({"stop": "idle army"})[0].message.lower()


def test_a_repeat_needs_no_scrap_and_lasts_until_it_is_cancelled():
    table = Table()
    table.stage(scrap=0)
    assert "\nREPEATING stinger\n" in table.end([{"produce": "stinger", "repeat": True}])
    assert table.data()["repeats"] == [{"kind": "stinger", "producer": None}]
    assert "REPEATING" not in table.end([{"cancel": "stinger"}])


def test_cancel_takes_a_queued_unit_with_the_repeat_unless_told_to_end_only_that():
    table = Table()
    table.stage(scrap=9000)
    start = {"produce": "stinger", "count": 2, "repeat": True}
    table.give(start, {"cancel": "stinger", "repeat": True}, start, {"cancel": "stinger"})
    done = ["produce", "repeat", "end_repeat"]
    assert [command.do for command in table.commands()] == [*done, *done, "cancel"]


def test_what_cannot_be_paid_for_beside_a_repeat_is_saved_for_ahead_of_it():
    table = Table()
    table.stage(scrap=0)
    assert not table.give({"build": "tech-lab"})[0].ok
    orders = [{"produce": "stinger", "repeat": True}, {"build": "tech-lab"}, {"produce": "harvester"}]
    assert "\nSAVING FOR tech-lab; harvester\n" in table.end(orders)
    assert table.data()["saving_for"] == ["tech-lab", "harvester"]
    assert "your first tech-lab is done" in table.end(tool="wait", rounds=40)
    assert not any(unit["kind"] == "stinger" for unit in table.data()["units"])
    table.end(tool="wait", rounds=8)
    kinds = [unit["kind"] for unit in table.data()["units"]]
    assert (kinds.count("harvester"), "stinger" in kinds, table.data()["saving_for"]) == (4, True, [])


def test_savings_are_few_and_can_be_cancelled():
    table = Table()
    table.stage(scrap=0)
    results = table.give({"produce": "stinger", "repeat": True}, {"produce": "harvester", "count": 9})
    assert results[1].message.startswith("saving for 6 harvester; not the other 3")
    table.end()
    table.end([{"cancel": "harvester", "count": 5}])
    assert table.data()["saving_for"] == ["harvester"]


def test_a_battle_of_the_first_revision_knows_none_of_them():
    table, record = Table(opener=None), new_record("seat", "scripted", Settings())
    record.rules = tuned(record.rules, "revision = 1")
    table.seat(record)
    table.end()
    assert [result.refusal for result in table.give(*NEW)] == ["syntax"] * 3
    said = table.say("briefing") + table.give({"zzzz": 1})[0].message.replace("hold", '"hold"')
    said += json.dumps([tool.schema for tool in tools_of(1).values()])
    assert [word for word in ('"hold"', '"prefer"', '"repeat"', "raid") if word in said] == []


@pytest.mark.parametrize(
    "order",
    [
        {"produce": "stinger"},
        {"build": "turret"},
        {"harvest": ["all harvester"]},
        {"move": ["army"], "to": [0, 0]},
        {"hold": ["army"]},
        *NEW[1:],
    ],
)
def test_an_order_with_every_other_key_filled_in_means_the_same(order):
    blanks = {"array": [], "string": "", "integer": 0, "boolean": False}
    keys = TOOLS["orders"].schema["properties"]["orders"]["items"]["properties"]
    filler = {key: blanks[shape["type"]] for key, shape in keys.items()} | {"to": [0, 0], "at": [0, 0]}
    plain, padded = Table(), Table()
    assert plain.give(order) == padded.give(filler | order)
    assert plain.commands() == padded.commands() != []


def test_a_zero_that_was_meant_is_not_taken_for_filler():
    table = Table()
    results = table.give({"produce": "stinger", "count": 0}, {"build": "turret", "at": [0, 0]})
    assert [result.ok for result in results] == [False, False]
    table.give({"calldown": "emp", "at": [0, 0], "sell": ""}, {"move": "army", "at": [0, 0]})
    assert table.commands() == [Command("move", (3,), x=0, y=0)]


def test_empty_notes_keep_the_last_when_every_argument_is_filled_in():
    table = Table()
    table.end(notes="Mine first.")
    assert table.end([], notes="", radio="").endswith("Mine first.")


def test_a_repeat_that_is_cancelled_at_one_producer_goes_on_at_the_others():
    table = Table()
    [second] = table.stage("fab-plant")
    table.end([{"produce": "stinger", "repeat": True}])
    [result] = table.give({"cancel": "stinger", "producer": "#4", "repeat": True})
    table.end()
    assert result.message == f"stinger now repeats only at #{second}"
    assert table.blue.view().repeats == [("stinger", second)]


def test_a_count_beside_a_repeat_is_saved_for_or_said_to_be_short():
    table = Table()
    table.stage(scrap=0)
    first, second = table.give(
        *({"produce": kind, "count": 3, "repeat": True} for kind in ("stinger", "harvester"))
    )
    assert first.message.startswith("none queued yet: Costs ")
    assert second.message.startswith("saving for 3 harvester; harvester repeats")
