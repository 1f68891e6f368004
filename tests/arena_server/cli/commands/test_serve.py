import subprocess

from arena_core.records.replay import check
from arena_core.records.store import read_record
from support.serving import BIN, Served, eventually, post, status

SHORT = ("--port", "0", "--max-time", "0:30", "--red", "scripted")


def test_a_served_battle_outlives_kill_and_ctrl_c_at_the_same_urls(tmp_path):
    with Served(tmp_path, "serve", *SHORT) as first:
        blue, tokens = first.seats["blue"], first.record.with_suffix(".tokens")
        post(blue, "end_round", orders=[{"opener": "blitz"}])
        post(blue, "end_round", notes="Remember the bridge.")
        assert tokens.stat().st_mode & 0o777 == 0o600
        rival = subprocess.run([BIN / "arena", "resume", first.record], capture_output=True, text=True)
        assert (rival.returncode, "being played" in rival.stderr) == (2, True)

    with Served(tmp_path, "resume", first.record) as second:
        for key in ("seats", "mcp", "control", "watch"):
            assert second.json[key] == first.json[key]
        assert "Remember the bridge." in post(blue, "observe").text
        post(blue, "end_round")
        assert second.interrupt() == 130
        assert f"arena resume {first.record}" in second.said

    with Served(tmp_path, "resume", first.record) as third:
        assert status(blue)["round"] == 3
        post(blue, "wait", round=3, rounds=10)
        eventually(lambda: "Ctrl-C" in third.said)
        assert status(blue)["over"]
        assert not tokens.exists()
        assert third.interrupt() == 0
        assert third.process.stdout.read() == b""

    assert check(read_record(first.record)) is None
    assert blue.rpartition("-")[2] not in first.record.read_text()
