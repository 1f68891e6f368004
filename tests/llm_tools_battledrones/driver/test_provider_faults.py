import time
from collections import Counter
from email.utils import formatdate

import pytest
from tenacity import wait_none

from llm_tools_battledrones.driver import retrying as asking
from support.model_battles import battledrones
from support.provider import DROP, HANG, KEY, Cut, Failure, Reply, Rubbish, end_round, in_turn, rush


def in_two_steps(request):
    """Orders in one response and `end_round` in the next, so that a retry could give an order twice."""
    if request.fresh:
        return Reply([("orders", {"orders": rush(request).calls[0][1]["orders"]})])
    return end_round(notes=f"After round {request.round}.")


def test_a_provider_that_fails_a_third_of_its_requests_changes_nothing(run, provider, monkeypatch):
    monkeypatch.setattr(asking, "BACKOFF", wait_none())
    seats = {"blue": "fake", "red": "claude-sonnet-5", "rounds": 7}
    provider.script = in_two_steps
    steady = run(**seats)

    asked, failed = Counter(), Counter()

    def flaky(request):
        reply = in_two_steps(request)
        faults = [Failure(429, retry_after=0), Failure(529), Failure(500), DROP, Cut(reply), Cut(reply, True)]
        asked[request.model] += 1
        if asked[request.model] % 3 != 1:
            return reply
        failed[request.model] += 1
        return faults[failed[request.model] % len(faults)]

    provider.script = flaky
    shaken = run(**seats)

    assert min(failed.values()) >= 6
    assert shaken.status == 0 and shaken.story() == steady.story()


@pytest.mark.parametrize("model", ["fake", "fake-responses", "claude-sonnet-5"])
def test_a_200_that_holds_no_answer_is_the_providers_fault(run, provider, monkeypatch, model):
    monkeypatch.setattr(asking, "BACKOFF", wait_none())
    bodies = ["", "null", "[]", "{}", '{"error": {"message": "Upstream failed"}}', '{"choices": [7]}']
    unfinished = '{"choices": [{"message": {"role": "assistant", "content": "I will"}}]}'
    rubbish = [*map(Rubbish, [*bodies, unfinished]), Rubbish("<h1>Bad gateway</h1>", "text/html")]
    provider.script = in_turn(*rubbish)
    battle = run(blue=model)
    assert battle.status == 0 and len(provider.requests) == len(rubbish) + 2
    assert [entry["faults"] for entry in battle.entries()] == [[], []]
    assert battle.record["usage"]["blue"]["responses"] == 2


def test_a_request_that_hangs_is_sent_again(run, provider):
    provider.script = in_turn(HANG)
    battle = run("--request-timeout", 2, "--retry-for", 1.5)
    assert battle.status == 0 and "no response within" in battle.said
    assert battle.record["openers"]["blue"] == "blitz"


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(run, provider, as_date):
    allowed = []

    def script(request):
        if not allowed:
            allowed.append(int(time.time()) + 2 if as_date else time.time() + 1)
            return Failure(429, retry_after=formatdate(allowed[0], usegmt=True) if as_date else 1)
        return rush(request) if time.time() >= allowed[0] else Failure(403, "Too soon")

    provider.script = script
    assert run().status == 0


def test_a_long_outage_pauses_without_playing_the_round_and_resumes(run, provider):
    steady = run(red="fake-b", rounds=3)
    provider.script = lambda r: Failure(503, "Overloaded") if (r.model, r.round) == ("fake", 2) else rush(r)
    provider.billed.clear()
    paused = run("--retry-for", 0.3, red="fake-b", rounds=3)

    assert paused.status == 3 and "503, Overloaded" in paused.said
    assert f"llm battledrones resume {paused.path}" in paused.said
    assert (paused.record["tick"], paused.record["end"]) == (50, None)

    provider.script = rush
    resumed = battledrones("resume", paused.path)
    assert resumed.status == 0 and resumed.story() == steady.story()
    assert resumed.record["driver"]["retry_for"] == 0.3
    red = [tokens.input for model, tokens in provider.billed if model == "fake-b"]
    assert len(red) == 5 and resumed.record["usage"]["red"]["input"] == sum(red)


@pytest.mark.parametrize(
    ("model", "failure"),
    [
        ("fake-keyed", Failure(401, f"Incorrect API key provided: {KEY}")),
        ("fake", Failure(429, "You exceeded your current quota", "insufficient_quota")),
        ("fake", Failure(404, "The model does not exist")),
        ("fake", Failure(429, "Come back tomorrow", retry_after=86_400)),
        ("claude-sonnet-5", Failure(400, "Your credit balance is too low")),
    ],
)
def test_a_fault_that_will_not_pass_pauses_at_once_with_its_cause(run, provider, model, failure):
    provider.script = lambda request: failure
    paused = run(blue=model)
    assert paused.status == 3 and len(provider.requests) == 1
    assert failure.message.replace(KEY, "[key]") in paused.said
    assert paused.entries() == []
