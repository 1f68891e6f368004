import json
import re
import threading

import llm
import pytest
from click.testing import CliRunner
from llm.cli import cli

from support.provider import KEY, Reply, end_round, in_turn, rush


def test_two_models_think_at_once_with_one_response_a_round(run, provider):
    both = threading.Barrier(2, timeout=30)

    def script(request):
        both.wait()
        return rush(request)

    provider.script = script
    battle = run(red="fake-b", rounds=2)

    assert battle.status == 0
    assert battle.record["openers"] == {"blue": "blitz", "red": "blitz"}
    asked = sorted((request.round, request.model) for request in provider.requests)
    assert asked == [(round, model) for round in range(3) for model in ("fake", "fake-b")]
    assert battle.query("select round, side from thinking") == [
        (round, side) for round in range(3) for side in ("blue", "red")
    ]
    logs = CliRunner().invoke(cli, ["logs", "-d", str(battle.path.with_suffix(".logs.db")), "-n0", "--json"])
    assert [turn["tool_calls"][0]["name"] for turn in json.loads(logs.stdout)] == [
        "BattleDrones_end_round"
    ] * 6


def test_all_before_the_observation_is_the_same_every_round_and_logged_once(run, provider):
    battle = run(rounds=3)

    for request in provider.requests:
        assert [role for role, _ in request.said] == ["system", "user"]
        assert len(json.dumps(request.body["tools"]) + request.system + request.observations[0]) <= 24_000
    assert len({json.dumps([request.body["tools"], request.system]) for request in provider.requests}) == 1
    names = [name.removeprefix("BattleDrones_") for name in provider.requests[0].tools]
    assert names == ["observe", "look", "orders", "end_round", "wait"]
    assert "Round 2 is done." in provider.requests[3].observations[0]
    assert battle.query("select count(*) from messages where role = 'system'") == [(1,)]
    assert battle.query("select count(*) from tools") == [(5,)]


def test_calls_made_together_take_effect_in_order_and_all_are_logged(run, provider):
    produce = [("orders", {"orders": [{"produce": kind}]}) for kind in ("stinger", "harvester")]
    provider.script = in_turn(end_round(), Reply([produce[0], ("end_round", {}), produce[1]]))
    battle = run(rounds=2)

    assert battle.entries()[1]["orders"] == [{"produce": "stinger"}]
    assert battle.entries()[2]["orders"] == [{"produce": "stinger"}]
    calls = [call for call in battle.tool_calls() if call["round"] == 1]
    assert [call["tool"].partition("_")[2] for call in calls] == ["orders", "end_round", "orders"]
    assert "1. ok" in calls[0]["result"] and "the round had ended" in calls[2]["result"]
    assert battle.query("select count(*) from parts where type = 'tool_result'") == [(5,)]


def test_a_wait_costs_no_requests(run, provider):
    provider.script = in_turn(end_round(), Reply([("wait", {"rounds": 3})]))
    run(rounds=4)
    assert [request.round for request in provider.requests] == [0, 1, 4]


@pytest.mark.parametrize(("context", "shown"), [("last:2", [1, 2, 3]), ("full", [0, 1, 2, 3])])
def test_context_decides_which_rounds_are_shown(run, provider, context, shown):
    run("--context", context, rounds=3)
    observations = [request.observations[-1] for request in provider.requests]
    assert provider.requests[-1].observations == [observations[round] for round in shown]


def test_settings_reach_the_provider_and_the_record(run, provider):
    battle = run(
        *("--blue-option", "temperature", ".50", "--observation", "json", "--max-output-tokens", 900),
        blue="fake,seed=7,tool-calls=3",
        red="fake-b,observation=text,max_tokens=500",
    )

    blue, red = (next(r for r in provider.requests if r.model == model) for model in ("fake", "fake-b"))
    assert (blue.body["temperature"], blue.body["seed"], blue.cap, red.cap) == (0.5, 7, 900, 500)
    assert json.loads(blue.observations[0])["round"] == 0
    assert red.observations[0].startswith("ROUND 0")
    seat = battle.record["seats"]["blue"]
    assert seat["settings"] == {
        "temperature": 0.5,
        "seed": 7,
        "tool_calls": 3,
        "max_output_tokens": 900,
        "observation": "json",
    }
    assert {"llm", "llm-anthropic", "llm-tools-battledrones"} <= set(seat["versions"])


@pytest.mark.parametrize(
    ("flags", "mend"),
    [
        (["--blue", "fakke"], "did you mean fake?"),
        (["--blue", "fake-no-tools"], "cannot call tools"),
        (["--blue", "fake,temprature=1"], "did you mean temperature?"),
        (["--blue", "fake,temperature=9"], "less than or equal to 2"),
        (["--blue", "fake,high"], "KEY=VALUE"),
        (["--blue-option", "key", KEY], "llm keys set"),
        (["--red-option", "temperature", "1"], "Only a model"),
        (["--context", "last"], "last:3"),
        (["--tool-calls", "-1"], "--tool-calls"),
        (["--max-cost", "nan"], "--max-cost"),
        (["--max-cost", "5"], "--prices FILE"),
    ],
)
def test_bad_input_is_refused_before_anything_is_sent_or_written(run, provider, tmp_path, flags, mend):
    refused = run(*flags)
    assert refused.status == 2
    assert mend in refused.said and refused.said.count("\n") == 1 and KEY not in refused.said
    assert not provider.requests and not (tmp_path / "battles").exists()


def test_a_missing_key_is_refused_before_the_start(run, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    refused = run(blue="claude-sonnet-5")
    assert refused.status == 2 and "llm keys set anthropic" in refused.said


def test_models_without_async_think_at_once_too(run):
    both = threading.Barrier(2, timeout=30)

    class Blocking(llm.Model):
        model_id = "blocking"
        supports_tools = True

        def execute(self, prompt, stream, response, conversation):
            both.wait()
            response.add_tool_call(llm.ToolCall("BattleDrones_end_round", {"radio": "Here."}))
            yield "Done."

    class Plugin:
        __name__ = "blocking"

        @llm.hookimpl
        def register_models(self, register):
            register(Blocking())

    llm.plugins.pm.register(Plugin(), name="blocking")
    try:
        battle = run(blue="blocking", red="blocking")
    finally:
        llm.plugins.pm.unregister(name="blocking")
    assert [words for _, _, words in battle.record["radio"]] == ["Here."] * 4
    assert battle.record["usage"]["blue"]["cost"] is None


def test_no_key_or_token_is_in_any_file(run, provider):
    battle = run(blue="fake-keyed", red="claude-sonnet-5")

    assert all(KEY in json.dumps(request.headers) for request in provider.requests)
    files = sorted(battle.path.parent.glob("[!.]*"))
    assert [file.name.partition(".")[2] for file in files] == ["json", "logs.db", "tools.jsonl"]
    for file in files:
        assert not re.search(KEY.encode() + rb"|/(seat|control)/[\w-]{16}", file.read_bytes())


def test_late_orders_apply_in_the_round_in_which_they_arrive(run, provider, tmp_path):
    def script(request):
        [path] = (tmp_path / "battles").glob("*.json")
        while request.round == 0 and json.loads(path.read_bytes())["tick"] == 0:
            provider.closing.wait(0.05)
        return end_round({"resign": True})

    provider.script = script
    battle = run("--clock", 1, rounds=100)
    assert battle.record["end"]["reason"] == "resign"
    assert next(entry["round"] for entry in battle.entries() if entry["orders"]) >= 2


def test_a_branch_hands_a_position_to_another_model(run, provider):
    parent = run(rounds=3)
    provider.requests.clear()
    branch = run("--from", parent.path, "--at", "0:10", blue="fake-b,context=full", rounds=3)

    assert branch.status == 0 and branch.path != parent.path
    assert [(request.model, request.round) for request in provider.requests] == [("fake-b", 3)]
    assert branch.record["hashes"] == parent.record["hashes"]
    assert branch.record["usage"]["blue"]["responses"] == 1
