import json

import pytest

from arena_core.prompts.reminders import REMINDERS
from support.model_battles import battledrones
from support.provider import Failure, Reply, end_round, in_turn, rush

STINGER = {"produce": "stinger"}
ORDER = ("orders", {"orders": [STINGER]})
HALF_AN_ORDER = ("orders", '{"orders": [{"produce": "stinger"}')
FAULTS = {
    "no_tool_call": Reply(text="I shall attack."),
    "empty_reply": Reply(),
    "bad_json": Reply([("orders", "{oops")]),
    "unknown_tool": Reply([("BattleDrones_briefing", {})]),
    "cut_off": Reply([HALF_AN_ORDER], capped=True, output=100),
}


def told(request, fault):
    return REMINDERS[fault][:30] in request.said[-1][1]


@pytest.mark.parametrize("model", ["fake", "fake-responses", "claude-sonnet-5"])
def test_a_fault_is_told_once_and_counted_and_the_round_keeps_its_orders(run, provider, model):
    answers = [answer for reply in FAULTS.values() for answer in (Reply([ORDER]), reply, reply)]
    provider.script = in_turn(end_round(), *answers)
    battle = run(blue=model, rounds=len(FAULTS))

    assert battle.status == 0 and len(provider.requests) == 1 + len(answers)
    assert [entry["faults"] for entry in battle.entries()[1:]] == [[fault] for fault in FAULTS]
    assert [entry["orders"] for entry in battle.entries()[1:]] == [[STINGER]] * len(FAULTS)
    assert all(told(request, fault) for request, fault in zip(provider.requests[3::3], FAULTS, strict=True))
    assert battle.query("select count(*) from thinking") == [(len(provider.requests),)]


def test_bad_json_loses_neither_its_siblings_nor_its_usage_nor_the_chance_to_mend_it(run, provider):
    broken = Reply([ORDER, ("orders", "[1, 2"), ("end_round", {})], input=1000, output=70)
    provider.script = in_turn(end_round(), broken, end_round({"produce": "harvester"}))
    battle = run()

    assert battle.entries()[1]["orders"] == [STINGER, {"produce": "harvester"}]
    assert battle.record["spends"][1][2]["output"] == 70


def test_a_loop_is_broken(run, provider):
    provider.script = lambda request: Reply([("observe", {})]) if request.round else end_round()
    battle = run()
    assert battle.entries()[1]["faults"] == ["loop"]
    assert len(provider.requests) == 1 + 4 and told(provider.requests[-1], "loop")


def test_calls_past_the_budget_are_not_carried_out_but_end_round_is_free(run, provider):
    provider.script = in_turn(end_round(), Reply([ORDER] * 3), end_round({"produce": "harvester"}))
    battle = run("--tool-calls", 2)
    assert battle.entries()[1]["orders"] == [STINGER, STINGER, {"produce": "harvester"}]
    assert battle.entries()[1]["faults"] == ["budget"] and told(provider.requests[-1], "budget")


def test_an_end_round_that_is_always_refused_cannot_go_on_for_ever(run, provider):
    provider.script = lambda request: Reply([("wait", {"rounds": -request.number})])
    battle = run("--tool-calls", 1)
    assert battle.entries()[0]["faults"] == ["bad_arguments", "budget", "lost_round"]
    assert "rounds" in provider.requests[1].said[-1][1]


def test_the_output_budget_is_for_the_whole_round(run, provider):
    provider.script = in_turn(end_round(), Reply([ORDER], output=600), Reply([("observe", {})], output=390))
    battle = run("--max-output-tokens", 1000, rounds=2)
    assert [request.cap for request in provider.requests] == [1000, 1000, 400, 1000]
    assert battle.entries()[1]["faults"] == ["budget"]


def test_five_lost_rounds_running_forfeit_even_across_a_pause(run, provider):
    def script(request):
        return rush(request) if request.round in (0, 2) else Reply(capped=True)

    provider.script = lambda request: Failure(401) if request.round == 5 else script(request)
    paused = run(rounds=12)
    provider.script = script
    battle = battledrones("resume", paused.path)

    assert (paused.status, battle.status) == (3, 0)
    assert (battle.record["end"]["winner"], battle.record["end"]["reason"]) == ("red", "forfeit")
    assert [entry["round"] for entry in battle.entries() if "lost_round" in entry["faults"]] == [
        1,
        3,
        4,
        5,
        6,
        7,
    ]


def test_a_model_that_never_makes_a_call_pauses_the_battle(run, provider):
    provider.script = lambda request: Reply(text="Blah.", capped=True)
    paused = run(rounds=6)
    assert paused.status == 3 and "no usable tool call" in paused.said
    assert paused.record["end"] is None and len(provider.requests) == 5

    provider.script = rush
    assert battledrones("resume", paused.path).record["end"]["reason"] == "time"


def test_odd_text_is_stored_as_text(run, provider):
    odd = "🙂 \ud800 \0 \x1b[2J [bold]<b>"
    shown = "🙂 \\ud800 \\x00 \\x1b[2J [bold]<b>"
    deep = '{"orders": ' + "[" * 600 + "]" * 600 + "}"
    calls = [(odd, {odd: 1}), ("orders", deep), ("orders", '{"orders": [{"sell": NaN}]}')]
    provider.script = in_turn(Reply([*calls, ("end_round", {"notes": odd, "radio": odd})], text=odd))
    battle = run("--context", "full")

    assert battle.status == 0 and "\x1b" not in battle.said
    assert (battle.entries()[0]["notes"], battle.entries()[0]["radio"]) == (shown, shown)
    [(text, calls)] = battle.query("select text, tool_calls from thinking where round = 0")
    assert text == shown and f"notes: {shown}" in calls
    assert "NaN" not in json.dumps(battle.tool_calls())
