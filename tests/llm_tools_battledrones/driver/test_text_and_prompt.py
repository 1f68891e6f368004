"""Calls that arrive in text, the settings `calls` and `prompt`, and replies of any size."""

import json

import llm
import pytest

from arena_core.prompts.reminders import TEXT_REMINDERS
from arena_core.records.identity import Identity
from llm_tools_battledrones.driver.specs import seat_info
from support.model_battles import battledrones
from support.provider import Failure, Reply, end_round, in_turn, rush

STINGER = {"produce": "stinger"}
ANSWER = json.dumps({"orders": [STINGER], "notes": "On."})


def test_odd_calls_and_calls_in_text_are_carried_out_with_no_fault(run, provider):
    odd = Reply([("functions.endRound", json.dumps({"arguments": ANSWER}))])
    written = Reply(
        text=f'<tool_call>{{"name": "BattleDrones_end_round", "arguments": {ANSWER}}}</tool_call>'
    )
    provider.script = in_turn(end_round(), odd, Reply(text="look(x=5, y=5)"), written)
    battle = run(rounds=2)

    assert [(entry["orders"], entry["faults"]) for entry in battle.entries()[1:]] == [([STINGER], [])] * 2
    assert provider.requests[-1].said[-1] == ("user", battle.tool_calls()[-2]["result"])


def test_a_misspelled_tool_goes_back_under_a_name_that_providers_take(run, provider):
    provider.script = in_turn(Reply([("functions.observe<|channel|>", {})]))
    assert run().entries()[0]["faults"] == []
    [call] = provider.requests[1].body["messages"][-2]["tool_calls"]
    assert call["function"]["name"] == "functions_observe__channel__"


def test_a_model_with_no_tools_plays_by_text_and_is_reminded_in_those_terms(run, provider):
    refused = run(blue="fake-no-tools")
    assert refused.status == 2 and "fake-no-tools,calls=text" in refused.said

    replies = ["{}", "I shall attack.", ANSWER[:-5], f"Here:\n```json\n{ANSWER}\n```"]
    provider.script = in_turn(*(Reply(text=text) for text in replies))
    battle = run(blue="fake-no-tools,calls=TEXT")

    assert battle.record["seats"]["blue"]["settings"] == {"calls": "text"}
    assert (battle.entries()[1]["orders"], battle.entries()[1]["notes"]) == ([STINGER], "On.")
    told = [request.said[-1][1] for request in provider.requests[2:]]
    assert told == [TEXT_REMINDERS["no_tool_call"], TEXT_REMINDERS["bad_json"]]
    assert not any(request.tools for request in provider.requests)


def test_cadet_plays_by_text_too(run):
    battle = run(blue="cadet,calls=text", rounds=2)
    assert all(entry["faults"] == [] for entry in battle.entries()) and battle.entries()[1]["orders"]


class OldPlugin(llm.Model):
    """Reads only what plugins read before llm had messages."""

    model_id = "old"

    def execute(self, prompt, stream, response, conversation):
        yield json.dumps({"notes": f"{prompt.system[:15]} {prompt.prompt[:5]}"})


def test_a_plugin_that_knows_no_messages_gets_the_rules_and_the_observation(run, monkeypatch):
    monkeypatch.setattr(llm, "get_models_with_aliases", lambda: [llm.ModelWithAliases(OldPlugin(), None, [])])
    assert run(blue="old,calls=text").entries()[1]["notes"] == "You are playing ROUND"


def test_a_prompt_file_replaces_the_prompt_and_the_battle_resumes_without_it(run, provider, tmp_path):
    file = tmp_path / "secret-folder.txt"
    file.write_text('Be bold: {"a": 1} {0}\n{briefing}\nGo.\n')
    provider.script = lambda request: Failure(401) if request.round else rush(request)
    paused = run(blue=f"fake,prompt={file}")
    file.unlink()
    provider.script = rush
    battle = battledrones("resume", paused.path)

    [system] = {request.system for request in provider.requests}
    assert battle.status == 0 and "You are playing Battle Drones against" not in system
    assert system.startswith('Be bold: {"a": 1} {0}\n') and system.endswith("\nGo.") and "harvester" in system
    assert battle.record["seats"]["blue"]["prompt"] == 'Be bold: {"a": 1} {0}\n{briefing}\nGo.'
    assert "secret-folder" not in battle.path.read_text() and "prompt" not in battle.record["seats"]["red"]


def test_a_prompt_makes_a_player_of_its_own_by_its_text(provider, tmp_path):
    def player(name, content):
        (tmp_path / name).write_bytes(content)
        return Identity.of(seat_info(f"fake,prompt={tmp_path / name}")).key

    plain = player("a", b"Win.\n{briefing}")
    assert player("b", b"\xef\xbb\xbfWin.\r\n{briefing}\r\n\r\n") == plain
    assert len({plain, player("c", b"Lose.\n{briefing}"), Identity.of(seat_info("fake")).key}) == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "Cannot read"), ("Win.", "{briefing}"), ("{briefing}" * 2, "once"), ("x" * 300_000, "too large")],
    ids=["missing", "no briefing", "two briefings", "too large"],
)
def test_a_bad_prompt_file_is_refused_before_anything_is_sent(run, provider, tmp_path, content, words):
    if content:
        (tmp_path / "prompt.txt").write_text(content)
    refused = run(blue=f"fake,prompt={tmp_path / 'prompt.txt'}")
    assert refused.status == 2 and words in refused.said and not provider.requests


def test_a_huge_reply_is_paid_for_and_cut_off_and_leaves_small_files(run, provider):
    huge = [
        Reply(text="word " * 4_000_000, output=50),
        Reply([("end_round", {"notes": "n" * 5_000_000})], output=60),
    ]
    provider.script = in_turn(huge[0], end_round(), huge[1])
    battle = run("--context", "full")

    assert [entry["faults"] for entry in battle.entries()] == [["cut_off"], ["cut_off"]]
    assert [spend["output"] for _, _, spend in battle.record["spends"]][::2] == [50, 60]
    assert sum(file.stat().st_size for file in battle.path.parent.iterdir()) < 1_000_000
    assert len(json.dumps(provider.requests[-1].body)) < 100_000
