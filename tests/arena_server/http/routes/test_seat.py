import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from arena_core.prompts.tools import TOOLS
from arena_core.records.store import read_record
from support.serving import eventually, held, http, post, status


def raw_request(url, route, body=b"", length=None):
    """An open connection that has sent this much of a request."""
    parts = urlsplit(url)
    connection = socket.create_connection((parts.hostname, parts.port))
    head = f"POST {parts.path}/{route} HTTP/1.1\r\nHost: {parts.netloc}\r\n"
    connection.sendall(f"{head}Content-Length: {length or len(body)}\r\n\r\n".encode() + body)
    return connection


def test_status_says_whose_turn_it_is(battle):
    blue, red = battle.urls.seats.values()
    opening = {"side": "blue", "round": 0, "tick": 0, "open": True, "over": False, "winner": None}
    assert status(blue).items() >= opening.items()
    post(blue, "end_round", wait=False)
    assert (status(blue)["open"], status(red)["open"]) == (False, True)


def test_end_round_blocks_until_the_other_seat_has_ended_too(battle):
    blue, red = battle.urls.seats.values()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(post, blue, "end_round", orders=[{"opener": "blitz"}])
        eventually(lambda: not status(blue)["open"])
        assert not waiting.done()
        assert "ROUND 1/6" in post(red, "end_round").text
        answer = waiting.result()
    assert "1. ok" in answer.text
    assert "ROUND 1/6" in answer.text
    assert answer.headers["content-type"] == "text/plain; charset=utf-8"


def test_sync_gives_the_next_turn_in_the_format_asked_for(battle):
    blue, red = battle.urls.seats.values()
    for seat in (blue, red):
        post(seat, "end_round", wait=False)
    synced = post(blue, "sync", format="json").json()
    assert (synced["round"], synced["open"]) == (1, True)
    assert json.loads(synced["observation"])["round"] == 1
    assert post(red, "sync").json()["observation"].startswith("ROUND 1/")


def test_the_record_is_saved_before_a_seat_hears_of_the_next_round(host, tmp_path):
    with held(host, tmp_path, red="scripted") as battle:
        for round in range(4):
            post(battle.urls.seats["blue"], "end_round", round=round)
            assert read_record(battle.path).tick == 50 * round


@pytest.mark.parametrize(
    ("route", "body", "code", "says"),
    [
        ("look", b"{}", 400, "x"),
        ("observe", b"{not json", 400, "not JSON"),
        ("observe", b"\xff\xfe\xfd", 400, "not JSON"),
        ("observe", b"[1]", 400, "JSON object"),
        ("end_round", b'{"orders": [{"move": NaN}]}', 400, "NaN"),
        ("end_round", b'{"round": ' + b"9" * 5000 + b"}", 400, "not JSON"),
        ("end_round", b'{"orders": ' + b"[" * 100_000, 400, "nested"),
        ("end_round", b'{"wait": 3}', 400, "rounds"),
        ("end_round", b'{"\\ud800": 1}', 400, ""),
        ("end_round", b'{"notes": "' + b"x" * 256 * 1024 + b'"}', 413, "256 KB"),
        ("sync", b'{"format": "xml"}', 400, "json"),
        ("endround", b"", 404, "end_round"),
    ],
    ids=lambda value: value[:24] if isinstance(value, bytes) else None,
)
def test_a_bad_request_gets_a_sentence_and_changes_nothing(battle, route, body, code, says):
    blue = battle.urls.seats["blue"]
    answer = http.post(f"{blue}/{route}", content=body)
    assert (answer.status_code, "\n" in answer.text) == (code, False)
    assert says in answer.text
    assert status(blue)["open"]


def test_the_size_limit_holds_for_a_body_of_unstated_length(battle):
    chunks = (b" " * 1024 for _ in range(300))
    assert http.post(f"{battle.urls.seats['blue']}/observe", content=chunks).status_code == 413


def test_fetching_a_url_ends_no_round(battle):
    blue = battle.urls.seats["blue"]
    assert http.get(f"{blue}/end_round").status_code == 405
    assert status(blue)["open"]


def test_a_seat_that_hung_up_is_shown_the_round_it_missed(battle):
    blue, red = battle.urls.seats.values()
    with raw_request(blue, "end_round"):
        eventually(lambda: not status(blue)["open"])
    post(red, "end_round")
    assert "ROUND 1/" in post(blue, "end_round").text
    assert status(blue)["open"]


def test_an_unseen_round_is_shown_even_to_a_call_that_does_not_wait(host, tmp_path):
    with held(host, tmp_path, red="scripted") as battle:
        blue = battle.urls.seats["blue"]
        post(blue, "end_round", wait=False)
        eventually(lambda: status(blue)["round"] == 1)
        assert "ROUND 1/" in post(blue, "end_round", wait=False).text
        assert status(blue)["open"]


def test_a_seat_that_stalls_and_floods_does_not_stop_the_other(battle):
    blue, red = battle.urls.seats.values()
    post(blue, "wait", rounds=3, wait=False)
    stalled = [raw_request(blue, "orders", b"{", length=1000) for _ in range(20)]
    unread = [raw_request(blue, route) for route in ("sync", "briefing") for _ in range(50)]
    for round in range(3):
        assert f"ROUND {round + 1}/" in post(red, "end_round", round=round).text
    for connection in stalled + unread:
        connection.close()


@pytest.mark.parametrize("open_radio", [False, True])
def test_the_enemy_hears_a_radio_line_only_on_open_radio(host, tmp_path, open_radio):
    with held(host, tmp_path, open_radio=open_radio) as battle:
        blue, red = battle.urls.seats.values()
        post(blue, "end_round", radio="Truce? 🕊", wait=False)
        assert ("Truce? 🕊" in post(red, "end_round").text) == open_radio
    assert read_record(battle.path).open_radio == open_radio


@pytest.mark.parametrize("end", ["", "/"])
def test_a_bare_seat_url_names_its_tools(battle, end):
    url = battle.urls.seats["blue"]
    answer = http.get(url + end)
    assert (answer.status_code, ", ".join(TOOLS) in answer.text) == (200, True)
    assert http.get(f"{url}x{end}").status_code == 404


def test_a_bare_seat_url_gives_each_tools_arguments_and_an_example_that_works(battle):
    blue = battle.urls.seats["blue"]
    opening, *parts = http.get(blue).text.split("\n\n")
    for tool, part in zip(TOOLS.values(), parts, strict=True):
        assert [line.split()[0] for line in part.splitlines()] == [
            f"{tool.name}:",
            *tool.schema["properties"],
        ]
    assert "  x (integer, required)" in parts[list(TOOLS).index("look")]
    body, route = re.search(r"POST (\{.*\}) to /(\w+)", opening).groups()
    assert post(blue, route, wait=False, **json.loads(body)).status_code == 200


def test_a_seat_hears_the_ending_though_the_arena_stops_as_soon_as_it_is_over(host, tmp_path):
    with held(host, tmp_path, red="scripted") as battle:
        battle.finished.add_done_callback(lambda _: battle.stop())
        assert (
            "The battle is over"
            in post(battle.urls.seats["blue"], "end_round", orders=[{"resign": True}]).text
        )
