import json
import subprocess

import pytest

from arena_core import Battle
from arena_core.records.replay import check
from arena_core.records.store import read_record
from support.provider import Provider, Reply
from support.serving import BIN, plain_environment

pytestmark = pytest.mark.slow


def script(request):
    if request.round == 1:
        return Reply(text="Let me think.")
    if request.round == 2 and request.fresh:
        return Reply([("look", {"x": -1, "y": 0}), ("orders", {"orders": [{"produce": "stinger"}]})])
    ending = ("end_round", {"orders": [{"produce": "harvester"}], "notes": f"Was {request.round}."})
    return Reply([ending, ending])


def test_inspect_eval_plays_a_battle_through_a_provider(tmp_path):
    arguments = ["opponent=scripted", "max_time=0:15", "seed=4", "out=battles"]
    command = [BIN / "inspect", "eval", "arena_core/battle", "--model", "openai-api/fake/stand-in"]
    command += ["--log-format", "json", "--display", "plain", *(f"-T{argument}" for argument in arguments)]
    with Provider(script) as provider:
        environment = plain_environment(
            FAKE_BASE_URL=f"{provider.url}/v1", FAKE_API_KEY="none", XDG_DATA_HOME=str(tmp_path / "data")
        )
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    log = json.loads(next((tmp_path / "logs").glob("*.json")).read_text())
    assert log["status"] == "success", log.get("error")
    assert log["results"]["scores"][0]["metrics"]["mean"]["value"] == 0.5

    prompt = Battle(max_time="0:15").seat("blue").prompt()
    assert [request.round for request in provider.requests] == [0, 1, 1, 2, 2, 3]
    assert {request.system for request in provider.requests} == {prompt.system}
    assert provider.requests[0].tools == [tool["name"] for tool in prompt.tools]
    assert provider.requests[2].said[-1] == ("user", prompt.reminders["no_tool_call"])
    assert "off the map" in provider.requests[4].said[-2][1]
    assert [role for role, _ in provider.requests[5].said] == ["system", "user"]

    record = read_record(next((tmp_path / "battles").glob("*.json")))
    assert [len(entry.orders) for entry in record.log if entry.side == "blue"] == [1, 0, 2, 1]
    assert (record.usage["blue"].responses, check(record)) == (6, None)
