import json
from pathlib import Path

import pytest

from arena_core import Battle
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.players.bot import example_bot
from arena_core.records.schema import SeatInfo
from support.contests import answer, command
from support.tables import Table

RELEASED = Path(__file__).parents[3] / "released" / "format-1"
SHORT = {"map": "proving-grounds", "seed": 3, "max_time": "0:30"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines(arguments):
    command(f"dataset {arguments} -o out.jsonl")
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


def call_in(line):
    function = line["messages"][-1]["tool_calls"][0]["function"]
    return function["name"], json.loads(function["arguments"])


def test_a_line_holds_what_was_shown_and_an_answer_that_plays_the_same_battle():
    def start():
        battle = Battle(red="ai:rush", open_radio=True, **SHORT)
        return battle, battle.seat("blue")

    battle, blue = start()
    prompt, shown = blue.prompt(), [blue.observe()]
    shown.append(blue.end_round([{"opener": "blitz"}], notes="Rush. 🙂", radio="Hello"))
    blue.orders([{"produce": "stinger"}])
    shown.append(blue.wait(3, [{"build": "castle"}]))
    shown.append(blue.answer("no JSON"))
    blue.end_round([{"resign": True}], notes="")
    turns = lines(battle.save())

    assert [turn["messages"][1]["content"] for turn in turns] == shown
    assert {turn["messages"][0]["content"] for turn in turns} == {prompt.system}
    assert [tool["function"] for tool in turns[0]["tools"]] == prompt.tools
    assert [result["ok"] for result in turns[1]["results"]] == [True, False]
    assert {(turn["side"], turn["outcome"], turn["exact"]) for turn in turns} == {("blue", "lost", True)}
    assert [turn["faults"] for turn in turns] == [[], [], ["bad_json"], []]
    again, blue = start()
    assert [blue.call(*call_in(turn)) for turn in turns][:2] == shown[1:3]
    assert (again.tick, again.winner) == (battle.tick, "red")


def test_bots_and_agents_need_nothing_but_the_record():
    Path("bot.py").write_text(example_bot())
    Path("mine.py").write_text("def play(seat): seat.end_round([{'produce': 'stinger'}])")
    path = Battle("bot:bot.py", "py:mine.py:play", **SHORT).save()
    for name in ("bot.py", "mine.py"):
        Path(name).unlink()
    assert [turn["side"] for turn in lines(path)] == ["blue", "red"] * 7
    as_text = lines(f"{path} --side red --calls text")
    assert [json.loads(turn["messages"][2]["content"]) for turn in as_text] == [
        {"orders": [{"produce": "stinger"}]}
    ] * 7
    assert "tools" not in as_text[0]


def test_a_models_turns_have_its_own_prompt_and_form():
    settings = {"calls": "text", "observation": "json"}
    model = SeatInfo(kind="model", player="some-model", settings=settings, prompt="Be bold. {briefing}")
    table = Table.__new__(Table)
    table.seat(new_record(model, "scripted", Settings(max_seconds=5)))
    shown = table.blue.observation("json")
    table.end()
    Path("it.json").write_text(table.record.model_dump_json())
    [turn] = lines("it.json")
    system, user, assistant = (message["content"] for message in turn["messages"])
    assert (system[:22], user, assistant) == ("Be bold. BATTLE DRONES", shown, '{"orders":[]}')
    assert turn["outcome"] == "unfinished"


def test_a_branch_has_only_its_own_turns():
    branch = Battle.load(Battle("ai", "ai", **SHORT).save(), at="0:20", blue="seat")
    while not branch.over:
        branch.seat("blue").end_round()
    assert [turn["round"] for turn in lines(branch.save())] == [5, 6]


def test_it_says_so_when_an_earlier_editions_wording_cannot_be_rebuilt():
    prompted = [path for path in RELEASED.glob("*.json") if json.loads(path.read_bytes()).get("prompt")]
    old = min(prompted, key=lambda path: (not json.loads(path.read_bytes())["log"], path.stat().st_size))
    assert "cannot be rebuilt" in command(f"dataset {old}").stderr
    assert {json.loads(line)["exact"] for line in Path("turns.jsonl").read_text().splitlines()} == {False}


def test_with_nothing_to_write_it_says_why_and_leaves_the_old_file():
    Path("turns.jsonl").write_text("kept")
    assert "only commanders" in command(f"dataset {Battle('ai', 'ai', **SHORT).save()}", status=2).stderr
    assert Path("turns.jsonl").read_text() == "kept"


def test_a_record_that_does_not_replay_is_passed_over():
    battle = Battle(**SHORT)
    battle.seat("blue").wait(9)
    false = battle.copy().save()
    false.write_text(false.read_text().replace('"blue":100', '"blue":150'))
    assert answer(f"dataset battles {battle.save()}")["battles"] == 1
