import json
import re
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from arena_core.prompts import replies
from support.serving import BIN, eventually, post, status

pytestmark = pytest.mark.slow
RESIGN = [{"resign": True}]


@contextmanager
def bench(folder, *flags):
    """The process, and the one URL of its player."""
    said = folder / "said.txt"
    line = [BIN / "arena", "bench", "seat:visitor", "--battles=2", "--no-drills", "--no-review", "--json"]
    with said.open("w") as errors:
        process = subprocess.Popen([*line, *flags], cwd=folder, stdout=subprocess.PIPE, stderr=errors)
    try:
        yield process, eventually(lambda: re.search(r"plays them all at  (\S+)\n", said.read_text()))[1]
    finally:
        process.kill()
        process.communicate()


def give_up(url):
    post(url, "end_round", orders=[{"opener": "industry"}])
    return post(url, "end_round", orders=RESIGN).text


def test_an_outside_player_learns_from_status_when_its_next_battle_opens(tmp_path):
    with bench(tmp_path, "--port=0") as (process, url):
        assert status(url)["bench"] == {"number": 1, "next": False, "over": False, "new_briefing": True}
        post(url, "briefing")
        assert not status(url)["bench"]["new_briefing"]
        give_up(url)
        assert status(url)["over"]
        eventually(lambda: not status(url)["over"])
        now = status(url)
        assert (now["round"], now["bench"]["number"], now["bench"]["new_briefing"]) == (0, 2, True)
        give_up(url)
        eventually(lambda: status(url)["bench"]["over"])
        [card] = json.loads(process.stdout.read())
        assert process.wait() == 0
    assert (card["player"], len(card["battles"]), card["cost"]) == ("seat:visitor", 2, None)


def test_the_tools_alone_lead_through_a_bench_and_a_late_call_never_reaches_the_next_battle(tmp_path):
    with bench(tmp_path, "--port=0") as (process, url):
        assert replies.GO_ON in give_up(url)
        eventually(lambda: len(list(tmp_path.glob("battles/*.json"))) == 2)
        post(url, "end_round", orders=RESIGN)
        opened = post(url, "observe").text
        assert replies.NEW_BRIEFING in opened and "ROUND 0" in opened
        if replies.GO_ON in give_up(url):
            assert replies.BENCH_OVER in post(url, "observe").text
        assert process.wait(20) == 0


def test_the_url_and_the_battle_outlast_a_kill(tmp_path):
    with bench(tmp_path, "--port=0") as (_, url):
        post(url, "end_round", orders=[{"opener": "industry"}])
        post(url, "end_round", notes="Remember the bridge.")
    with bench(tmp_path, f"--port={urlsplit(url).port}") as (_, again):
        assert again == url
        assert "Remember the bridge." in post(url, "observe").text
