import httpx2
import pytest

from llm_tools_battledrones.providers.outage import diagnose, from_body


def raised_by(cause):
    error = RuntimeError("Connection error.")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("outage", "maybe_billed"),
    [
        (diagnose(raised_by(httpx2.ConnectError("refused"))), False),
        (diagnose(raised_by(httpx2.ReadError("reset"))), True),
        (from_body("Slow down", 429), False),
        (from_body("Overloaded", 529), False),
        (from_body("<h1>Gateway time-out</h1>", 504), True),
        (from_body("{}"), True),
    ],
)
def test_only_a_request_that_may_have_been_answered_may_have_been_billed(outage, maybe_billed):
    assert (outage.lasting, outage.maybe_billed) == (False, maybe_billed)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [("try again in 250ms", 0.25), ("Retry in 1h2m3s.", 3723), ("try again in a bit", 0)],
)
def test_a_wait_is_read_from_the_message(words, seconds):
    assert from_body(words, 429).retry_after == seconds


def test_a_reply_that_a_plugin_could_not_read_pauses_and_may_have_been_billed():
    outage = diagnose(ValueError("Unknown kind of content"))
    assert (outage.lasting, outage.maybe_billed) == (True, True)


def test_a_rate_limit_that_speaks_of_the_context_is_no_full_window():
    assert not from_body("Reduce the context length, or wait", 429).lasting
