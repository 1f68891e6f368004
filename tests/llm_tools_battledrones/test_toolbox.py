import asyncio
import subprocess
import sys

import llm
import pytest

from arena_core.prompts.tools import TOOLS
from arena_core.records.store import RecordFile, read_record
from arena_server.http.host import Host
from llm_tools_battledrones import BattleDrones
from llm_tools_battledrones.client import ArenaGone
from support.provider import Reply, in_turn
from support.serving import hosted, plain_environment, post, status


@pytest.fixture
def battle(tmp_path):
    with hosted(tmp_path, red="scripted") as battle:
        yield battle


def start(box, name, /, **arguments):
    return next(tool for tool in box.tools() if tool.name == f"BattleDrones_{name}").implementation(
        **arguments
    )


def call(box, name, /, **arguments):
    """As a sync chain calls it."""
    return asyncio.run(start(box, name, **arguments))


def together(*calls):
    """As an async chain runs the calls of one response."""

    async def gather():
        return await asyncio.gather(*calls, return_exceptions=True)

    return asyncio.run(gather())


def test_the_tools_are_the_catalogues_and_no_others(battle):
    box = BattleDrones(battle.urls.seats["blue"])
    assert [(tool.name, tool.description, tool.input_schema) for tool in box.tools()] == [
        (f"BattleDrones_{tool.name}", tool.description, tool.schema) for tool in TOOLS.values()
    ]


def test_calls_made_together_keep_their_order_and_stay_in_their_round(battle):
    blue = battle.urls.seats["blue"]
    box = BattleDrones(blue)
    call(box, "end_round")
    together(
        start(box, "orders", orders=[{"build": "refinery"}]),
        start(box, "end_round", orders=[{"stop": "army"}]),
        start(box, "end_round", orders=[{"resign": True}]),
    )
    assert (status(blue)["round"], status(blue)["open"]) == (2, True)
    written = [entry.orders for entry in read_record(battle.path).log if entry.orders]
    assert written == [[{"build": "refinery"}, {"stop": "army"}]]


def test_an_async_model_plays_through_it(battle, provider):
    first = Reply([("orders", {"orders": [{"opener": "blitz"}]}), ("end_round", {})])
    provider.script = in_turn(first, Reply(text="Deployed."))

    async def play():
        box = BattleDrones(battle.urls.seats["blue"])
        return await llm.get_async_model("fake").chain("Play.", tools=[box]).text()

    assert asyncio.run(play()).endswith("Deployed.")
    assert read_record(battle.path).openers["blue"] == "blitz"


def test_a_paused_toolbox_plays_round_after_round(battle):
    blue = battle.urls.seats["blue"]
    box = BattleDrones(blue, pause_at_round_end=True)
    for round in range(3):
        with pytest.raises(llm.PauseChain):
            call(box, "end_round")
        assert post(blue, "sync").json()["round"] == round + 1


def test_a_toolbox_that_fell_behind_ends_nothing_and_catches_up(battle):
    blue = battle.urls.seats["blue"]
    box = BattleDrones(blue)
    call(box, "observe")
    post(blue, "end_round")
    assert "ROUND 1/" in call(box, "end_round")
    assert "ROUND 2/" in call(box, "end_round")


def test_a_proxy_in_the_environment_is_not_used(battle, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{battle.tokens.port}")  # No proxy answers there.
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert "ROUND 0/" in call(BattleDrones(battle.urls.seats["blue"]), "observe")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("127.0.0.1", "0.0.0.0"),
        ("http:", "https:"),
        ("//", "//localhost@"),
        ("/seat/", "/control/"),
        ("http://", ""),
    ],
)
def test_only_a_loopback_seat_url_is_taken(battle, old, new):
    with pytest.raises(ValueError, match="not a seat URL on this machine"):
        BattleDrones(battle.urls.seats["blue"].replace(old, new))


def test_a_server_that_has_gone_is_one_sentence_until_it_is_back(tmp_path):
    with hosted(tmp_path, red="scripted") as battle:
        box = BattleDrones(battle.urls.seats["blue"])
        call(box, "end_round")
    for _ in range(3):
        with pytest.raises(ArenaGone, match=r"^The arena at \S+ is not running; [^.]+\.$"):
            call(box, "end_round")
    with pytest.raises(llm.PauseChain, match="not running"):
        call(box, "end_round")
    with Host(battle.tokens.port) as host, RecordFile.open(battle.path) as file, host.hold(file):
        assert "ROUND 2/" in call(box, "end_round")


def test_loading_the_plugin_imports_nothing_of_the_game(tmp_path):
    code = "import sys, llm.cli; llm.get_tools(); llm.get_models(); print(*sys.modules)"
    environment = plain_environment(LLM_LOAD_PLUGINS="llm-tools-battledrones", LLM_USER_PATH=str(tmp_path))
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert "llm_tools_battledrones" in loaded
    assert [name for name in loaded.split() if name.startswith(("arena_", "starlette", "mcp"))] == []
