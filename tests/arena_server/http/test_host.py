import errno
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena_core.errors import BadInput, Paused
from arena_core.records.store import RecordFile, read_record
from arena_server.http.host import Host
from arena_server.http.tokens import ROLES
from support.serving import eventually, held, hosted, http, post, status


def test_battles_on_one_server_go_their_own_ways(host, tmp_path):
    with held(host, tmp_path, red="scripted") as first, held(host, tmp_path, red="scripted") as second:
        post(first.urls.seats["blue"], "end_round")
        assert [status(battle.urls.seats["blue"])["round"] for battle in (first, second)] == [1, 0]
        assert first.path != second.path


def test_a_token_opens_only_its_own_door(host, battle):
    doors = {"seat": ("POST", "status"), "control": ("GET", "state"), "watch": ("GET", "")}
    opened = {
        (role, door): http.request(method, f"http://127.0.0.1:{host.port}/{door}/{token}/{route}").status_code
        for role, token in {**battle.tokens.by_role, "wrong": "blue-" + "0" * 24}.items()
        for door, (method, route) in doors.items()
    }
    expected = {(role, "seat" if role in ("blue", "red") else role) for role in ROLES}
    assert {pair for pair, code in opened.items() if code == 200} == expected
    assert set(opened.values()) == {200, 404}


def test_a_built_in_player_has_no_url(host, tmp_path):
    with held(host, tmp_path, red="scripted") as battle:
        assert list(battle.urls.seats) == ["blue"]
        assert post(f"http://127.0.0.1:{host.port}/seat/{battle.tokens.by_role['red']}", "observe").is_error


def test_a_battle_that_is_let_go_releases_its_waiting_seat_and_forgets_its_tokens(host, tmp_path):
    with ThreadPoolExecutor() as pool:
        with held(host, tmp_path) as battle:
            blue = battle.urls.seats["blue"]
            waiting = pool.submit(post, blue, "end_round")
            eventually(lambda: not status(blue)["open"])
        assert waiting.result().status_code == 503
    assert post(blue, "status").status_code == 404
    assert post(battle.urls.control, "state").status_code == 404


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Origin": "http://127.0.0.1:1"}, 200),
        ({"Host": "rebound.test"}, 403),
        ({"Host": "127.0.0.1.rebound.test"}, 403),
        ({"Origin": "http://page.test"}, 403),
        ({"Origin": "http://localhost.page.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(battle, headers, code):
    assert http.post(f"{battle.urls.seats['blue']}/status", headers=headers).status_code == code


def test_a_port_in_use_is_named_with_the_mend(host):
    with pytest.raises(BadInput, match=f"Port {host.port} is in use.*--port 0"), Host(host.port):
        pass


def test_nothing_is_left_running_even_with_a_stalled_client(tmp_path, caplog):
    before = set(threading.enumerate())
    with hosted(tmp_path) as battle:
        stalled = socket.create_connection(("127.0.0.1", battle.tokens.port))
        stalled.sendall(b"POST /seat/x/observe HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        post(battle.urls.seats["blue"], "status")
    stalled.close()
    assert set(threading.enumerate()) <= before
    assert not caplog.records


def test_a_full_disk_pauses_the_battle_and_loses_one_round(host, tmp_path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Paused, match="No space left"), held(host, tmp_path, red="scripted") as battle:
        blue = battle.urls.seats["blue"]
        post(blue, "end_round")
        post(blue, "end_round")
        monkeypatch.setattr(RecordFile, "save", full)
        answer = post(blue, "end_round")
    monkeypatch.undo()
    assert (answer.status_code, "paused" in answer.text) == (503, True)
    assert isinstance(battle.finished.exception(), Paused)
    assert read_record(battle.path).tick == 50
    with RecordFile.open(battle.path) as file, host.hold(file):
        assert status(blue)["round"] == 2
