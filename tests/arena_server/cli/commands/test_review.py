import csv
import io
import shlex
from pathlib import Path

import pytest

from arena_core.analysis.review import stored_review
from arena_core.drills import dealt
from arena_core.records.replay import Replay
from arena_core.records.store import read_record
from support.contests import answer, command
from support.reviews import reviewed, scripted_battle, sellout, sellout_review
from support.watching import MARKUP, saved

RELEASED = Path(__file__).parents[3] / "released"
RAW = f"\x1b[2J\x1b]0;title\x07[bold]loud[/bold] [/nothing]\n{MARKUP}"


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """In full, since the shared worker stays in the folder where it began."""
    monkeypatch.chdir(tmp_path)
    return reviewed(tmp_path / "played" / "sellout.json")


def refusal(line):
    done = command(line, status=2)
    [sentence] = done.stderr.strip().splitlines()
    assert done.stdout == ""
    return sentence


def last_command(done):
    return done.stdout.splitlines()[-1].split(maxsplit=1)[1]


def test_two_processes_make_the_same_review_as_none_and_keep_it(path):
    path.with_suffix(".review").unlink()
    printed = answer(f"review {path} --parallel 2")
    assert stored_review(path) == sellout_review()
    assert printed.pop("usual_habits")
    assert printed == {"record": str(path), **sellout_review().model_dump(mode="json", exclude={"source"})}


@pytest.mark.usefixtures("shared_worker")
class TestWithOneWorker:
    def test_a_review_has_the_verdict_the_chance_the_evidence_and_the_habits(self, path):
        said = command(f"review {path}").stdout
        for part in (
            sellout_review().verdict,
            "blue's win chance",
            "Red, round 2 at 0:05: ",
            'Its orders: {"sell": "#4"}',
            "Its notes: Cash is king",
            "Instead: keeping it at work, for 30 s.",
            "No alternative that was tried for blue",
            "a normal commander",
        ):
            assert part in said

    def test_what_a_player_wrote_stays_text(self, path):
        record, review = sellout(), sellout_review()
        record.seats["red"].player = f"seat:{RAW}"
        review.mistakes[0].notes = review.mistakes[0].radio = review.mistakes[0].orders[0].message = RAW
        review.mistakes[0].orders[0].ok = False
        saved(record, path)
        saved(review, path.with_suffix(".review"))
        for line in (path, f"{path} --markdown", f"{path} --csv", path.parent, f"{path} --habits"):
            assert not {"\x1b", "\x07"} & set(command(f"review {line}").output), line
        assert f"[bold]loud[/bold] [/nothing] {MARKUP}" in command(f"review {path}").stdout

    def test_csv_has_only_tables_on_standard_output(self, path):
        done = command(f"review {path} --csv")
        assert ["tick", "chance"] in csv.reader(io.StringIO(done.stdout))
        assert "To watch" in done.stderr
        assert "To watch" not in done.stdout

    def test_an_alternative_is_saved_as_a_branch_that_replays(self, path):
        printed = answer(f"review {path} --alternative 1 --out branches")
        branch = read_record(Path(printed["record"]))
        replay = Replay(branch)
        assert max(world.tick for world in replay.ticks()) == branch.tick > sellout().tick
        assert (replay.diverged, branch.branch.tick) == (None, printed["mistake"]["tick"])

    def test_habits_are_pooled_by_player_and_make_no_review(self, path):
        path.with_suffix(".review").unlink()
        saved(sellout("blue"), path.with_name("other.json"))
        saved(sellout(), path.with_name("twice.json"))
        printed = answer(f"review {path.parent} --habits")
        assert [(one["player"], one["battles"]) for one in printed["players"]] == [
            ("seat:Ada", 2),
            ("seat:Bob", 2),
        ]
        assert printed["reviews"] == list(path.parent.glob("*.review")) == []

    def test_a_folder_ends_with_the_command_for_one_battle(self, tmp_path):
        folder = reviewed(tmp_path / "my battles" / "it's lost.json").parent
        done = command(f"review {shlex.quote(str(folder))}")
        assert "Red lost." in done.stdout
        assert "Keeping it at work did better." in command(last_command(done)).stdout

    def test_a_folder_passes_over_what_cannot_be_reviewed(self, path):
        Path("played/package.json").write_text("{}")
        saved(diverging(), Path("played/changed.json"))
        done = command(f"review {path.parent}")
        assert "Red lost." in done.stdout
        assert "package.json" in done.stderr
        assert "diverges from its record" in done.stderr

    @pytest.mark.parametrize("rounds", [-1, 0, 2])
    def test_an_unfinished_battle_is_said_to_have_no_result(self, rounds):
        path = saved(scripted_battle(rounds), Path("begun.json"))
        assert "The battle has no result" in command(f"review {path}").stdout

    def test_a_released_record_is_reviewed_as_uncalibrated(self):
        records = [read_record(path) for path in (RELEASED / "format-1").glob("*.json")]
        shortest = min((record for record in records if record.end and record.tick), key=lambda one: one.tick)
        path = saved(shortest, Path("old.json"))
        assert "uncalibrated" in command(f"review {path}").stdout

    def test_a_drill_is_refused(self):
        record = dealt("roll-call", 1)
        assert "is a drill, which has a score" in refusal(f"review {saved(record, Path('drill.json'))}")

    def test_a_damaged_record_is_refused(self, path):
        assert "diverges from its record" in refusal(f"review {saved(diverging(), Path('changed.json'))}")
        path.write_bytes(path.read_bytes()[:500])
        assert str(path) in refusal(f"review {path}")

    @pytest.mark.parametrize(
        ("line", "says"),
        [
            ("nowhere.json", "There is no record or folder at nowhere.json."),
            (".", "has no records of its own"),
            ("played/sellout.review", "sellout.review"),
            ("played/sellout.json --alternative 9", "so there is no mistake 9."),
            ("played --alternative 1", "take one record"),
            ("played/sellout.json --habits --watch", "take one record"),
            ("played/sellout.json --watch --json", "Give only one of"),
        ],
    )
    def test_bad_input_gets_one_sentence(self, line, says):
        assert says in refusal(f"review {line}")


def diverging():
    record = sellout("blue")
    record.turns = [turn for turn in record.turns if turn[0] != 50]
    return record
