import json

import pytest

from arena_core.analysis.ratings import rate
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.editions import COMMANDER_VERSION, EDITION, PROMPT_VERSION, RELEASED, SIM_REVISION
from arena_core.errors import BadInput
from arena_core.records.store import parse_record
from arena_core.records.summary import Summary
from arena_core.records.versions import describe, edition_of
from arena_core.rules.load import load_rules
from support.tables import Table, reread


def older(record):
    record = reread(record)
    record.prompt = "older"
    record.seats["red"].versions["commander"] = "0"
    return record


def test_the_prompt_version_is_absent_where_nobody_is_prompted():
    assert new_record("seat", "scripted").prompt == PROMPT_VERSION
    assert new_record("ai:rush:easy", "scripted").prompt is None


def test_an_edition_needs_its_rules_prompt_and_commanders():
    rules, first = load_rules().fingerprint(), RELEASED[1]
    assert edition_of(rules, PROMPT_VERSION, [COMMANDER_VERSION]) == EDITION
    assert edition_of(first.rules, first.prompt, [first.commander]) == 1
    assert edition_of(rules, "other", []) is edition_of(rules, None, ["0"]) is None
    assert edition_of(load_rules(["blitz"]).fingerprint(), None, []) is None


def test_a_battle_played_on_under_new_versions_says_from_which_round_and_is_not_rated():
    table = Table(red="ai:rush:easy", max_seconds=20)
    table.end()
    engine = Engine(older(table.record))
    unrated = "so ratings leave this battle out."
    assert [describe(change) for change in engine.changes] == [
        f"From round 2, the prompt is {PROMPT_VERSION} instead of older, {unrated}",
        f"From round 2, red's commander is {COMMANDER_VERSION} instead of 0, {unrated}",
    ]
    again = Engine(reread(engine.record))
    again.play_out()
    assert (again.changes, again.record.changes) == ([], engine.changes)
    assert rate([Summary.of(again.record)]).notes == [
        "Left out 1 battle: played on after a change of prompt, commander or settings."
    ]


def test_a_battle_that_has_not_begun_or_is_over_has_no_change():
    unplayed = Engine(older(new_record("seat", "ai", Settings(max_seconds=5))))
    assert (unplayed.record.changes, unplayed.record.prompt) == ([], PROMPT_VERSION)
    unplayed.play_out()
    finished = Engine(older(unplayed.record)).record
    assert (finished.changes, finished.prompt) == ([], "older")


def test_a_record_with_no_revision_has_the_first_and_a_rules_file_with_none_the_current(tmp_path):
    stored = json.loads(new_record("seat", "seat").model_dump_json())
    del stored["rules"]["revision"]
    assert parse_record(json.dumps(stored), "old.json").rules.revision == 1
    (tmp_path / "mine.toml").write_text("start.scrap = 5000")
    assert load_rules(overlay=tmp_path / "mine.toml").revision == SIM_REVISION


def test_fields_from_a_later_version_are_saved_again():
    stored = json.loads(Table().record.model_dump_json())
    stored["weather"] = stored["seats"]["red"]["mood"] = stored["log"][0]["results"][0]["hint"] = {"a": [1]}
    assert json.loads(parse_record(json.dumps(stored), "later.json").model_dump_json()) == stored


@pytest.mark.parametrize("rules", [{"revision": SIM_REVISION + 1}, {"weather": "rain"}])
def test_a_later_record_that_cannot_be_read_names_the_version_that_it_needs(rules):
    stored = json.loads(Table().record.model_dump_json())
    stored["rules"] |= rules
    with pytest.raises(BadInput, match="damaged"):
        parse_record(json.dumps(stored), "ours.json")
    with pytest.raises(BadInput, match=r'a later version .* needs .* version "0.10.0" or later'):
        parse_record(json.dumps(stored | {"version": "0.10.0"}), "later.json")


@pytest.mark.parametrize("command", [{"do": "stop", "formation": "line"}, {"do": "dance"}])
def test_a_later_command_names_the_version_that_it_needs(command):
    stored = json.loads(Table().record.model_dump_json())
    stored |= {"version": "9.0.0", "turns": [[0, "blue", [command]]]}
    with pytest.raises(BadInput, match=r'needs .* version "9.0.0" or later'):
        parse_record(json.dumps(stored), "later.json")
