"""What must hold for every route. test_routes.py runs this file, once for each, and nothing else may."""

import asyncio
import json
import os
import sys

import genai_prices
import llm
import pytest
import sitecustomize as guard
from click.testing import CliRunner

from arena_core.prompts.calls import RAW
from conformance.faults import FAULTS, FULL, MODEL, PAUSE, RETRY
from conformance.standins import PRICE, ROUTES, Altered
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.driver.specs import seat_info
from llm_tools_battledrones.providers.outage import Outage
from support.checking import obedient
from support.model_battles import battledrones
from support.provider import Reply, in_turn
from support.wrapped import changed_methods

assert guard.LOOPBACK, "The plugins may run only behind the guard."
ROUTE = os.environ["ROUTE"]
KIND = ROUTES[ROUTE]
ORDER = {"produce": "stinger"}
BOT = "```python\ndef play(view):\n    return [{'resign': True}]\n```"


def only(*routes):
    return pytest.mark.skipif(ROUTE not in routes, reason="for another route")


def two_steps(request):
    """Thinks and orders, and then thinks and ends the round."""
    if request.round is None:
        return Reply(text=BOT, reasoning="A lesson.")
    order = ORDER if request.round else {"opener": "blitz"}
    call = (
        ("end_round", {"notes": "On."}) if request.said[-1][0] == "tool" else ("orders", {"orders": [order]})
    )
    return Reply([call], reasoning=f"Thought {request.number}.")


@pytest.fixture(autouse=True)
def provider(monkeypatch):
    provider = KIND(two_steps)
    monkeypatch.setattr(guard, "answer", provider)
    yield provider
    assert provider.refused == []


@pytest.fixture
def run(tmp_path):
    def run(*flags, model=KIND.model, red="scripted", time="0:10"):
        return battledrones(
            "run", "--blue", model, "--red", red, "--max-time", time, "--out", tmp_path, *flags
        )

    return run


def command(*words):
    from llm.cli import cli

    return CliRunner().invoke(cli, ["battledrones", *map(str, words)], catch_exceptions=False)


def ask(model=KIND.model):
    return asyncio.run(ConfiguredModel(seat_info(model)).request([llm.user("Hello.")], [], 16_000))


def listed_cost(tokens, **context):
    usage = genai_prices.Usage(
        input_tokens=tokens.input,
        cache_read_tokens=tokens.cached,
        cache_write_tokens=tokens.cache_write,
        output_tokens=tokens.output,
    )
    provider, name = KIND.listed_as
    return float(
        genai_prices.calc_price(usage, name, provider_id=provider, price_context=context).total_price
    )


def test_the_guard_refuses_another_host():
    with pytest.raises(RuntimeError, match="out of bounds"):
        sys.audit(
            "socket.getaddrinfo", "elsewhere.test", 443, 0, 0, 0
        )  # Only the event: nothing is looked up.


@only("anthropic", "mistral", "openrouter")
def test_the_methods_that_we_wrap_are_as_they_were():
    assert changed_methods(f"llm_{ROUTE}") == []


def test_a_whole_battle_has_the_rules_in_every_request_and_is_counted_rightly(run, provider):
    model = KIND.model + ",price=2/8" * (ROUTE == "ollama")  # for which none is listed
    battle = run("--round", 40, model=model, red="ai:rush:hard", time="20:00")

    assert battle.status == 0 and battle.record["end"]["reason"] != "forfeit"
    assert all(entry["faults"] == [] and len(entry["orders"]) == 1 for entry in battle.entries())
    [system] = {request.system for request in provider.requests}
    assert system.count("You are playing Battle Drones") == 1 and system.endswith("end_round or wait.")
    assert all(len(request.tools) == 5 and 0 < request.cap <= 16_000 for request in provider.requests)
    thoughts = {thought for (thought,) in battle.query("select reasoning from thinking")}
    assert thoughts == {f"Thought {request.number}." for request in provider.requests}

    usage = battle.record["usage"]["blue"]
    billed = dict(zip(provider.billed[0]._fields, map(sum, zip(*provider.billed, strict=True)), strict=True))
    assert {name: usage[name] for name in billed} == billed
    if ROUTE == "ollama":
        assert usage["cost"] == pytest.approx((2 * billed["input"] + 8 * billed["output"]) / 1e6)
    else:
        assert usage["cached"] > usage["input"] / 2
        costs = [listed_cost(tokens) if KIND.listed_as else PRICE for tokens in provider.billed]
        assert usage["cost"] == pytest.approx(sum(costs))


@pytest.mark.parametrize(("context", "shown"), [("fresh", 1), ("last:1", 2), ("full", 4)])
def test_every_context_plays_and_resumes(run, provider, context, shown):
    refusal = KIND.error(403, "Your account is on hold")
    provider.script = lambda request: refusal if request.round == 3 else two_steps(request)
    paused = run("--context", context, time="0:20")
    assert paused.status == 3 and "Your account is on hold" in paused.said

    refused, provider.script = provider.requests[-1], two_steps
    battle = battledrones("resume", paused.path)
    assert battle.status == 0 and [entry["faults"] for entry in battle.entries()] == [[]] * 5
    assert provider.requests[refused.number + 1].sent == refused.sent
    assert len(refused.observations) == shown


def test_a_models_faults_leave_a_conversation_that_the_provider_takes(run, provider):
    written = f"<tool_call>{json.dumps({'name': 'orders', 'arguments': {'orders': [ORDER]}})}</tool_call>"
    cut_off = Reply([("observe", {})], reasoning="Then", capped=True)
    replies = [
        Reply(reasoning="Hm."),
        Reply(text="Well."),
        cut_off,
        Reply([("end_round", {})]),
        Reply(text=written),
    ]
    provider.script = in_turn(*replies, Reply(text=" "), Reply(), then=two_steps)
    battle = run("--context", "full")

    faults = [["empty_reply", "no_tool_call", "cut_off"], ["empty_reply"], []]
    assert [entry["faults"] for entry in battle.entries()] == faults
    assert battle.entries()[1]["orders"] == [ORDER]


def test_a_model_plays_by_text(run, provider):
    provider.script = lambda request: Reply(text=f"So: {json.dumps({'orders': [ORDER]})}", reasoning="Hm.")
    battle = run("--context", "last:1", model=f"{KIND.model},calls=text")
    assert [entry["orders"] for entry in battle.entries()] == [[ORDER]] * 3
    assert not any(request.tools for request in provider.requests)


def test_the_forge_gets_its_rules_and_a_bot(provider, tmp_path):
    small = ["--against", "scripted", "--iterations", 1, "--practice", 1, "--pairs", 1, "--parallel", 1]
    forged = command("forge", "-m", KIND.model, *small, "--max-time", "0:10", "--out", tmp_path, "--json")
    assert forged.exit_code == 0 and json.loads(forged.stdout)["best"]
    [request] = provider.requests
    assert "def play" in request.system and "harvester" in request.system.lower()


def test_a_playbook_reaches_the_next_battle(provider, tmp_path):
    flags = [
        "--a",
        KIND.model,
        "--b",
        "scripted",
        "--seeds",
        1,
        "--playbook",
        "--max-time",
        "0:05",
        "--out",
        tmp_path,
    ]
    assert command("series", *flags).exit_code == 0
    assert BOT not in provider.requests[0].system and provider.requests[-1].system.endswith(BOT)


def test_check_finds_the_route_ready(provider):
    provider.script = obedient
    done = command("check", KIND.model, "--json")
    lacking = {found["name"] for found in json.loads(done.stdout)["checks"] if not found["ok"]}
    assert done.exit_code == 0 and lacking <= ({"caching", "price"} if ROUTE == "ollama" else set())


@pytest.mark.parametrize("fault", FAULTS[ROUTE], ids=lambda fault: f"{fault[1]} {fault[2]}")
def test_each_fault_is_classed(provider, fault):
    sent, expected, words, wait = (*fault, 0)[:4]
    provider.script = lambda request: sent
    try:
        outage = (answer := ask()).outage
    except Outage as raised:
        outage = raised

    assert len(provider.requests) == 1
    if expected == MODEL:
        assert outage is None
        assert answer.capped or answer.garbled or RAW in answer.calls[0].arguments
    else:
        assert (FULL if outage.full_window else PAUSE if outage.lasting else RETRY) == expected
        assert words in str(outage) and outage.retry_after == wait


@only("responses", "anthropic")
def test_a_fast_tier_is_priced_as_one(run, provider):
    option, context = (
        ("fast=true", "speed") if ROUTE == "anthropic" else ("service_tier=fast", "service_tier")
    )
    cost = run(model=f"{KIND.model},{option}", time="0:05").record["usage"]["blue"]["cost"]
    assert cost == pytest.approx(sum(listed_cost(tokens, **{context: "fast"}) for tokens in provider.billed))
    assert cost > 1.5 * sum(map(listed_cost, provider.billed))


@only("responses")
def test_an_option_that_the_api_lacks_pauses_with_its_name(run, provider):
    paused = run(model="gpt-6-sol,seed=1")
    assert paused.status == 3 and "does not take the option seed" in paused.said and not provider.requests


@pytest.mark.parametrize(
    "model",
    [
        pytest.param("gpt-6-sol,chat_completions=true", marks=only("responses")),
        pytest.param("devstral-small", marks=only("chat")),
        pytest.param("openrouter/openai/gpt-6-sol", marks=only("openrouter")),
    ],
)
def test_the_routes_other_way_plays_too(run, model):
    battle = run("--context", "last:1", model=model)
    assert battle.status == 0 and [entry["faults"] for entry in battle.entries()] == [[]] * 3


@only("chat")
@pytest.mark.parametrize(
    "message",
    [
        {"content": "Go.", "reasoning": "Why."},
        {"content": "<think>\nWhy.\n</think>\n\nGo."},
        {"content": "Why.</think>Go."},
        {
            "content": [
                {"type": "thinking", "thinking": [{"type": "text", "text": "Why."}]},
                {"type": "text", "text": "Go."},
            ]
        },
    ],
)
def test_reasoning_is_read_however_a_server_sends_it(provider, message):
    provider.script = lambda request: Altered(Reply(), {"choices.0.message": message})
    assert [(type(part).__name__, part.text) for part in ask().parts] == [
        ("ReasoningPart", "Why."),
        ("TextPart", "Go."),
    ]


@only("chat")
def test_usage_is_read_however_a_server_sends_it(provider):
    xai = {"prompt_tokens": 100, "completion_tokens": 50, "total_tokens": 2150, "cost_in_usd_ticks": 10**8}
    zeros = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
    provider.script = in_turn(*(Altered(Reply(text="Go."), {"usage": usage}) for usage in (xai, zeros, None)))
    counted, *uncounted = ask(), ask(), ask()
    assert (counted.spend.output, counted.price, counted.metered) == (2050, 0.01, True)
    assert [(answer.text, answer.metered) for answer in uncounted] == [("Go.", False)] * 2


@only("ollama")
def test_a_window_that_the_user_set_too_small_pauses_before_the_prompt_is_cut(run, provider):
    paused = run(model=f"{KIND.model},num_ctx=2048")
    assert paused.status == 3 and "num_ctx=2048" in paused.said and not provider.requests
