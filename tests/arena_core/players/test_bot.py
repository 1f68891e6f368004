import sys
import textwrap
from contextlib import closing

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.errors import BadInput
from arena_core.players.bot import check_bot, example_bot
from arena_core.players.specs import read_seat
from arena_core.records.replay import check
from arena_core.records.store import parse_record
from support.stories import bot


def battle(source, red="scripted", seconds=15, **settings):
    return new_record(bot(textwrap.dedent(source)), red, Settings(max_seconds=seconds, **settings))


def entries(record, side="blue"):
    return [entry for entry in record.log if entry.side == side]


def misbehaving(statement):
    """A bot that counts its rounds, and runs this in round 2."""
    return f"""
        import random
        seen = []
        def play(view):
            seen.append(view["round"])
            if view["round"] == 2:
                {statement}
            print(seen)
            if view["round"]:
                return [{{"move": "army", "to": [10 + random.randrange(9), 40 + len(seen) % 5]}}]
        """


def test_the_example_bot_beats_the_easy_commander_without_a_fault():
    record = play(battle(example_bot(), "ai:balanced:easy", seconds=1200))
    assert (record.end.winner, record.end.reason) == ("blue", "hq")
    assert not any(entry.faults for entry in entries(record))


def test_a_bot_has_the_rules_and_the_map_of_its_battle():
    source = """
        START = RULES["start"]["scrap"]
        def play(view):
            print(START, MAP["width"], len(MAP["rows"]), MAP["start"] != view["enemy_start"])
        """
    record = play(battle(source, seconds=1, map="proving-grounds", mutators=("blitz",)))
    assert entries(record)[0].output == f"{record.rules.start.scrap} 48 48 True"


@pytest.mark.parametrize(
    ("statement", "fault", "says"),
    [
        ("view['nope']", "error", "line 7: KeyError"),
        ("open('notes.txt')", "error", "line 7: PermissionError"),
        ("import socket", "error", "No module named 'socket'"),
        ("play(view)", "error", "RecursionError"),
        ("while True: pass", "timeout", "more than 0.5 s"),
        ("'x' * 10**9", "memory", "more than 32 MB"),
        ("return 'attack!'", "rubbish", "must return a list of orders"),
        ("return [1, 2]", "rubbish", "must return a list of orders"),
        ("return [{'move': {1, 2}}]", "rubbish", "must return a list of orders"),
        ("return [{'move': 'army', 'to': [float('nan'), 1]}]", "rubbish", "finite numbers"),
        ("x = []; x.append(x); return x", "rubbish", "must return a list of orders"),
        ("return [{'stop': 'army' * 9000}]", "rubbish", "32,000 characters"),
        ("return [{'stop': 'army'}] * 400", "rubbish", "at most"),
    ],
)
def test_a_bad_round_costs_a_bot_that_rounds_orders_and_nothing_else(statement, fault, says):
    record = play(battle(misbehaving(statement)))
    _, before, bad, after = entries(record)
    assert (bad.faults, bad.orders) == ([fault], [])
    assert says in bad.output
    assert not before.faults + after.faults
    assert after.results[0].ok
    assert after.output.startswith("[0, 1, ")
    assert check(parse_record(record.model_dump_json().encode(), "it")) is None


@pytest.mark.parametrize("statement", ["pass", "1 / 0", "while True: random.random()"])
def test_a_resumed_bot_goes_on_as_if_it_had_never_stopped(statement):
    whole = play(battle(misbehaving(statement), seconds=25))
    with closing(Engine(battle(misbehaving(statement), seconds=25))) as engine:
        for _ in range(4):
            engine.play_round()
    resumed = play(parse_record(engine.record.model_dump_json().encode(), "it"))
    assert (resumed.log, resumed.hashes) == (whole.log, whole.hashes)


def test_chance_comes_from_the_seed_and_the_clock_stands_still():
    source = """
        import random, time
        def play(view):
            time.sleep(3600)
            print(time.time(), random.random(), random.Random().random())
        """
    first, again, other = ([e.output for e in entries(play(battle(source, seed=n)))] for n in (1, 1, 2))
    assert first == again != other
    assert {line.split()[0] for line in first + other} == {"946684800.0"}


def test_what_a_bot_prints_is_capped_and_made_safe_and_leaves_room_for_its_error():
    source = "def play(view):\n    print('\\x1b[2J' + 'a' * 100_000)\n    1 / 0"
    output = entries(play(battle(source, seconds=1)))[0].output
    assert output.startswith("\\x1b[2Jaaa")
    assert len(output) < 1100
    assert "line 3: ZeroDivisionError" in output


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("x = 1\ndef play(view:\n    return []\n", r"line \d: SyntaxError"),
        ("import heapq\ndef play(view): pass", "line 1: ModuleNotFoundError"),
        ("def play(view):\n    yield []", "line 2: .*yield"),
        ("while True: pass", "more than 0.5 s"),
        ("def Play(view): pass", "no play function"),
        ("play = 3", "no play function"),
        ("", "no play function"),
        ("def play(): pass", "play must take one argument"),
        ("async def play(view): pass", "play must take one argument"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_the_battle(source, says):
    with pytest.raises(BadInput, match=f"mine.py.*{says}"):
        check_bot(source, "mine.py")


def test_a_file_saved_on_windows_is_the_same_bot(tmp_path):
    (tmp_path / "a.py").write_text(example_bot())
    (tmp_path / "b.py").write_text(example_bot(), encoding="utf-8-sig", newline="\r\n")
    assert read_seat(f"bot:{tmp_path}/a.py").source == read_seat(f"bot:{tmp_path}/b.py").source


def test_without_the_sandbox_the_user_is_told_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "arena_core.players.sandbox", raising=False)
    monkeypatch.setitem(sys.modules, "pydantic_monty", None)
    with pytest.raises(BadInput, match=r"install .pydantic-monty"):
        check_bot(example_bot(), "mine.py")
