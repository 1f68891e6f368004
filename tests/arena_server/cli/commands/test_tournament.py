from pathlib import Path

import pytest

from support.contests import answer, command, quitter, records_in

pytestmark = pytest.mark.usefixtures("shared_worker")

QUICK = "--maps riverlands --max-time 0:20 --parallel 1"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def points(said):
    return [(place["points"], place["games"]) for place in said["standings"]]


def test_in_a_round_robin_all_meet_all_for_three_points_a_win_and_one_a_draw():
    Path("idle.json").write_text("{}")
    line = f"tournament {quitter(1)} scripted scripted:idle.json {QUICK}"
    said = answer(line)
    assert points(said) == [(8, 4), (8, 4), (0, 4)]
    best, second, worst = (place["player"] for place in said["standings"])
    assert said["standings"][0]["against"] == {
        second: {"wins": 0, "draws": 2, "losses": 0},
        worst: {"wins": 2, "draws": 0, "losses": 0},
    }
    assert ["1", best, "8", "2-2-0", ".", "0-2-0", "2-0-0"] in map(
        str.split, command(line).stdout.splitlines()
    )
    assert len(records_in("battles")) == 6


def test_a_gauntlet_of_one_is_run_against_the_ladder():
    said = answer(f"tournament {quitter(1)} --format gauntlet {QUICK}")
    assert points(said) == [(6, 2), (6, 2), (6, 2), (0, 6)]
    assert set(said["standings"][-1]["against"]) == {
        f"ai:balanced:{level}" for level in ("easy", "normal", "hard")
    }


def test_the_winner_stays_on_the_throne():
    said = answer(f"tournament {quitter(2)} {quitter(1)} {quitter(4)} {quitter(3)} --format throne {QUICK}")
    met = {place["player"]: len(place["against"]) for place in said["standings"]}
    assert "quits-4" in said["throne"]
    assert [met[name] for name in sorted(met)] == [1, 2, 1, 2]


def test_a_folder_of_bots_makes_a_ladder_on_which_an_edited_bot_is_a_new_player():
    bots = Path("bots")
    bots.mkdir()
    (bots / "idle.py").write_text("def play(view):\n    return []\n")
    (bots / "same.py").write_bytes(b"\xef\xbb\xbfdef play(view):\r\n    return []\r\n\r\n")
    (bots / "quits.py").write_text("def play(view):\n    return [{'resign': True}]\n")
    (bots / "notes.txt").write_text("Not a bot.")
    line = f"tournament bots ai:balanced:normal {QUICK}"
    assert "same player as bot:idle" in command(line).stderr
    assert len(records_in("battles")) == 6
    assert "Found 2 battles" in command(f"tournament bots/idle.py bot:bots/quits.py {QUICK}").stderr

    (bots / "quits.py").write_text("def play(view):\n    return [{'resign': True}] * (view['round'] == 2)\n")
    assert "Found 2 battles already played" in command(line).stderr
    rated = answer("ratings battles")
    assert sorted(row["games"] for row in rated) == [4, 4, 6, 6]
    assert len({row["player"] for row in rated if row["player"].startswith("bot:quits")}) == 2


@pytest.mark.parametrize(
    ("seats", "words"), [("scripted scripted", "two different"), ("bot:. scripted", "no bots")]
)
def test_a_field_that_cannot_meet_is_refused(seats, words):
    assert words in command(f"tournament {seats}", status=2).stderr
