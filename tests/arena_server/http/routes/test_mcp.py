import asyncio

import mcp
import pytest

from arena_core.prompts.tools import TOOLS
from support.serving import hosted, http, post, status

# The protocol of 2026 cancels a call by hanging up, and those before it with a notice.
both_protocols = pytest.mark.parametrize("mode", ["auto", "legacy"])


def play(battle, mode, game):
    async def connect():
        async with mcp.Client(battle.urls.mcp["blue"], mode=mode) as client:
            await game(client)

    asyncio.run(connect())


async def say(client, tool, /, timeout=None, **arguments):
    result = await client.call_tool(tool, arguments, read_timeout_seconds=timeout)
    return result.content[0].text


@both_protocols
def test_the_sdk_client_lists_and_calls_the_tools(tmp_path, mode):
    async def game(client):
        listed = (await client.list_tools()).tools
        assert [(tool.name, tool.description, tool.input_schema) for tool in listed] == [
            (tool.name, tool.description, tool.schema) for tool in TOOLS.values()
        ]
        assert "1. ok" in await say(client, "end_round", orders=[{"opener": "blitz"}])
        assert "did you mean observe?" in await say(client, "obsrve")

    with hosted(tmp_path, patience=45, red="scripted") as battle:
        play(battle, mode, game)


def test_a_call_that_runs_out_of_patience_can_be_sent_again(tmp_path):
    async def game(client):
        for _ in range(2):
            assert "still waiting" in await say(client, "end_round")
        post(red, "end_round")
        assert "ROUND 1/" in await say(client, "end_round")

    with hosted(tmp_path, patience=0.05) as battle:
        blue, red = battle.urls.seats.values()
        play(battle, "auto", game)
        assert (status(blue)["round"], status(blue)["open"]) == (1, True)


@both_protocols
def test_a_call_that_the_client_gives_up_on_never_ends_two_rounds(tmp_path, mode):
    async def game(client):
        with pytest.raises(mcp.MCPError, match="timed out"):
            await say(client, "end_round", timeout=0.5)
        await client.list_tools()  # By its answer, the server has heard of the time-out.
        post(red, "end_round")
        assert "ROUND 1/" in await say(client, "end_round", timeout=20)

    with hosted(tmp_path, patience=45) as battle:
        blue, red = battle.urls.seats.values()
        play(battle, mode, game)
        assert (status(blue)["round"], status(blue)["open"]) == (1, True)


def test_only_a_seats_token_opens_mcp(tmp_path):
    with hosted(tmp_path, patience=45) as battle:
        mcp_root = battle.urls.mcp["blue"].rpartition("/")[0]
        for token in ("blue-0", battle.tokens.by_role["control"], battle.tokens.by_role["watch"]):
            assert post(mcp_root, token).status_code == 404
        assert http.post(battle.urls.mcp["blue"], content=b" " * 300_000).status_code == 413
