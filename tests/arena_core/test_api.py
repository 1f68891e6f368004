import copy
import pickle
import subprocess
import sys

import pytest

from arena_core import BadInput, Battle
from arena_core.battle import engine, turn
from arena_core.battle.copying import copy_of
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.players.bot import example_bot
from arena_core.records.replay import check
from arena_core.records.store import read_record
from support.copies import check_copies, play, record_of

SHORT = {"map": "proving-grounds", "seed": 3, "max_time": "0:30"}


def test_importing_the_package_imports_nothing_else():
    code = "import arena_core, sys; print([m for m in sys.modules if 'arena' in m or 'pydantic' in m])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "['arena_core']\n"


def test_a_battle_writes_nothing_until_it_is_saved_and_then_replays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    battle = Battle(blue="seat", red="ai:any:100", **SHORT)
    blue = battle.seat("blue")
    while not battle.over:
        assert blue.observe("json")["round"] == battle.round
        last = blue.end_round(orders=[{"produce": "harvester"}], notes="Mine first.")
    assert (battle.winner, battle.reason, battle.tick, "draw" in last) == (None, "time", 300, True)
    assert list(tmp_path.iterdir()) == []
    assert check(read_record(battle.save("battles"))) is None


@pytest.mark.parametrize("map", ["riverlands", "random"])
def test_a_battle_starts_from_the_record_that_the_command_would_make(map):
    for seed in (1, 2):
        made = Battle(red="ai:rush:150", map=map, seed=seed, mutators="air-war", round=2, max_time="3:00")
        settings = Settings(map, seed, ("air-war",), round_seconds=2, max_seconds=180)
        expected = new_record("seat", "ai:rush:150", settings).model_dump(mode="json")
        assert record_of(made) | {"created": ""} == expected | {"created": ""}


def test_an_edited_rules_file_is_read_again(tmp_path):
    rules = tmp_path / "rules.toml"
    for scrap in (1000, 22000):
        rules.write_text(f"[start]\nscrap = {scrap}\n")
        assert Battle(rules=rules).seat("blue").observe("json")["scrap"] == scrap


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"blue": "saet"}, "did you mean seat?"),
        ({"red": "gpt-6"}, "llm battledrones run"),
        ({"red": None}, "is not seat"),
        ({"map": "riverland"}, "riverlands"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": 2**60}, "at most"),
        ({"max_time": 180}, "M:SS"),
        ({"mutators": ["air-wra"]}, "air-war"),
        ({"mutators": [1]}, "Unknown mutator"),
    ],
)
def test_a_bad_keyword_is_refused_with_its_cause(keywords, says):
    with pytest.raises(BadInput, match=says):
        Battle(**keywords)


def test_only_a_seat_can_be_taken():
    with pytest.raises(BadInput, match="Red is played by ai:balanced:easy"):
        Battle().seat("red")
    with pytest.raises(BadInput, match="did you mean blue"):
        Battle().seat("bleu")


def test_a_battle_with_no_seat_is_played_at_once():
    assert Battle("ai:rush", "scripted", **SHORT).over


def test_two_seats_need_not_look_before_they_give_orders():
    battle = Battle("seat", "seat", **SHORT)
    for number in range(3):
        assert battle.seat("blue").end_round(notes=f"{number}") == "Your round has ended."
        assert battle.seat("red").end_round().startswith(f"ROUND {number + 1}/")
    assert battle.seat("blue").observe("json")["notes"] == "2"


def test_saving_again_updates_its_own_file_and_no_other(tmp_path):
    battle = Battle(**SHORT)
    first = battle.save(tmp_path)
    play(battle, 3)
    assert (battle.save(tmp_path), read_record(first).tick) == (first, 100)
    others = {battle.copy().save(tmp_path), Battle.load(first).save(tmp_path)}
    assert len(others | {first}) == 3
    first.write_text("someone else's")
    assert (battle.save(tmp_path) != first, first.read_text()) == (True, "someone else's")


def test_a_loaded_battle_goes_on_as_if_it_had_never_stopped(tmp_path):
    battle = Battle(red="ai:rush", **SHORT)
    play(battle, 3)
    loaded = Battle.load(battle.save(tmp_path))
    assert play(loaded, 9) == play(battle, 9)
    assert record_of(loaded)["hashes"] == record_of(battle)["hashes"]


def test_loading_at_a_time_branches_with_new_players(tmp_path):
    path = Battle("ai:rush", "ai:boom", **SHORT).save(tmp_path)
    assert Battle.load(path).over
    branch = Battle.load(path, at="0:12", red="seat")
    assert (branch.tick, branch.round, list(branch.seats)) == (100, 3, ["red"])
    branch.seat("red").end_round([{"resign": True}])
    record = read_record(branch.save(tmp_path))
    assert (record.branch.record, record.end.winner, check(record)) == (path.stem, "blue", None)


def test_a_models_seat_must_be_given_to_someone(tmp_path):
    (tmp_path / "it.json").write_text(new_record("some-model", "ai").model_dump_json())
    with pytest.raises(BadInput, match='blue="seat"'):
        Battle.load(tmp_path / "it.json")


def test_a_copy_plays_on_as_its_original_against_a_commander():
    check_copies("ai:rush:normal", map="proving-grounds")


def test_a_copy_plays_on_as_its_original_against_a_bot(tmp_path):
    forgetful = "\nimport random\nfirst, seen = play, []\ndef play(view):\n"
    forgetful += "    seen.append(random.random())\n    print(sum(seen))\n    return first(view)\n"
    (tmp_path / "bot.py").write_text(example_bot() + forgetful)
    check_copies(f"bot:{tmp_path}/bot.py", 3, 9, max_time="0:45")


def test_deepcopy_gives_a_copy():
    battle = Battle(**SHORT)
    copy.deepcopy(battle).seat("blue").end_round()
    assert battle.round == 0


def test_pickling_is_refused_with_what_to_do_instead():
    with pytest.raises(TypeError, match="save it"):
        pickle.dumps(Battle(**SHORT))


def test_a_tool_call_can_be_passed_on_as_a_provider_gives_it():
    blue = Battle(**SHORT).seat("blue")
    assert blue.call("look", '{"x": 3, "y": 4}') == blue.look(3, 4)
    for tool, arguments, says in [
        ("end_round", '{"orders": [', "one JSON object"),
        (None, {}, "Unknown tool"),
    ]:
        with pytest.raises(BadInput, match=says):
            blue.call(tool, arguments)
    assert blue.observe("json")["round"] == 0


def test_cached_tokens_are_part_of_the_input():
    with pytest.raises(BadInput, match="includes the cached"):
        Battle(**SHORT).seat("blue").spend(input=400, cached=4800)


def test_a_chain_of_any_length_can_be_copied():
    class Link:
        def __init__(self, before):
            self.before = [before]

    chain = None
    for _ in range(3 * sys.getrecursionlimit()):
        chain = Link(chain)
    twin = copy_of(chain)
    while chain:
        assert twin is not chain
        chain, twin = chain.before[0], twin.before[0]
    assert twin is None


def interrupt(monkeypatch, module, name, after):
    """Ctrl-C, just after this many calls of a function."""
    real, calls = getattr(module, name), []

    def counted(*arguments):
        calls.append(real(*arguments))
        if len(calls) == after:
            raise KeyboardInterrupt
        return calls[-1]

    monkeypatch.setattr(module, name, counted)


@pytest.mark.parametrize(("module", "name", "after"), [(engine, "step", 23), (turn, "take", 1)])
@pytest.mark.parametrize("red", ["ai:rush", "seat"])
def test_a_call_that_is_interrupted_is_undone_and_nothing_else_is(monkeypatch, red, module, name, after):
    def played(interrupted):
        battle = Battle(red=red, **SHORT)
        blue = battle.seat("blue")
        while not battle.over:
            if red == "seat":
                battle.seat("red").end_round([{"produce": "stinger"}])
            blue.orders([{"produce": "stinger"}])
            blue.spend(input=5)
            if interrupted and battle.round == 2:
                interrupt(monkeypatch, module, name, after)
                with pytest.raises(KeyboardInterrupt):
                    blue.end_round([{"produce": "harvester"}])
                assert (battle.round, battle.tick, blue.open) == (2, 50, True)
            blue.end_round([{"produce": "harvester"}])
        return record_of(battle) | {"created": ""}

    assert played(False) == played(True)


def test_a_wait_that_is_interrupted_goes_on_to_its_end(monkeypatch):
    battle = Battle(red="scripted", **SHORT)
    blue = battle.seat("blue")
    blue.end_round()
    interrupt(monkeypatch, engine, "step", 70)
    with pytest.raises(KeyboardInterrupt):
        blue.wait(4)
    assert (battle.round, blue.open) == (5, True)


@pytest.mark.parametrize("text", ["I attack!", '{"orders": [', '{"order": []}', "[" * 100_000, None, 7])
def test_an_answer_that_cannot_be_read_loses_the_round_and_says_why(text):
    battle = Battle(**SHORT)
    shown = battle.seat("blue").answer(text)
    assert (shown.startswith("ROUND 1/"), "could not be read" in shown) == (True, True)
    assert record_of(battle)["log"][0]["faults"] == ["bad_json"]


def test_an_answer_may_stand_in_a_code_fence():
    answer = 'My move:\n```json\n{"orders": [{"opener": "blitz"}], "round": 7}\n```'
    assert "1. ok opener blitz" in Battle().seat("blue").answer(answer)
