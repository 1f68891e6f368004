import csv
import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from rich.console import Console

from arena_core.contests.bench import baselines
from arena_core.contests.bench.card import ReportCard
from arena_core.contests.bench.words import warnings
from arena_core.editions import EDITION
from arena_server.cli.terminal.bench import WHISKERS, show_ranking
from support.benches import DRILLS, STOP, record_of, shorten, without_paths
from support.contests import answer, command, quitter, records_in
from support.serving import BIN, eventually

pytestmark = pytest.mark.usefixtures("shared_worker")
QUICK = "--no-drills --no-review"
SCRIPT = {"1": [{"produce": "harvester"}], "4": [{"resign": True}]}  # which is after the stop


@pytest.fixture(autouse=True)
def short(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shorten(monkeypatch)


@pytest.fixture(scope="module")
def first(tmp_path_factory, shared_worker):
    """A bench of six battles and the drills: its folder, its seat and its card."""
    folder = tmp_path_factory.mktemp("bench")
    (folder / "miner.json").write_text(json.dumps(SCRIPT))
    seat = f"scripted:{folder / 'miner.json'}"
    with pytest.MonkeyPatch.context() as monkeypatch:
        shorten(monkeypatch)
        [card] = answer(f"bench {seat} --battles 6 --no-review --out {folder / 'battles'}")
    return folder / "battles", seat, card


@pytest.fixture
def seat(first):
    """The same, with its folder copied here."""
    shutil.copytree(first[0], "battles")
    return first[1]


def test_a_card_has_what_scripts_are_promised(first):
    _, _, card = first
    assert (card["player"], card["edition"], card["cost"]) == ("scripted:miner", EDITION, 0)
    assert card["low"] <= card["par"] <= card["high"]
    assert 0 <= card["drills"]["score"] <= 100
    assert [battle["reason"] for battle in card["battles"]] == ["stopped"] * 5 + ["resign"]
    assert [battle["tick"] for battle in card["battles"][:5]] == [STOP] * 5
    records = [json.loads(Path(path).read_bytes()) for path in card["records"]]
    assert len(records) == 6 + DRILLS
    assert card["turns"] == sum(entry["side"] == "blue" for record in records for entry in record["log"])
    assert f"edition {EDITION}" in card["cite"]
    assert "scripted:miner" in Path(card["page"]).read_text("utf-8")


def test_running_again_plays_only_what_is_missing(first, seat):
    record_of("battles", 2).unlink()
    before = {path: path.read_bytes() for path in Path("battles").glob("*.json")}
    [card] = answer(f"bench {seat} --battles 6 --no-review")
    assert without_paths(card) == without_paths(first[2])
    assert {path: path.read_bytes() for path in before} == before
    assert len(records_in("battles")) == len(before) + 1


def test_the_card_says_what_par_means_and_what_to_watch(seat):
    said = command(f"bench {seat} --battles 6").stdout
    for words in "A normal commander has a par of 100", "In battle ", "arena watch", "To cite: ":
        assert words in said


def test_tables_come_as_markdown_and_csv(seat):
    page = command(f"bench {seat} --battles 6 --no-review --markdown").stdout
    assert re.search(r"(?m)^\| +1 \| ai:balanced:50 +\|", page)
    [row] = csv.DictReader(io.StringIO(command("ratings --bench battles --csv").stdout))
    assert (row["player"], row["battles"]) == ("scripted:miner", "6")


def test_a_player_that_loses_every_battle_is_below_the_scale_and_likely_the_weaker(seat):
    said = command(f"bench {quitter(1)} --battles 8 {QUICK}").stdout
    assert "scripted:quits-1 has a par below 20" in said
    weak, strong = answer(f"bench {quitter(1)} {seat} --battles 4 {QUICK}")
    chance = strong["stronger_than"][weak["player"]]
    assert chance > 0.5
    assert weak["stronger_than"] == {strong["player"]: pytest.approx(1 - chance)}


def test_a_card_on_another_seed_says_so():
    said = command(f"bench {quitter(1)} --battles 1 --seed 9 {QUICK}").stdout
    assert "It was played on seed 9" in said and f"edition {EDITION}, seed 9." in said


def test_a_dry_run_counts_what_is_left_and_writes_nothing(seat):
    assert answer(f"bench {seat} --dry-run --out new")["battles"] == 12
    assert not Path("new").exists()
    assert answer(f"bench {seat} --dry-run")["battles"] == 6


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bench human", "cannot seat human"),
        ("bench reference", "cannot seat reference"),
        ("bench ai:rush ai:rush:normal", "given twice"),
        ("bench gpt-6-sol", "llm battledrones bench"),
        ("bench ai:rush --battles 0", "--battles"),
        (f"bench ai:rush --seed {10**20}", "seed"),
    ],
)
def test_bad_input_gets_one_sentence(line, words):
    said = command(line, 2).stderr
    assert words in said and said.count("\n") == 1
    assert not Path("battles").exists()


def test_stopped_battles_count_in_no_rating_or_tally(seat):
    assert "stopped early in a bench" in command("ratings battles").output
    assert "5 battles that a bench stopped" in command("stats battles").output


def test_battles_that_were_over_before_the_stop_count_in_no_rating():
    command(f"bench {quitter(1)} --battles 6 {QUICK}")
    assert "5 battles: of a bench that would have stopped it" in command("ratings battles").output
    assert [row["games"] for row in answer("ratings battles")] == [1, 1]


def test_the_intervals_of_a_board_are_drawn_on_one_scale(seat):
    command(f"bench {quitter(1)} --battles 4 {QUICK}")
    strong, weak = (line for line in command("ratings --bench battles").stdout.splitlines() if "●" in line)
    cards = answer("ratings --bench battles")
    apart = (WHISKERS - 1) * (cards[0]["par"] - cards[1]["par"]) / cards[0]["high"]
    assert strong.index("●") - weak.index("●") == pytest.approx(apart, abs=1)


def test_a_card_warns_of_a_player_that_keeps_failing(seat):
    Path("broken.py").write_text("def play(seat):\n    raise ValueError\n")
    said = command(f"bench py:broken.py:play --battles 1 {QUICK}").stdout
    assert "It had a fault in 3 of its 3 turns, most often `error`" in said
    assert "had a fault" not in command(f"bench {seat} --battles 1 {QUICK}").stdout


@pytest.mark.parametrize(("flag", "words"), [("belied", "count for less"), ("stalls", "It has drawn")])
def test_a_card_warns_of_comebacks_and_of_draws(first, flag, words):
    plain, flagged = (
        ReportCard.model_validate(first[2] | {flag: on, "drills": None}) for on in (False, True)
    )
    assert words in " ".join(warnings(flagged))
    assert words not in " ".join(warnings(plain))


def test_the_board_works_each_card_out_afresh_and_counts_a_copy_once(first, seat):
    shutil.copytree("battles", "copy")
    done = command("ratings --bench battles copy --json")
    [card] = json.loads(done.stdout)
    assert without_paths(card) | {"stronger_than": {}} == without_paths(first[2])
    assert "a copy of another" in done.stderr and "remain claims" in done.stderr


def test_two_benches_of_one_name_are_told_apart_by_their_folders(seat):
    command(f"bench {seat} --battles 1 --out other {QUICK}")
    names = {card["player"] for card in answer("ratings --bench battles other")}
    assert names == {"scripted:miner (battles)", "scripted:miner (other)"}


def test_a_folder_with_no_bench_is_said_to_have_none():
    command("run --blue scripted --red scripted --max-time 0:05")
    assert "There is no bench there" in command("ratings --bench battles", 2).stderr


def with_a_meeker_opponent(record):
    next(turn for turn in record["turns"] if turn[1] == "red")[2] = [{"do": "stop", "units": [1]}]


def with_more_income(record):
    record["turns"].insert(0, [0, "blue", [{"do": "handicap", "count": 400}]])


def with_a_better_score(record):
    record["bench"]["chance"] = (record["bench"]["chance"] + 0.5) % 1


@pytest.mark.parametrize(
    ("number", "alter", "words"),
    [
        (5, with_a_better_score, "win chances that it says"),
        (6, lambda record: record["end"].update(winner="blue"), "does not go or end as it says"),
        (5, with_a_meeker_opponent, "its opponent does not give"),
        (5, with_more_income, "could not have given"),
        (5, lambda record: record["income"].update(blue=200), "in its incomes"),
        (1, lambda record: record["income"].update(red=0), "altered"),
        (1, lambda record: record.pop("bench"), "altered"),
        (5, lambda record: record.update(seed=1), "in its seed"),
        (5, lambda record: record["rules"]["start"].update(scrap=9999), "Refused"),
        (5, lambda record: record["seats"]["red"].update(player="ai:swarm:easy"), "in its opponent"),
        (5, lambda record: record["seats"]["blue"].update(kind="ai", player="ai:rush:400"), "another player"),
        (5, lambda record: record["bench"].update(whole=True), "win chances that it says"),
        (5, lambda record: record["bench"].update(least=0.5), "win chances that it says"),
        (1, lambda record: record["bench"].update(hopeless=False), "altered"),
        (5, lambda record: record["usage"]["blue"].update(cost=1e308), "claims an impossible cost"),
        (2, lambda record: record.clear(), "battle 2 of the edition's plan is missing"),
    ],
)
def test_an_altered_bench_is_refused(seat, number, alter, words):
    path = record_of("battles", number)
    alter(record := json.loads(path.read_bytes()))
    path.write_text(json.dumps(record))
    done = command("ratings --bench battles --json", 1)
    assert json.loads(done.stdout) == []
    assert words in done.stderr


def test_an_altered_drill_is_refused(first, seat):
    path = Path("battles", Path(first[2]["records"][-1]).name)
    record = json.loads(path.read_bytes())
    record["drill"]["score"] = (record["drill"]["score"] + 50) % 100
    path.write_text(json.dumps(record))
    assert "does not score as it says" in command("ratings --bench battles", 1).stderr


def test_checking_a_bench_runs_none_of_its_source():
    Path("agent.py").write_text(
        f"def play(seat):\n    open({str(Path('ran').absolute())!r}, 'w').close()\n"
        "    seat.end_round(orders=[{'produce': 'harvester'}])\n"
    )
    [played] = answer(f"bench py:agent.py:play --battles 1 {QUICK}")
    Path("ran").unlink()
    [checked] = answer("ratings --bench battles")
    assert checked["par"] == played["par"]
    assert not Path("ran").exists()


def test_a_name_stays_text_on_the_card_and_the_site_has_the_board():
    Path("<img src=x>.json").write_text(json.dumps(SCRIPT))
    [card] = answer(f"bench 'scripted:<img src=x>.json' --battles 1 {QUICK}")
    command(f"site {Path('battles').absolute()} --out {Path('site').absolute()}")  # for the shared worker
    for page in Path(card["page"]), Path("site/index.html"):
        text = page.read_text("utf-8")
        assert "&lt;img src=x&gt;" in text and "<img src=x" not in text
        assert "A normal commander has a par of 100" in text
    assert "remain claims" in text


def test_a_baseline_is_shown_beside_a_card_as_what_it_is(first, seat, monkeypatch, tmp_path):
    card = ReportCard.model_validate(first[2] | {"player": "old-hand", "drills": None})
    (tmp_path / "baselines.json").touch()
    monkeypatch.setattr(baselines, "FOLDER", tmp_path)
    monkeypatch.setattr(
        baselines, "fitted", lambda _: {"cards": {"": baselines.as_baseline(card, "a script")}}
    )
    assert "baseline: a script" in command(f"bench {seat} --battles 1 {QUICK}", columns=160).stdout
    [page] = (path for path in Path("battles").glob("*.html"))
    assert "baseline: a script" in page.read_text("utf-8")
    labels = {card["player"]: card["baseline"] for card in answer("ratings --bench battles")}
    assert labels == {"old-hand": "a script", "scripted:miner": None}


@pytest.mark.parametrize("columns", [80, 120])
def test_long_remarks_fold_before_a_name_or_an_interval_does(first, columns):
    card = ReportCard.model_validate(first[2] | {"baseline": "long words " * 9, "drills": None})
    screen = Console(width=columns, file=io.StringIO())
    show_ranking(screen, [card])
    row = screen.file.getvalue().splitlines()[2]
    assert "scripted:miner" in row and ("┤" in row) == (columns == 120)


@pytest.mark.slow
def test_a_bench_that_is_killed_and_run_again_gives_the_same_card():
    """With the real stop, since each command has a process of its own."""

    def line(out):
        return [BIN / "arena", "bench", "ai:rush:easy", "--battles=5", *QUICK.split(), "--json", "--out", out]

    with subprocess.Popen(line("killed"), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        eventually(lambda: list(Path("killed").glob("*.json")), 300)
        process.kill()
    assert len(records_in("killed")) < 5
    [again], [whole] = (json.loads(subprocess.check_output(line(out))) for out in ("killed", "whole"))
    assert without_paths(again) == without_paths(whole)
