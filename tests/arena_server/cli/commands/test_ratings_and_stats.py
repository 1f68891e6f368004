import csv
import io
import json
from pathlib import Path

import pytest

from arena_core.analysis.stats.tables import Stats
from arena_core.battle.new import new_record
from arena_core.records.schema import (
    End,
    Entry,
    RecordHead,
    RecordWithLog,
    Result,
    Sample,
    SeatInfo,
    Spend,
    Standing,
    Usage,
)
from arena_core.records.store import read_part, read_record
from arena_core.records.summary import Summary
from support.contests import answer, command
from support.results import ended, mirror_pairs, save

NORMAL = "ai:balanced:normal"
LONG = "anthropic/claude-opus-5-20261011,context=last:3,thinking_effort=high"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sample(tick, army, **units):
    standing = Standing(army=army, scrap=100, income=600, units=units, buildings=0, uplinks=1, hq=100)
    return Sample(tick=tick, blue=standing, red=standing.model_copy(update={"army": 0}))


def busy(player="opus", winner="blue", army=500, **changes):
    """A battle in which blue gave five orders over two rounds, and paid for them."""
    refusals = [("syntax", "No such order"), ("rule", "Costs 275, you have 190"), ("fog", "Not in sight")]
    results = [Result(ok=False, refusal=kind, message=message) for kind, message in refusals]
    results += [
        Result(ok=True, message="ok"),
        Result(ok=False, refusal="rule", message="Costs 1,600, you have 5"),
    ]
    return ended(
        player,
        NORMAL,
        winner,
        openers={"blue": "blitz", "red": "industry"},
        log=[
            Entry(round=0, side="blue", faults=["bad_json"], usage=Usage(seconds=1)),
            Entry(round=1, side="blue", orders=[{}] * 5, results=results, usage=Usage(seconds=5)),
        ],
        usage={
            "blue": Usage(input=2_000_000, cached=1_000_000, output=100_000, cost=3, seconds=6),
            "red": Usage(),
        },
        timeline=[sample(0, 0), sample(100, 1), sample(600, army, stinger=army // 100)],
        **changes,
    )


def test_ratings_are_a_list_best_first_and_bad_files_are_named_and_skipped():
    folder = save(Path("battles"), mirror_pairs("weak", NORMAL, 0, 1) + mirror_pairs("strong", NORMAL, 2, 1))
    good = next(folder.iterdir()).read_text()
    (folder / "cut.json").write_text(good[:500])
    (folder / "package.json").write_text('{"name": "left-pad"}')
    (folder / "future.json").write_text(json.dumps(json.loads(good) | {"v": 2, "version": "7.1.0"}))
    done = command("ratings battles --json")
    assert [(row["player"], row["games"]) for row in json.loads(done.stdout)] == [
        ("strong", 4),
        (NORMAL, 8),
        ("weak", 4),
    ]
    cut, future, foreign = done.stderr.splitlines()
    assert "cut.json" in cut and "package.json" in foreign and "7.1.0" in future


@pytest.mark.parametrize("name", ["ratings", "stats"])
def test_with_nothing_to_read_there_is_no_table(name):
    Path("a.json").write_text("[]")
    Path("b.json").write_text("")
    assert "a.json" in command(f"{name} a.json", status=2).stderr
    assert "None of those" in command(f"{name} a.json b.json", status=2).stderr


@pytest.mark.parametrize("columns", [80, 120])
@pytest.mark.parametrize("name", ["ratings", "stats"])
def test_tables_fit_the_terminal_and_cut_nothing(name, columns):
    save(Path("battles"), [busy(LONG), busy(LONG, "red"), busy("[red]x\x1b[2J")])
    printed = command(f"{name} battles", columns=columns).stdout
    assert max(map(len, printed.splitlines())) <= columns
    assert "…" not in printed
    assert "[red]x\\x1b[2J" in printed


def test_stats_add_up_results_refusals_faults_time_and_money():
    late = End(tick=6000, winner="red", reason="resign")
    save(Path("battles"), [busy(), busy(army=1000, end=late, map="frostbite"), busy(army=300, end=None)])
    said = answer("stats battles")
    assert said["summary"] == {
        "battles": 3,
        "finished": 2,
        "draws": 0,
        "reasons": {"hq": 1, "resign": 1},
        "shortest_seconds": 300,
        "median_seconds": 450,
        "longest_seconds": 600,
    }
    [opus] = [row for row in said["players"] if row["player"] == "opus"]
    expected = {"games": 2, "wins": 1, "score": 0.5, "orders": 15, "syntax": 3, "rule": 6, "fog": 3}
    expected |= {
        "refusal_rate": 0.6,
        "faults": {"bad_json": 3},
        "seconds_per_round": 3,
        "longest_round_seconds": 5,
    }
    expected |= {"input": 6_000_000, "cost": 9, "cost_per_battle": 3, "cost_per_win": 9}
    assert {name: opus[name] for name in expected} == expected
    assert [(row["map"], row["wins"]) for row in said["maps"] if row["player"] == "opus"] == [
        ("frostbite", 0),
        ("riverlands", 1),
    ]
    for table, values in ("colours", ["blue", "red"]), ("openers", ["blitz", "industry"]):
        overall = [(row[table[:-1]], row["score"]) for row in said[table] if row["player"] is None]
        assert overall == [(value, 0.5) for value in values]
    [minute] = [row for row in said["minutes"] if row["player"] == "opus"]
    assert (minute["minute"], minute["army"], minute["units"]) == (1, 600, {"stinger": 6})
    assert [(row["times"], row["class"]) for row in said["mistakes"]] == [(6, "rule"), (3, "syntax")]


def test_reading_part_a_record_loses_nothing_that_is_counted():
    [path] = save(Path("battles"), [busy(max_ticks=3000, open_radio=True)]).iterdir()
    whole, partly_read = Stats(), Stats()
    list(whole.read([(path, read_record(path))]))
    list(partly_read.read([(path, read_part(path, RecordWithLog))]))
    assert partly_read.tables() == whole.tables()
    assert Summary.of(read_part(path, RecordHead)) == Summary.of(read_record(path))


def test_a_copy_of_a_record_is_not_paid_for_twice():
    records = [busy(), busy()]
    save(Path("battles"), records), save(Path("backup"), records)
    said = answer("stats battles backup")
    assert (said["players"][0]["cost"], said["notes"]) == (6, ["Left out 2 duplicates."])


def test_prices_reprice_the_models_that_they_name():
    save(Path("battles"), [busy("opus"), busy("sol")])
    Path("prices.toml").write_text("[opus]\ninput = 10\ncached = 1\noutput = 50\n")
    rows = answer("stats battles --prices prices.toml --table players")
    assert {row["player"]: row["cost"] for row in rows} == {"opus": 16, "sol": 3, NORMAL: 0}


@pytest.mark.parametrize("table", ["battles", "players", "maps", "minutes", "mistakes"])
def test_a_name_like_a_formula_stays_text_in_csv(table):
    save(Path("battles"), [busy('=HYPERLINK("x","y")'), busy()])
    rows = list(csv.DictReader(io.StringIO(command(f"stats battles --csv --table {table}").stdout)))
    assert {'\'=HYPERLINK("x","y")', "opus"} <= {row["player"] for row in rows}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_stats_of_one_record_tell_its_story():
    path = answer("run --blue ai:rush:hard --red scripted --map proving-grounds --seed 1 --max-time 1:10")[
        "record"
    ]
    moments = answer(f"stats {path}")["chronicle"]
    printed = " ".join(command(f"stats {path}").stdout.split())
    assert moments[-1]["kind"] == "ending"
    assert all(moment["text"] in printed for moment in moments)
    assert "minute by minute" in printed


def test_ratings_show_their_progress_only_in_a_terminal(monkeypatch):
    line = f"ratings {Path(__file__).parents[4] / 'battles/showcase'} --json"
    assert "Reading" not in command(line).stderr
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    said = command(line).stderr
    assert ("Reading" in said, "Rating" in said, "100%" in said) == (True, True, True)


def test_subfolders_are_read_once_when_asked_and_suggested_when_not():
    Path("all/series").mkdir(parents=True)
    save(Path("all/series/first"), [busy()]), save(Path("all/.trash"), [busy()])
    Path("all/series/loop").symlink_to(Path("all").resolve())
    assert "add --recursive" in command("ratings all", status=2).stderr
    said = answer("stats all all/series --recursive --table battles")
    assert len(said) == 2


def test_what_the_record_cannot_know_is_blank_and_doubtful_spending_stands_apart():
    record = ended(
        SeatInfo(kind="seat", player="seat:Ada"), "opus", possibly_spent=[(1, "red", Spend(cost=2))]
    )
    record.usage["red"].add(Spend(cost=None, seconds=3))
    save(Path("battles"), [record])
    rows = csv.DictReader(io.StringIO(command("stats battles --csv").stdout))
    assert [[row[name] for name in ("input", "seconds", "cost", "possibly_spent")] for row in rows] == [
        ["", "", "", "0.0"],
        ["", "3.0", "", "2.0"],
    ]
    assert "possibly also" in command("stats battles --table players").stdout


@pytest.mark.parametrize("name", ["ratings", "stats"])
def test_a_python_player_is_marked_as_not_sealed_from_the_fog(name):
    save(Path("battles"), mirror_pairs(SeatInfo(kind="py", player="py:agent:play"), NORMAL, 2))
    printed = command(f"{name} battles").stdout
    assert ("py:agent:play *" in printed, "* Not sealed from the fog" in printed) == (True, True)


def test_a_records_file_name_tells_two_settings_of_a_model_apart():
    low, high = (
        SeatInfo(kind="model", player="a/sol", settings={"effort": each}) for each in ("low", "high")
    )
    assert "-sol-low-vs-sol-high-" in new_record(low, high).id
