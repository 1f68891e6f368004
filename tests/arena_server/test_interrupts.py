import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from arena_core.records.replay import check
from arena_core.records.store import read_record
from support.serving import BIN, eventually, hear_ctrl_c, plain_environment

PRESS_AT_IMPORT = """
import signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == {!r} and signal.raise_signal(2))
"""
COMMAND = """
import signal, time
from arena_server import interrupts
interrupts.take_over()
interrupts.command_begins()
press = lambda *_: signal.raise_signal(signal.SIGINT)
"""
slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start(*command, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    env = plain_environment(LLM_USER_PATH="llm", **environment)
    return subprocess.Popen(command, env=env, preexec_fn=hear_ctrl_c, start_new_session=True, **pipes)


def ending(process):
    try:
        said, _ = process.communicate(timeout=120)
    finally:
        process.kill()
    return process.returncode, said


@pytest.mark.parametrize(
    ("line", "module"),
    [
        ("arena run", "click"),
        ("arena run", "arena_core.battle.new"),
        ("arena ratings .", "numpy"),
        pytest.param("llm battledrones run", "openai", marks=slow),
        pytest.param("llm battledrones run", "arena_core.battle.new", marks=slow),
    ],
)
def test_ctrl_c_during_start_up_is_a_clean_exit(line, module):
    Path("sitecustomize.py").write_text(PRESS_AT_IMPORT.format(module))
    program, *arguments = line.split()
    assert ending(start(BIN / program, *arguments, PYTHONPATH=".")) == (130, "Interrupted.\n")
    assert not Path("battles").exists()


@pytest.mark.parametrize(
    "line",
    [
        "arena run --blue scripted",
        "arena run --blue bot:wordy.py",
        pytest.param("arena run --blue seat", marks=slow),
        pytest.param("arena serve --port 0", marks=slow),
        pytest.param("llm battledrones run --blue cadet", marks=slow),
    ],
)
def test_ctrl_c_three_times_quickly_saves_and_says_how_to_go_on(line):
    Path("wordy.py").write_text(
        "def play(view):\n    for n in range(3000):\n        print(n)\n    return []\n"
    )
    program, *arguments = line.split()
    process = start(BIN / program, *arguments, "--red", "scripted", "--max-time", "120:00", "--round", "1")
    eventually(lambda: "blue: scrap" in process.stdout.readline() or process.poll() is not None)
    time.sleep(0.1)  # into a round
    for pause in 0.001, 0.02, 0:
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        time.sleep(pause)
    status, said = ending(process)
    [record] = Path("battles").glob("*.json")
    assert (status, "Traceback" in said) == (130, False)
    assert said.endswith(f"resume {record}\nInterrupted.\n")
    assert check(read_record(record)) is None
    assert not any(entry.faults for entry in read_record(record).log)


@pytest.mark.parametrize(("grace", "expected"), [(60, (0, "saved\n")), (-1, (130, "Interrupted.\n"))])
def test_another_ctrl_c_ends_a_command_only_once_it_has_had_time_to_save(grace, expected):
    program = f"""{COMMAND}
interrupts.GRACE_SECONDS = {grace}
try:
    press()
except KeyboardInterrupt:
    press()
    print("saved")
"""
    assert ending(start(sys.executable, "-c", program)) == expected


def test_a_ctrl_c_that_lands_in_a_finaliser_is_not_lost():
    program = f"""{COMMAND}
try:
    type("Doomed", (), {{"__del__": press}})()
    interrupts.sleep_until_interrupted()
except KeyboardInterrupt:
    print("heard")
"""
    assert ending(start(sys.executable, "-c", program)) == (0, "heard\n")


def test_a_ctrl_c_that_lands_in_a_bots_sandbox_is_not_lost():
    program = """
import signal
from arena_core.players.sandbox import Sandbox
sandbox = Sandbox(1)
sandbox._print = lambda stream, text: signal.raise_signal(signal.SIGINT)
try:
    sandbox.run("print(1)")
except KeyboardInterrupt:
    print("heard")
finally:
    sandbox.close()
"""
    assert ending(start(sys.executable, "-c", program)) == (0, "heard\n")


def test_ctrl_c_cancels_a_coroutine_once_and_lets_it_tidy_up():
    program = f"""{COMMAND}
import asyncio
async def play():
    try:
        press()
        await asyncio.sleep(100)
    finally:
        press()
        await asyncio.sleep(0.01)
        print("tidied")
try:
    interrupts.run(play())
except KeyboardInterrupt:
    print("heard")
"""
    assert ending(start(sys.executable, "-c", program)) == (0, "tidied\nheard\n")
