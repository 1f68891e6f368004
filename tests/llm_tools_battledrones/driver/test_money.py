import json
import threading

import pytest

from arena_core.analysis.prices import Prices
from arena_core.records.schema import Spend
from support.model_battles import battledrones
from support.provider import HANG, Failure, Reply, in_turn, rush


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


def possibly_spent(battle):
    return sum(worst["cost"] for _, _, worst in battle.record["possibly_spent"])


def test_replies_that_come_too_late_count_against_the_cap(run, provider):
    provider.script = lambda request: HANG
    paused = run(
        "--request-timeout", 0.2, "--max-cost", 0.2, "--max-output-tokens", 90, blue="fake,price=0/1000"
    )
    assert paused.status == 3 and "raise --request-timeout" in paused.said
    assert "possibly up to $0.18 more in 2 requests" in paused.said
    assert provider.count <= 2 and possibly_spent(paused) == pytest.approx(0.18)
    assert paused.query("select count(*) from battle_possibly_spent") == [(2,)]


def test_a_refused_request_costs_nothing(run, provider):
    provider.script = in_turn(Failure(429, retry_after=0), Failure(500))
    battle = run()
    assert (battle.status, battle.record["possibly_spent"]) == (0, [])
    assert not battle.path.with_suffix(".ledger.jsonl").exists()


def test_usage_that_is_reported_as_zeros_counts_at_its_worst(run, provider):
    provider.script = lambda request: Reply(rush(request).calls, input=0, output=0)
    paused = run("--max-tokens", 100_000, "--max-output-tokens", 500, blue="fake,price=1/1", rounds=24)
    assert paused.status == 3 and paused.record["usage"]["blue"]["cost"] is None
    sent = sum(len(json.dumps(request.body)) // 4 + 500 for request in provider.requests)
    assert 0 < sent <= sum(w["input"] + w["output"] for _, _, w in paused.record["possibly_spent"]) <= 100_000


@pytest.mark.parametrize(("red", "call"), [("fake-b", "end_round"), ("scripted", "observe")])
def test_a_cap_that_cannot_end_a_round_is_paid_once_and_says_to_raise_it(run, provider, red, call):
    provider.script = lambda request: Reply([(call if request.fresh else "end_round", {})], input=20_000)
    cap = ("--max-tokens", 140_000)  # enough for one worst case, but not after a reply
    paused = run(*cap, "--max-output-tokens", 100_000, red=red)
    again = battledrones("resume", paused.path, *cap)
    for stopped in (paused, again):
        assert stopped.status == 3 and "more than all of --max-tokens 140000, so raise that" in stopped.said
    assert provider.count == 1
    assert battledrones("resume", paused.path, *cap, "--max-output-tokens", 1000).status == 0


def test_a_pause_waits_for_the_other_seats_reply_and_counts_it(run, provider):
    asked = threading.Event()

    def script(request):
        if request.model == "fake":
            asked.wait(60)
            return Failure(401)
        asked.set()
        return writing(77, delay=3.5)(request)

    provider.script = script
    paused = run(red="fake-b")
    assert paused.status == 3 and "will pause once this reply has come" in paused.said
    assert (paused.record["usage"]["red"]["output"], paused.record["possibly_spent"]) == (77, [])


@pytest.mark.parametrize("flags", [["--blue", "fake,PRICE=$2/8"], ["--blue-option", "price", "2/8/2"]])
def test_a_price_is_a_setting_that_makes_no_new_player_and_outlasts_a_pause(run, provider, flags):
    provider.script = in_turn(
        Failure(401), then=lambda request: Reply(rush(request).calls, input=1000, output=100)
    )
    done = battledrones("resume", run(*flags, "--max-cost", 1).path, "--max-cost", 1)
    assert done.record["usage"]["blue"]["cost"] == pytest.approx(2 * 0.0028)
    assert done.record["seats"]["blue"]["settings"] == {}


def test_the_refusal_for_want_of_a_price_shows_the_setting(run, provider):
    assert "`fake,price=2/8`" in run("--max-cost", 1).said
    provider.script = in_turn(Failure(401))
    path = run().path
    assert "`--blue-option price 2/8`" in battledrones("resume", path, "--max-cost", 1).said
    assert battledrones("resume", path, "--max-cost", 1, "--blue-option", "price", "2/8").status == 0


@pytest.mark.parametrize("price", ["", "2", "2/x", "-1/2", "nan/1", "1/2/3/4/5"])
def test_a_price_that_is_none_is_refused_with_an_example(run, price):
    refused = run(blue=f"fake,price={price}")
    assert refused.status == 2 and "price=2/8" in refused.said
