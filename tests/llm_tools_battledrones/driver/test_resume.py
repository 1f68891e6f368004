import os
import resource
import signal
import sqlite3
import threading
from contextlib import closing

import pytest

from support.model_battles import battledrones, finish, start
from support.provider import HANG, Failure, Reply, end_round, in_turn, rush


def until(round, then):
    return lambda request: then if request.round == round else rush(request)


def start_battle(tmp_path, **env):
    """In a process of its own, without Anthropic's client, which is slow to import."""
    return start(
        *("run", "--blue", "fake", "--seed", 1, "--max-time", "0:15", "--out", tmp_path / "own"),
        env=os.environ | env | {"LLM_LOAD_PLUGINS": "llm-tools-battledrones"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Background jobs ignore it.
    )


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_battle_resumes_as_if_nothing_had_happened(run, provider, tmp_path, stop, status):
    steady = run(red="ai:balanced:easy", rounds=3)
    provider.billed.clear()
    midway = threading.Event()

    def script(request):
        if request.round != 2:
            return rush(request)
        if request.fresh:
            return Reply([("orders", {"orders": [{"produce": "harvester"}]})])
        midway.set()
        return HANG

    provider.script = script
    with start_battle(tmp_path) as process:
        try:
            assert midway.wait(120)
            [path] = (tmp_path / "own").glob("*.json")
            twice = battledrones("resume", path)
        finally:
            process.send_signal(stop)
        stopped = finish(process)
    assert stopped.status == status and "Traceback" not in stopped.said
    assert twice.status == 2 and "being played" in twice.said

    provider.script = rush
    resumed = battledrones("resume", path)
    assert resumed.story() == steady.story()
    assert resumed.record["usage"]["blue"]["input"] == sum(tokens.input for _, tokens in provider.billed)
    assert [(round, side) for round, side, _ in resumed.record["possibly_spent"]] == [(2, "blue")]
    assert [round for (round,) in resumed.query("select round from thinking")] == [0, 1, 2, 2, 3]


@pytest.mark.parametrize("context", ["last:2", "full"])
def test_earlier_rounds_come_back_from_the_log_as_they_were_last_sent(run, provider, context):
    def script(request):
        if request.round == 1 and request.fresh:
            return Reply(text="Hmm.", reasoning="Let me see.\r\n")
        return Reply(rush(request).calls, reasoning=f"Round {request.round}.")

    provider.script = lambda request: Failure(401) if request.round == 3 else script(request)
    paused = run("--context", context, blue="claude-sonnet-5", rounds=3)
    refused = provider.requests[-1]
    provider.script = script

    assert battledrones("resume", paused.path).status == 0
    assert provider.requests[-1].body == refused.body
    assert ("assistant", "Hmm.") in refused.said


def test_logs_that_a_kill_left_unfinished_are_mended(run, provider):
    provider.script = until(2, Failure(401))
    paused = run("--context", "full", rounds=2)
    with closing(sqlite3.connect(paused.path.with_suffix(".logs.db"))) as db, db:
        last_answer = "select tip_message_hash from turns where thread_id = threads.id"
        db.execute(f"update threads set tip_message_hash = ({last_answer})")
    with paused.path.with_suffix(".tools.jsonl").open("a") as calls:
        calls.write('{"round": 2, "si')
    provider.script = rush

    resumed = battledrones("resume", paused.path)
    assert resumed.status == 0
    assert [call["round"] for call in resumed.tool_calls()] == [0, 1, 2]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits a running process.")
def test_a_full_disk_pauses_the_battle(run, provider, tmp_path):
    steady = run(red="ai:balanced:easy", rounds=3)
    started = threading.Event()

    def script(request):
        started.wait()
        if request.round == 2:  # As on a full disk, no file can grow from here on.
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, 1))
        return rush(request)

    provider.script = script
    with start_battle(tmp_path) as process:
        started.set()
        paused = finish(process)
    assert paused.status == 3 and "Traceback" not in paused.said and "Cannot" in paused.said

    provider.script = rush
    assert battledrones("resume", paused.path).story() == steady.story()


def test_an_ascii_locale_and_a_proxy_change_nothing(provider, tmp_path):
    provider.script = in_turn(end_round(radio="🙂 né"))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    # The provider is spared by its port, and the arena's own server is not.
    spared = provider.url.removeprefix("http://")
    proxy = {"http_proxy": provider.url, "HTTP_PROXY": provider.url, "no_proxy": spared, "NO_PROXY": spared}
    with start_battle(tmp_path, **ascii_only, **proxy) as process:
        battle = finish(process)
    assert battle.status == 0 and battle.record["radio"][0][2] == "🙂 né"


def test_a_reader_holding_the_log_open_does_not_stop_the_battle(run, provider):
    provider.script = until(1, Failure(401))
    paused = run(rounds=2)
    provider.script = rush
    with closing(sqlite3.connect(paused.path.with_suffix(".logs.db"))) as reader:
        reader.execute("begin")
        assert reader.execute("select count(*) from thinking").fetchone() == (1,)
        resumed = battledrones("resume", paused.path)
    assert resumed.status == 0 and resumed.query("select count(*) from thinking") == [(3,)]


def test_resuming_a_finished_battle_asks_nothing(run, provider):
    battle = run()
    assert battledrones("resume", battle.path).record == battle.record
    assert len(provider.requests) == 2


def test_a_full_window_is_finished_by_the_command_that_the_pause_prints(run, provider):
    overflow = Failure(400, "This model's maximum context length is 8192 tokens", "context_length_exceeded")
    provider.script = lambda request: overflow if len(request.observations) > 4 else rush(request)
    paused = run("--context", "full", rounds=6)
    assert (
        paused.status == 3
        and f"To go on:\n  llm battledrones resume {paused.path} --context last:2" in paused.said
    )

    done = battledrones("resume", paused.path, "--context", "last:2")
    assert done.status == 0 and "ratings leave this battle out" in done.said
    assert done.record["changes"] == [
        {"round": 4, "what": "context", "side": "blue", "before": "full", "after": "last:2"}
    ]


def test_one_seats_options_can_change_on_resuming_and_the_same_again_is_no_change(run, provider):
    provider.script = until(1, Failure(401))
    paused = run("--context", "last:1", red="fake-b")
    provider.script = rush
    done = battledrones("resume", paused.path, "--context", "last:1", "--red-option", "temperature", ".5")
    assert [(change["side"], change["what"], change["after"]) for change in done.record["changes"]] == [
        ("red", "temperature", "0.5")
    ]
    assert done.record["seats"]["red"]["settings"] == {"context": "last:1", "temperature": 0.5}


def locking_in_round_1(provider, folder):
    """Another program locks the log while the model thinks. Returns a list that will hold its connection."""
    held = []

    def script(request):
        if request.round == 1 and not held:
            [path] = folder.glob("*.logs.db")
            held.append(sqlite3.connect(path, check_same_thread=False))
            held[0].execute("begin immediate")
        return rush(request)

    provider.script = script
    return held


@pytest.mark.slow
@pytest.mark.parametrize("interrupted", [False, True])
def test_a_locked_log_is_named_on_the_screen_and_waited_for_until_ctrl_c(provider, tmp_path, interrupted):
    held = locking_in_round_1(provider, tmp_path / "own")
    with start_battle(tmp_path) as process:
        assert any("another program to let go of the log" in line for line in process.stderr)
        with closing(held[0]):
            if interrupted:
                process.send_signal(signal.SIGINT)
                assert process.wait(60) == 130
        battle = finish(process)
    assert battle.record["usage"]["blue"]["responses"] == provider.count == (2 if interrupted else 4)
    assert battle.query("select count(*) from thinking") == [(1 if interrupted else 4,)]
