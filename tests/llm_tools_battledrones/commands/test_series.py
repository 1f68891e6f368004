import json
import sqlite3
import threading
from pathlib import Path

import pytest

from llm_tools_battledrones.commands import main
from llm_tools_battledrones.driver.battle_log import BattleLog
from support.contests import answer, command, records_in
from support.model_battles import Played, start
from support.provider import Failure, Provider, Reply, end_round, rush
from support.serving import eventually

QUICK = "--maps riverlands --max-time 0:05"
ROUNDS = 2  # round 0 and one more


@pytest.fixture
def provider(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Provider() as provider:
        for name, value in provider.install(tmp_path / "llm").items():
            monkeypatch.setenv(name, value)
        yield provider


def play(line, status=0):
    return answer(f"{line} {QUICK}", status, main)


def test_parallel_battles_ask_their_models_at_the_same_time(provider):
    together = threading.Barrier(4, timeout=60)
    provider.script = lambda request: (together.wait(), rush(request))[1]
    said = play("series --a fake --a-option context full --b scripted --seeds 2 --parallel 4")
    assert (len(said["records"]), said["a"]["player"]) == (4, "fake,context=full")
    assert provider.count == 4 * ROUNDS


def test_one_cost_cap_covers_the_series_and_going_on_pays_for_nothing_twice(provider):
    Path("prices.toml").write_text("[fake]\ninput = 0\noutput = 1000\n")
    provider.script = lambda request: Reply(rush(request).calls, output=100)  # ten cents
    line = (
        "series --a fake --b scripted --seeds 2 --prices prices.toml --max-output-tokens 100 --max-cost 0.55"
    )
    paused = command(f"{line} {QUICK}", 3, main)
    assert "--max-cost 0.55" in paused.stderr and "when run again" in paused.stderr
    assert (provider.count, len(records_in("battles"))) == (2 * ROUNDS, 2)
    assert "the next battle could cost $0.20" in paused.stderr
    said = play(line)
    assert provider.count == 4 * ROUNDS
    assert said["a"]["cost"] == pytest.approx(0.8)
    assert play(line) == said
    assert (provider.count, len(records_in("battles"))) == (4 * ROUNDS, 4)


def test_a_cap_that_fits_one_battle_of_two_finishes_one(provider):
    provider.script = lambda request: Reply(rush(request).calls, output=295)
    command(
        f"series --a fake,price=0/1000 --b scripted --max-output-tokens 300 --max-cost 1 {QUICK}", 3, main
    )
    [record] = records_in("battles")
    assert record["end"] and record["usage"]["blue"]["cost"] == pytest.approx(0.59)


def test_a_cap_with_room_to_spare_still_plays_battles_side_by_side(provider):
    together = threading.Barrier(2, timeout=60)
    provider.script = lambda request: (together.wait(), rush(request))[1]
    assert len(play("series --a fake,price=1/1 --b scripted --max-cost 1")["records"]) == 2


def test_a_lesson_that_could_not_be_logged_is_counted_and_not_bought_again(provider, monkeypatch):
    answered = BattleLog.answered

    async def full_disk(self, answer, **placing):
        if placing.get("lesson"):
            raise sqlite3.OperationalError("database or disk is full")
        await answered(self, answer, **placing)

    line = "series --a fake --b scripted --playbook"
    with monkeypatch.context() as patch:
        patch.setattr(BattleLog, "answered", full_disk)
        play(line, status=3)
    second = json.loads(Path(play(line)["records"][1]).read_text())
    assert (second["seats"]["red"]["source"], second["usage"]["red"]["responses"]) == ("Noted.", ROUNDS + 1)
    assert provider.count == 2 * ROUNDS + 1


@pytest.mark.slow
def test_a_series_and_a_tournament_that_share_a_meeting_pay_for_it_once(provider):
    waiting = threading.Event()
    provider.script = lambda request: (waiting.wait(120), rush(request))[1]
    with start(*f"series --a fake --b scripted {QUICK}".split()) as series:
        eventually(lambda: provider.count == 2, seconds=120)
        with start(*f"tournament fake scripted ai:rush:easy {QUICK}".split()) as tournament:
            assert any("Waiting for another command" in line for line in tournament.stderr)
            waiting.set()
            assert (tournament.wait(200), series.wait(200)) == (0, 0)
    assert (provider.count, len(records_in("battles"))) == (4 * ROUNDS, 6)


def test_one_failed_battle_does_not_stop_the_rest(provider):
    provider.script = lambda request: Failure(400) if request.number == 1 else rush(request)
    line = "series --a fake --b scripted --seeds 2 --parallel 1"
    assert len(play(line, status=3)["records"]) == 3
    assert len(play(line)["records"]) == 4
    assert provider.count == 4 * ROUNDS + 1


def test_a_player_that_always_fails_is_given_up_and_the_others_play_on(provider):
    provider.script = lambda request: Failure(401)
    said = play("tournament scripted fake-b ai:rush:easy --format gauntlet --seeds 3 --parallel 1", status=3)
    games = {place["player"]: place["games"] for place in said["standings"]}
    assert games == {"scripted": 6, "fake-b": 0, "ai:rush:easy": 6}
    assert provider.count == 4


def test_the_throne_waits_for_a_bout_that_is_not_finished(provider):
    provider.script = lambda request: Failure(401)
    said = play("tournament fake scripted ai:rush:easy --format throne", status=3)
    assert (said["records"], len(records_in("battles"))) == ([], 2)


def test_a_learner_rewrites_its_playbook_from_its_own_side_and_has_a_row_of_its_own(provider):
    lessons = []

    def script(request):
        if request.round is not None:
            return end_round(notes=f"Secret of {request.model}.")
        lessons.append(request.said[-1][1])
        return Failure(400) if len(lessons) == 2 else Reply(text=f"Lesson {len(lessons)}.", output=1000)

    provider.script = script
    line = "series --a fake --b fake-b --playbook a --parallel 4"
    play(line)
    play(f"{line} --seeds 2", status=3)
    said = play(f"{line} --seeds 2")

    records = {record["id"]: record for record in records_in("battles")}
    sides = zip(said["records"], ["blue", "red"] * 2, strict=True)
    playbooks = [records[Path(path).stem]["seats"][colour]["source"] for path, colour in sides]
    assert playbooks == ["", "Lesson 1.", "Lesson 3.", "Lesson 4."]
    assert "Lesson 3." in lessons[3]
    assert all("Secret of fake." in lesson and "fake-b" not in lesson for lesson in lessons)
    assert all("Your side's habits" in lesson and "win chance" not in lesson for lesson in lessons)
    assert sum("Lesson 4." in request.system for request in provider.requests) == ROUNDS
    second = Played(0, "", Path(said["records"][1]))
    assert second.query("select round, side from thinking where text = 'Lesson 1.'") == [(0, "red")]
    [(output,)] = second.query("select output_tokens from spend where side = 'red'")
    assert output == second.record["usage"]["red"]["output"] > 1000
    assert {row["player"] for row in answer("ratings battles")} == {"fake-b", "fake,playbook=true"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--a fake --b scripted --playbook b", "none in seat b"),
        ("--a fake --b fake-d", "did you mean"),
        ("--a fake-c --b scripted --max-cost 1", "needs a price"),
    ],
)
def test_bad_input_is_refused_before_anything_is_paid_for(provider, flags, words):
    assert words in command(f"series {flags}", 2, main).stderr
    assert (provider.count, Path("battles").exists()) == (0, False)
