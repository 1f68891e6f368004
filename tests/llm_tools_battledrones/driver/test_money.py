import json
import threading

import pytest

from arena_core.analysis.prices import Prices
from arena_core.records.schema import Spend
from support.model_battles import battledrones
from support.provider import Reply, rush


@pytest.fixture
def prices(tmp_path):
    path = tmp_path / "prices.toml"
    path.write_text("[fake]\ninput = 0\noutput = 1000\n[fake-b]\ninput = 0\noutput = 1000\n")
    return path


def writing(tokens, delay=0):
    return lambda request: Reply(rush(request).calls, output=tokens, delay=delay)


@pytest.mark.parametrize("model", ["gpt-6-sol", "claude-sonnet-5"])
def test_each_response_is_priced_and_the_prefix_is_read_from_the_cache(run, provider, model):
    battle = run(blue=model, rounds=2)

    billed = [Spend(**tokens._asdict()) for _, tokens in provider.billed]
    assert [spend.cached > 0.85 * spend.input for spend in billed] == [False, True, True]
    usage = battle.record["usage"]["blue"]
    for count in ("input", "cached", "cache_write", "output"):
        assert usage[count] == sum(getattr(spend, count) for spend in billed)
    costs = [Prices().cost(model, spend) for spend in billed]
    assert [entry["usage"]["cost"] for entry in battle.entries()] == costs
    assert usage["cost"] == pytest.approx(sum(costs)) and usage["cost"] > 0
    assert battle.said.startswith("Estimate for 3 rounds") and "about $" in battle.said


@pytest.mark.parametrize(("context", "marks"), [("fresh", 1), ("full", 2)])
def test_anthropic_is_asked_to_cache_only_what_will_be_read_again(run, provider, context, marks):
    run("--context", context, blue="claude-sonnet-5")
    for request in provider.requests:
        assert request.body["system"][0]["cache_control"] == {"type": "ephemeral"}
        assert json.dumps(request.body).count("cache_control") == marks


def test_an_unknown_price_is_never_zero(run):
    battle = run()
    assert battle.record["usage"]["blue"]["cost"] is None
    assert "unknown" in battle.said and "$0" not in battle.said


def test_a_request_is_sent_only_if_its_worst_case_fits(run, provider, prices):
    provider.script = writing(500)  # 50 cents, of a dollar at worst
    paused = run("--max-cost", 2.2, "--prices", prices, "--max-output-tokens", 1000, rounds=4)

    assert paused.status == 3 and "could cost $1.00, with $1.50 of --max-cost 2.2 spent" in paused.said
    assert f"resume {paused.path} --max-cost 2.2" in paused.said
    assert len(provider.requests) == 3

    resumed = battledrones("resume", paused.path, "--max-cost", 2.2)
    assert resumed.status == 0 and resumed.record["usage"]["blue"]["cost"] == 2.5


@pytest.mark.parametrize("cap", ["--max-cost", "--max-tokens"])
def test_a_cap_that_no_request_could_fit_says_to_raise_it(run, provider, prices, cap):
    paused = run(cap, 1, "--prices", prices)
    assert paused.status == 3 and f"more than all of {cap} 1, so raise that" in paused.said
    assert not provider.requests


def test_requests_in_flight_count_against_the_cap(run, provider, prices):
    alone = threading.Lock()
    overlaps = []

    def script(request):
        if alone.acquire(blocking=False):
            provider.closing.wait(0.2)
            alone.release()
        else:
            overlaps.append(request)
        return writing(100)(request)

    provider.script = script
    battle = run("--max-cost", 1.9, "--prices", prices, "--max-output-tokens", 1000, red="fake-b")
    assert battle.status == 0 and not overlaps


def test_a_cap_on_tokens_needs_no_price(run, provider):
    paused = run("--max-tokens", 45_000, "--max-output-tokens", 1000, rounds=12)
    usage = paused.record["usage"]["blue"]
    assert paused.status == 3 and "--max-tokens 45000" in paused.said
    assert 0 < usage["input"] + usage["output"] <= 45_000
