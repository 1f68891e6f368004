import json
import signal
from contextlib import contextmanager

import pytest

from support.model_battles import battledrones, start
from support.people import PageCalls, replay_at
from support.provider import Failure, Reply
from support.serving import eventually, hear_ctrl_c

URL = "https://battle.example.org"
THOUGHT = "My private reasoning."


@contextmanager
def playing(*arguments):
    """Yields the process, its URLs, and blue's page as a tunnel would reach it."""
    with start(*arguments, "--no-open", preexec_fn=hear_ctrl_c) as process:
        try:
            urls = json.loads(process.stdout.readline())
            yield process, urls, PageCalls(urls["play"]["blue"].replace(URL, urls["local"]))
        finally:
            process.kill()


def test_a_public_url_needs_a_cap_for_a_model(provider, tmp_path):
    refused = battledrones("play", "--red", "fake", "--public-url", URL, "--out", tmp_path / "battles")
    assert (refused.status, (tmp_path / "battles").exists()) == (2, False)
    assert "give --max-cost or --max-tokens" in refused.said


@pytest.mark.slow
def test_the_page_hears_of_retries_and_the_cap_and_a_guest_gets_reasoning_only_if_asked(provider, tmp_path):
    def answer(**more):
        return Reply([("end_round", {})], text=THOUGHT, **more)

    provider.script = lambda request: Failure(503, "Provider's own words", retry_after=1)
    flags = ["--public-url", URL, "--port", 0, "--max-time", "0:10", "--out", tmp_path]
    with playing("play", "--red", "fake", "--max-tokens", 100_000, *flags) as (process, urls, blue):
        assert (urls["seats"], urls["mcp"]) == ({}, {})
        assert "own words" not in json.dumps(blue.until(lambda state: state["delay"] == "retrying"))
        provider.script = lambda request: answer(input=99_000)
        blue.until(lambda state: state["delay"] is None)  # It has answered while the person was thinking.
        blue.end(0)
        blue.until(lambda state: "cap" in (state.get("delay"), state.get("stopped")))
        assert process.wait(60) == 3
    assert battledrones("resume", urls["record"]).status == 2, (
        "the tunnel is remembered, and needs a cap again"
    )

    provider.script = lambda request: answer()
    with playing("resume", urls["record"], "--max-tokens", 100_000) as (process, again, blue):
        assert again["play"] == urls["play"]
        blue.play(1)
        assert blue.play(2)["end"]
        own = blue.url.replace(urls["local"], again["control"].partition("/control")[0])
        assert THOUGHT in json.dumps(replay_at(own))
        assert THOUGHT not in json.dumps(replay_at(blue.url))
        eventually(lambda: "Press Ctrl-C" in process.stderr.readline())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0

    with playing("play", "--red", "fake", "--max-tokens", 100_000, "--reasoning", *flags) as (_, _, blue):
        for round in range(3):
            blue.play(round)
        assert THOUGHT in json.dumps(replay_at(blue.url))
