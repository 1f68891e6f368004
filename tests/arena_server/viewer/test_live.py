"""Battles that are still being played."""

import re
import sys
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from arena_core.records.store import RecordFile
from arena_server.loopback import listen
from arena_server.viewer import live
from support.serving import Served, eventually, hosted, http, post
from support.watching import new_skirmish, play_round, reach, saved, show, skirmish


def end_round(url, **arguments):
    post(url, "observe")
    assert post(url, "end_round", wait=False, **arguments).status_code == 200


def test_the_watch_url_follows_a_battle_and_says_who_is_thinking(page, tmp_path):
    with hosted(tmp_path, max_seconds=2, round_seconds=1, map="proving-grounds") as battle:
        blue, red = battle.urls.seats.values()
        show(page, f"{battle.urls.watch}?2d")
        thinking = page.locator(".status .notice")
        expect(thinking).to_have_text(
            [re.compile(rf"{side} is thinking\.\.\. 0:\d\d") for side in ("Blue", "Red")]
        )

        end_round(blue, orders=[{"opener": "airwing"}], notes="From the air.")
        expect(thinking).to_have_text([re.compile("Red is thinking")])
        end_round(red)
        expect(page.locator(".mind.blue .forces")).to_contain_text("3Wasp")
        expect(page.locator(".mind.blue .notes").first).to_contain_text("From the air.")

        end_round(blue, radio="Taking off.")
        end_round(red)
        reach(page, 10)
        expect(page.locator(".radio q")).to_have_text("Taking off.")
        end_round(blue)
        end_round(red, orders=[{"resign": True}])
        expect(page.locator(".verdict")).to_contain_text("Red resigned")
        page.close()


def test_watch_follows_a_record_that_another_process_plays(page, tmp_path, url_of):
    engine = new_skirmish()
    with RecordFile.create(engine.record, tmp_path / "live") as file:
        for _ in range(3):
            play_round(engine)
        file.save()
        show(page, f"{url_of(file.path)}?2d")
        page.evaluate("viewer.playhead.setSpeed(8)")
        expect(page.get_by_role("button", name="Live")).to_be_visible()
        play_round(engine)
        file.save()
        reach(page, 150)
    expect(page.locator(".status")).to_have_text("This battle is unfinished: it stops at 0:15.")

    saved(skirmish().model_copy(update={"seed": 99}), file.path)
    expect(page.locator(".status")).to_contain_text("replaced by another")


@pytest.mark.parametrize("flags", [[], ["--watch"]], ids=["printed", "opened"])
def test_the_page_goes_on_when_a_served_battle_is_interrupted_and_resumed(
    page, tmp_path, errors, monkeypatch, flags
):
    def play_a_round(server):
        for url in server.seats.values():
            end_round(url)

    live_button = page.get_by_role("button", name="Live")
    monkeypatch.setenv("BROWSER", f"{sys.executable} -c pass %s")
    with Served(tmp_path, "serve", "--red", "seat", "--round", "1", "--port", "0", *flags) as first:
        play_a_round(first)
        play_a_round(first)
        opened = flags and eventually(lambda: re.search(r"Watch at ([^?\s]+)", first.said))[1]
        show(page, f"{opened or first.json['watch']}?2d&eyes=red")
        reach(page, 10)
        first.interrupt()
    expect(page.locator(".status")).to_contain_text("The server has stopped")
    expect(live_button).to_be_hidden()
    with Served(tmp_path, "resume", first.record) as second:
        play_a_round(second)
        reach(page, 20)
        expect(live_button).to_have_attribute("aria-pressed", "true")
        assert page.evaluate("viewer.view.eyes") == 1
        page.close()
    errors[:] = [error for error in errors if "Failed to load resource" not in error]


def test_run_watch_holds_on_until_the_page_can_do_without_it(page, record, monkeypatch):
    opened, is_open = [], threading.Event()
    monkeypatch.setattr(live.webbrowser, "open", lambda url: (opened.append(url), is_open.set()))
    monkeypatch.setattr(live, "SILENCE_SECONDS", 120)

    def play_nothing():
        with live.watching(record, record.with_suffix(".watch")):
            pass

    player = threading.Thread(target=play_nothing, daemon=True)
    player.start()
    assert is_open.wait(60)
    show(page, f"{opened[0]}?2d#r1")
    player.join(60)
    assert not player.is_alive()
    page.keyboard.press("End")
    reach(page, 800)
    expect(page.locator(".status")).to_be_empty()


def test_run_watch_gives_up_on_a_browser_that_never_comes(record, monkeypatch):
    monkeypatch.setattr(live, "open_browser", lambda url: None)
    monkeypatch.setattr(live, "SILENCE_SECONDS", 0.1)
    with live.watching(record, record.with_suffix(".watch")) as url:
        assert http.get(url).status_code == 200


def interrupted(record, kept):
    with pytest.raises(KeyboardInterrupt), live.watching(record, kept, opens=False) as url:
        raise KeyboardInterrupt
    return url


@pytest.mark.parametrize("comes_back", [True, False])
def test_resume_watch_opens_a_browser_only_if_the_old_page_is_gone(record, monkeypatch, comes_back):
    opened, timers, kept, timer = [], [], record.with_suffix(".watch"), threading.Timer
    monkeypatch.setattr(live, "open_browser", opened.append)
    monkeypatch.setattr(live, "SILENCE_SECONDS", 0)
    monkeypatch.setattr(live, "RETURN_SECONDS", 600 if comes_back else 0)
    monkeypatch.setattr(threading, "Timer", lambda *given: timers.append(timer(*given)) or timers[-1])
    old = interrupted(record, kept)
    with live.watching(record, kept) as url:
        if comes_back:
            assert http.get(f"{old}reasoning?round=1").status_code == 200
        timers[-1].join()
    assert (url, opened, kept.exists()) == (old, [] if comes_back else [old], False)


def test_an_address_that_is_taken_or_damaged_gives_way_to_a_new_one(record):
    kept = record.with_suffix(".watch")
    old = interrupted(record, kept)
    with listen(urlsplit(old).port):
        assert interrupted(record, kept) == kept.read_text() != old
    for damaged in ("", f"http://127.0.0.1:99999{urlsplit(old).path}"):
        kept.write_text(damaged)
        assert interrupted(record, kept) == kept.read_text() != damaged
