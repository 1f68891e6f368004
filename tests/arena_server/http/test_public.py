import select
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from arena_core.errors import BadInput
from arena_server import loopback
from arena_server.http import public
from arena_server.http.bodies import MOST_BYTES
from arena_server.http.host import Host, Tunnel
from arena_server.http.public import read_public_url
from support.people import PageCalls
from support.serving import eventually, held, http, post

URL = "https://battle.example.org/game"


@pytest.fixture(scope="module")
def host():
    with Host(tunnel=Tunnel(URL, 0)) as host:
        yield host


@pytest.fixture
def battle(host, tmp_path):
    with held(host, tmp_path, blue="human", red="seat") as battle:
        yield battle


def tunnelled(battle, url):
    """A URL as a proxy would ask for it."""
    return url.replace(URL, battle.tokens.public.local).replace(
        f":{battle.tokens.port}/", f":{battle.tokens.public.port}/"
    )


def connect(battle):
    return socket.create_connection(("127.0.0.1", battle.tokens.public.port), timeout=60)


@pytest.mark.parametrize("host_header", ["battle.example.org", "127.0.0.1", "localhost:{port}"])
def test_the_tunnel_reaches_seats_and_pages_and_nothing_else_whatever_the_host(battle, host_header):
    def status_of(url):
        return http.get(url, headers={"Host": host_header.format(port=battle.tokens.port)}).status_code

    guests, local, tokens = battle.guest_urls, battle.tokens.public.local, battle.tokens.by_role
    for url in (guests.play["blue"], guests.seats["red"]):
        assert status_of(tunnelled(battle, url)) == status_of(url.replace(URL, local + "/game")) == 200
    private = [f"{guests.control}/state", f"{guests.control}/record", guests.watch, f"{guests.watch}film"]
    assert [http.get(url).status_code for url in private] == [200] * 4
    closed = [tunnelled(battle, url) for url in private]
    closed += [f"{local}/", f"{local}/control/{tokens['red']}/state", f"{local}/watch/{tokens['blue']}/"]
    closed += [f"{local}/play/{tokens['blue']}/%2e%2e/%2e%2e/control/{tokens['control']}/state"]
    assert [status_of(url) for url in closed] == [404] * len(closed)


def test_a_models_seat_is_not_behind_the_tunnel(host, tmp_path):
    with held(host, tmp_path, blue="human", red="cadet") as battle:
        assert battle.guest_urls.seats == battle.guest_urls.mcp == {}
        assert post(battle.urls.seats["red"], "status").status_code == 200
        assert post(tunnelled(battle, battle.urls.seats["red"]), "status").status_code == 404


def test_only_the_public_origin_may_call_and_no_answer_allows_a_referrer(battle):
    url = tunnelled(battle, battle.guest_urls.play["blue"]) + "state"
    origins = ["https://battle.example.org", "https://other.example.org", "null"]
    answers = [http.post(url, headers={"Origin": origin}) for origin in origins]
    assert [answer.status_code for answer in answers] == [200, 403, 403]
    assert {answer.headers["Referrer-Policy"] for answer in answers} == {"no-referrer"}


def test_a_flood_is_slowed_and_neither_it_nor_strangers_hold_up_another_seat(battle, monkeypatch):
    monkeypatch.setattr(public, "time", SimpleNamespace(monotonic=lambda: now))
    now = 1e12
    seat = tunnelled(battle, battle.guest_urls.seats["red"])
    assert [http.get(seat).status_code for _ in range(public.BURST + 1)] == [200] * public.BURST + [429]
    assert http.get(seat + "0").status_code == 404
    assert PageCalls(tunnelled(battle, battle.guest_urls.play["blue"])).state()["round"] == 0
    now += 1
    assert http.get(seat).status_code == 200


def test_one_token_can_hold_only_so_many_requests_open(battle):
    seat = tunnelled(battle, battle.guest_urls.seats["red"])
    unfinished = (
        f"POST /seat/{battle.tokens.by_role['red']}/status HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n"
    )
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(battle)) for _ in range(public.MOST_OPEN_REQUESTS + 1)]
        for connection in connections:
            connection.sendall(unfinished.encode())
        answered, _, _ = select.select(connections, [], [], 60)
        assert [connection.recv(100).split()[1] for connection in answered] == [b"429"]
    eventually(lambda: http.get(seat).status_code == 200)


def test_connections_are_bounded_and_the_private_listener_goes_on(battle):
    with ExitStack() as stack:
        for _ in range(loopback.MOST_CONNECTIONS):
            stack.enter_context(connect(battle))
        eventually(lambda: http.get(tunnelled(battle, battle.guest_urls.seats["red"])).status_code == 503)
        assert http.get(battle.urls.seats["red"]).status_code == 200
    eventually(lambda: http.get(tunnelled(battle, battle.guest_urls.seats["red"])).status_code == 200)


@pytest.mark.parametrize(
    ("request_head", "status"),
    [
        (f"POST /seat/TOKEN/status HTTP/1.1\r\nHost: x\r\nContent-Length: {MOST_BYTES + 1}\r\n\r\n", b"413"),
        ("POST /seat/unknown/status HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\n", b"404"),
        ("GET /seat/TOKEN HTTP/1.1\r\nHost: x\r\nLong: " + "x" * loopback.MOST_HEADER_BYTES, b"400"),
    ],
    ids=["body", "stranger", "headers"],
)
def test_a_request_is_refused_before_the_rest_of_it_is_read(battle, request_head, status):
    with connect(battle) as connection:
        connection.sendall(request_head.replace("TOKEN", battle.tokens.by_role["red"]).encode())
        assert connection.recv(100).split()[1] == status


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" HTTPS://Battle.Example.org:443/ ", "https://battle.example.org"),
        ("https://example.org:8443/a/B/", "https://example.org:8443/a/B"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_write_it(given, read):
    assert read_public_url(given) == read


@pytest.mark.parametrize(
    "given",
    [
        "http://example.org",
        "example.org",
        "https://",
        "https://a:b@example.org",
        "https://example.org/?a",
        "https://example.org:99999",
        "https://a b",
        "https://example.org/a'b",
        "https://[",
    ],
)
def test_any_other_public_url_is_refused(given):
    with pytest.raises(BadInput, match="--public-url"):
        read_public_url(given)
