import json

import pytest
from click.testing import CliRunner
from llm.cli import cli

from support.checking import obedient
from support.provider import Failure, Reply


def command(*words):
    return CliRunner().invoke(cli, ["battledrones", *words], catch_exceptions=False)


def check(*words):
    done = command("check", *words, "--json")
    result = json.loads(done.stdout)
    return done.exit_code, result, [found["name"] for found in result["checks"] if not found["ok"]]


def estimate():
    return json.loads(command("run", "--blue", "fake,price=2/10", "--dry-run", "--json").stdout)["cost"]


def test_a_sound_model_passes_and_its_turn_is_measured_for_later_estimates(provider):
    provider.script = obedient
    guessed = estimate()
    status, result, failed = check("fake,price=2/10")

    assert (status, result["ok"], failed, len(provider.requests)) == (0, True, ["reasoning"], 4)
    turn = provider.billed[-1][1]
    assert result["cost_per_turn"] == pytest.approx((2 * turn.input + 10 * turn.output) / 1e6)
    assert result["seconds_per_turn"] > 0
    assert guessed != estimate() == pytest.approx(result["cost_per_battle"])


def test_a_battle_is_priced_with_the_earlier_rounds_that_the_model_would_be_shown(provider):
    provider.script = obedient
    _, result, _ = check("fake,price=2/10,context=full")
    assert result["cost_per_battle"] > 5 * 241 * result["cost_per_turn"]


def test_a_request_that_brought_nothing_is_counted_as_possibly_spent(provider):
    provider.script = lambda request: Failure(504, "Gateway time-out")
    status, result, _ = check("fake,price=2/10", "--retry-for", "0")
    assert (status, result["cost"]) == (1, 0) and result["possibly_spent"] > 0.16


def test_a_prompt_that_loses_its_start_fails_and_leaves_no_figures(provider):
    def cut(request):
        request.body["messages"][0]["content"] = request.system[-4000:]
        return obedient(request)

    provider.script = cut
    guessed = estimate()
    status, result, failed = check("fake")
    assert (status, result["cost_per_turn"], failed) == (1, None, ["prompt_start", "reasoning", "price"])
    assert estimate() == guessed


def test_a_model_that_calls_no_tool_is_pointed_to_text(provider):
    provider.script = lambda request: Reply(text="Hello.")
    done = command("check", "fake")
    assert done.exit_code == 1 and "calls=text" in done.stdout and "fake is not ready to play." in done.stdout


def test_under_text_no_tool_is_asked_for(provider):
    provider.script = obedient
    status, result, _ = check("fake-no-tools,calls=text")
    assert status == 0 and "tool_call" not in str(result) and len(provider.requests) == 2


def test_a_refusal_fails_with_the_providers_words(provider):
    provider.script = lambda request: Failure(401, "Who are you?")
    status, result, failed = check("fake")
    assert (status, failed) == (1, ["provider"]) and "401, Who are you?" in result["checks"][0]["detail"]


def test_nothing_is_sent_in_a_dry_run_or_for_what_is_no_language_model(provider):
    assert json.loads(command("check", "fake,price=2/10", "--dry-run", "--json").stdout)["cost"] > 0
    assert [command("check", name).exit_code for name in ("cadet", "ai:rush:hard")] == [2, 2]
    assert provider.requests == []
