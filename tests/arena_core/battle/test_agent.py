import json
import sys
import textwrap

import pytest

from arena_core import BadInput, Battle
from arena_core.editions import PROMPT_VERSION
from arena_core.players.specs import read_seat
from arena_core.records.identity import Identity
from arena_core.records.replay import check
from arena_core.records.store import read_record
from support.copies import check_copies, record_of

SHORT = {"map": "proving-grounds", "seed": 3, "max_time": "0:30"}
COUNTER = """
class Agent:
    def __init__(self):
        self.turns = 0

    def __call__(self, seat):
        self.turns += 1
        self.first_seat = getattr(self, "first_seat", seat)
        self.first_seat.spend(input=100, output=10, cost=0.5)
        seat.end_round([{"produce": "stinger"}], notes=f"turn {self.turns}")
"""


@pytest.fixture
def agent(tmp_path, monkeypatch):
    """Writes agent.py in the working folder, and returns the seat that names it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(source, name="play"):
        (tmp_path / "agent.py").write_text(textwrap.dedent(source), encoding="utf-8")
        return f"py:agent.py:{name}"

    return write


def entries(battle, side="blue"):
    return [entry for entry in record_of(battle)["log"] if entry["side"] == side]


def test_a_class_is_made_once_for_each_seat_and_its_spending_is_recorded(agent):
    spec = agent(COUNTER, "Agent")
    battle = Battle(spec, spec, **SHORT)
    record = read_record(battle.save())
    assert [entry.notes for entry in record.log[-2:]] == ["turn 7", "turn 7"]
    assert (record.usage["red"].cost, record.log[0].usage.input, check(record)) == (3.5, 100, None)
    assert record.seats["blue"].player == "py:agent:Agent"
    assert record.prompt == PROMPT_VERSION  # It can read the same words as a model.
    assert "agent.py" not in record.model_dump_json()


def test_an_agent_may_wait_return_its_orders_or_leave_its_round_open(agent):
    spec = agent("""
        def play(seat):
            number = seat.observe("json")["round"]
            if number == 0:
                return [{"opener": "blitz"}]
            if number == 1:
                return seat.wait(4)
            seat.orders([{"produce": "harvester"}])
    """)
    taken = [(entry["round"], len(entry["orders"])) for entry in entries(Battle(spec, "scripted", **SHORT))]
    assert taken == [(0, 1), (1, 0), (5, 1), (6, 1)]


@pytest.mark.parametrize(
    ("statement", "says"),
    [
        ("{}['scrap']", "KeyError: 'scrap'"),
        ("raise SystemExit(1)", "SystemExit: 1"),
        ("raise __import__('asyncio').CancelledError", "CancelledError"),
        ("seat.look(-5, 0)", "BadInput: -5,0 is off the map"),
        ("while True: seat.end_round()", "BadInput: Your turn has ended"),
    ],
)
def test_an_agent_that_raises_loses_its_round_and_the_line_is_shown_once(agent, caplog, statement, says):
    spec = agent(f"def play(seat):\n    seat.orders({{'produce': 'harvester'}})\n    {statement}")
    log = entries(Battle(spec, "scripted", **SHORT))
    assert [(entry["faults"], entry["orders"]) for entry in log] == [(["error"], [])] * 7
    assert log[0]["output"].startswith(f"agent.py, line 3: {says}")
    assert caplog.messages == [f"py:agent:play lost round 0: {log[0]['output']}"]


@pytest.mark.parametrize(
    ("source", "spec", "says"),
    [
        ("", "py:agent.py", "py:agent.py:play"),
        ("", "py:other.py:play", "No such file"),
        ("", "py:no_such_module:play", "Cannot import no_such_module: ModuleNotFoundError"),
        ("def plays(seat): ...", "py:agent.py:play", "did you mean plays"),
        ("\ndef play(seat:", "py:agent.py:play", "agent.py, line 2: SyntaxError"),
        ("\nimport no_such_module", "py:agent.py:play", "agent.py, line 2: ModuleNotFoundError"),
        ("async def play(seat): ...", "py:agent.py:play", "not async"),
        ("def play(seat): yield", "py:agent.py:play", "does not yield"),
        ("def play(): ...", "py:agent.py:play", "one seat"),
        ("class play: ...", "py:agent.py:play", "__call__"),
        ("play = 3", "py:agent.py:play", "must be a function"),
    ],
)
def test_what_cannot_play_is_refused_with_its_cause(agent, source, spec, says):
    agent(source)
    with pytest.raises(BadInput, match=says):
        read_seat(spec)


def test_a_module_in_the_working_folder_can_be_named(agent, tmp_path):
    (tmp_path / "my_own_agent.py").write_text(COUNTER)
    assert entries(Battle("py:my_own_agent:Agent", **SHORT))[-1]["notes"] == "turn 7"


def test_an_agent_is_known_by_its_name_and_content_however_the_file_is_saved(agent):
    def key(source, name="Agent"):
        return Identity.of(read_seat(agent(source + "Other = Agent\n", name))).key

    assert key(COUNTER) == key("\ufeff" + COUNTER.replace("\n", " \r\n")) == key(COUNTER.replace("\n", "\r"))
    assert len({key(COUNTER), key(COUNTER, "Other"), key(COUNTER.replace("0.5", "0.6"))}) == 3


def test_a_record_never_imports_an_agent_and_one_named_again_is_not_called_for_past_rounds(agent, tmp_path):
    spec = agent(COUNTER, "Agent")
    battle = Battle("seat", spec, **SHORT)
    for _ in range(4):
        battle.seat("blue").end_round()
    path = battle.save()
    stored = json.loads(path.read_text())
    stored["seats"]["red"]["address"] = [str(tmp_path / "agent.py"), "Agent", str(tmp_path)]
    path.write_text(json.dumps(stored))
    with pytest.raises(BadInput, match="a record cannot start"):
        Battle.load(path)
    loaded = Battle.load(path, red=spec)
    loaded.seat("blue").end_round()
    assert [entry["notes"] for entry in entries(loaded, "red")[-2:]] == ["turn 4", "turn 1"]
    assert record_of(loaded)["branch"] is None


def test_a_copy_has_an_agent_of_its_own(agent):
    check_copies(agent(COUNTER, "Agent"), 1, 4, map="proving-grounds")


def test_an_interrupted_agent_keeps_its_memory_and_its_spending(agent):
    spec = agent(COUNTER + "        if self.turns == 3:\n            raise KeyboardInterrupt\n", "Agent")
    battle = Battle("seat", spec, **SHORT)
    with pytest.raises(KeyboardInterrupt):
        battle.seat("blue").end_round()
        battle.seat("blue").wait(2)
    assert [entry["notes"] for entry in entries(battle, "red")] == ["turn 1", "turn 2", "turn 4"]
    assert record_of(battle)["usage"]["red"]["responses"] == 4
