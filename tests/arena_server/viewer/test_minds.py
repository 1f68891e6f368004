"""Reasoning and cost in the minds, of a battle that `llm battledrones` plays against a stand-in provider."""

import re
import threading

from playwright.sync_api import expect

from arena_core.records.store import read_record
from arena_core.text import dollars
from support.model_battles import finish, start
from support.provider import Failure, Provider, Reply
from support.serving import plain_environment
from support.watching import MARKUP, arena, drop, reach, show


def thinking(thought, tool="end_round"):
    return Reply([(tool, {})], reasoning=f"{thought} {MARKUP}", input=2000, output=100)


def shows_round_2(page, record):
    """The round that was played twice. Both attempts were paid for."""
    usages = [entry.usage for entry in read_record(record).log if entry.side == "red" and entry.round <= 2]
    reach(page, 50)
    turn = page.locator(".mind.red .turn").first
    expect(turn.locator(".reasoning p")).to_have_text(f"Round 2. {MARKUP}")
    expect(turn.locator(".earlier-attempt p")).to_have_text(f"A first try. {MARKUP}")
    expect(turn.locator("footer")).to_have_text(
        re.compile(rf"4K in · 200 out · [\d.]+ s · {re.escape(dollars(usages[-1].cost))}")
    )
    total = sum(usage.cost for usage in usages)
    assert total > 0
    expect(page.locator(".mind.red .spending")).to_have_text(f"8.4K tokens · {dollars(total)}")
    expect(page.locator(".mind.blue .passage")).to_have_count(0)


def test_they_are_the_same_live_exported_and_dropped_with_the_log(page, url_of, tmp_path, monkeypatch):
    monkeypatch.setattr("arena_server.viewer.pages.BUNDLE", tmp_path / "absent.js")
    first_try, looked = [thinking("A first try.", "observe")], threading.Event()

    def interrupted(request):
        if request.round < 2:
            return thinking(f"Round {request.round}.")
        return first_try.pop() if first_try else Failure(401)

    def resumed(request):
        assert request.round < 3 or looked.wait(120)
        return thinking(f"Round {request.round}.")

    with Provider(interrupted) as provider:
        environment = plain_environment(**provider.install(tmp_path / "llm"))
        flags = ["--blue", "scripted", "--red", "claude-sonnet-5", "--max-time", "0:15"]
        record = finish(start("run", *flags, "--out", tmp_path / "played", env=environment)).path
        provider.script = resumed
        playing = start("resume", record, env=environment)
        try:
            show(page, f"{url_of(record)}#r2")
            page.wait_for_function("() => viewer.film.until === 100")
            expect(page.get_by_role("button", name="Live")).to_be_visible()
            shows_round_2(page, record)
        finally:
            looked.set()
            assert finish(playing).status == 0

    arena("export", record, "-o", tmp_path / "battle.html", "--reasoning")
    show(page, f"{(tmp_path / 'battle.html').as_uri()}#r2")
    shows_round_2(page, record)
    page.keyboard.press("3")
    expect(page).to_have_url(re.compile(r"battle.html\?eyes=red#r2$"))

    page.goto(url_of())
    drop(page, record.with_suffix(".logs.db"), record)
    page.wait_for_function("() => window.viewer?.film?.complete")
    page.evaluate("viewer.playhead.stopAt(50)")
    shows_round_2(page, record)
