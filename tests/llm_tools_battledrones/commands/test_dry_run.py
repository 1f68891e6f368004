"""The plan that is printed before anything is spent, and alone under --dry-run."""

import json
from pathlib import Path

import pytest

from arena_core.editions import RELEASED
from arena_core.records.schema import Spend
from llm_tools_battledrones.commands import main
from llm_tools_battledrones.driver.estimates import OBSERVATION, OUTPUT, PREFIX
from llm_tools_battledrones.driver.specs import seat_info
from llm_tools_battledrones.providers.measured import save_measured
from support.contests import answer, command
from support.provider import Failure, rush

QUICK = "--maps riverlands --max-time 0:05"
TURN = OUTPUT / 1000  # dollars, at a price of 0/1000


@pytest.fixture(autouse=True)
def _in_an_empty_folder(provider, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def plan(line):
    return answer(f"{line} --dry-run", group=main)


def costs(said):
    return {player["player"]: player["cost"] for player in said["players"]}


@pytest.mark.parametrize(
    "line", ["run --blue fake", "series --a fake --b scripted", "tournament fake ladder", "forge -m fake"]
)
def test_a_dry_run_sends_nothing_and_writes_nothing(provider, line):
    said = plan(line)
    assert said["battles"] > 0 and said["hours"] > 0
    assert (said["cost"], costs(said)["fake"]) == (None, None)
    assert (provider.count, list(Path().iterdir())) == (0, [])


def test_a_tournament_names_every_player_with_its_settings_and_the_total():
    line = f"tournament fake,price=0/1000 fake,context=last:2 fake-b,price=0/2000 scripted {QUICK}"
    said = plan(line)
    each = 6 * 2 * TURN  # six battles of two rounds
    assert costs(said) == {"fake": each, "fake,context=last:2": each, "fake-b": 2 * each, "scripted": 0}
    assert (said["battles"], said["cost"]) == (12, 4 * each)
    assert said["hours"] == pytest.approx(2 * plan(f"{line} --parallel 4")["hours"], rel=0.01)


def test_the_same_plan_is_printed_before_a_contest_and_leaves_out_what_is_played():
    line = f"series --a fake,price=0/1000 --b scripted {QUICK}"
    printed = command(f"{line} --dry-run", group=main).stdout.splitlines()[:-1]
    assert "In all: about $4.00" in printed[-1]
    assert command(line, group=main).stderr.splitlines()[: len(printed)] == printed
    assert (plan(line)["battles"], plan(line)["cost"]) == (0, 0)
    longer = plan(f"{line} --until-decided")
    assert (longer["found"], longer["battles"], longer["cost"]) == (2, 238, 238 * 2 * TURN)


def test_the_throne_is_priced_as_if_the_dearer_player_won():
    said = plan(f"tournament scripted fake,price=0/1000 ai:rush:easy --format throne {QUICK}")
    assert (said["battles"], said["cost"]) == (4, 4 * 2 * TURN)


def test_a_resume_is_priced_from_where_it_stands(provider):
    provider.script = lambda request: Failure(401) if request.round == 2 else rush(request)
    path = Path(answer("run --blue fake,price=0/1000 --max-time 0:20", 3, main)["record"])
    before = path.read_bytes()
    assert plan(f"resume {path} --context full")["cost"] == 3 * TURN
    assert path.read_bytes() == before


def test_the_estimate_says_what_it_assumed():
    printed = command("run --blue fake --max-output-tokens 300 --dry-run", group=main).stdout
    assert (
        f"assuming {PREFIX + OBSERVATION['text']:,} input tokens" in printed
        and " 300 output tokens" in printed
    )


def test_a_long_prompt_and_json_observations_raise_the_estimate():
    Path("long.txt").write_text("word" * 10_000 + "{briefing}")
    plain, long, as_json = (
        plan(f"run --blue fake{setting} --max-time 0:05")["tokens"]
        for setting in ("", ",prompt=long.txt", ",observation=json")
    )
    assert (long - plain, as_json - plain) == (2 * 10_002, 2 * (OBSERVATION["json"] - OBSERVATION["text"]))


def test_a_model_with_no_price_does_not_hide_the_dollars_of_the_others():
    printed = command(f"series --a fake,price=0/1000 --b fake-b {QUICK} --dry-run", group=main).stdout
    assert "In all: about $4.00 and about 31,200 tokens at an unknown price," in printed


def test_what_check_measured_takes_the_place_of_what_is_assumed():
    save_measured(seat_info("fake"), Spend(input=7000, output=50, seconds=36))
    said = plan("run --blue fake,price=1/1000 --max-time 0:45")
    assert (said["cost"], said["hours"]) == pytest.approx((10 * 0.057, 0.1), abs=0.001)
    assert "as checked on" in said["players"][0]["basis"]


@pytest.mark.parametrize("mutators", ["", "--mutators blitz"])
def test_battles_of_an_older_edition_are_named_with_the_price_of_new_ones(mutators):
    line = f"series --a fake,price=0/1000 --b ai:rush:easy {QUICK} {mutators}"
    for path in map(Path, answer(line, group=main)["records"]):
        record = json.loads(path.read_text()) | {"series": path.stem, "prompt": RELEASED[1].prompt}
        path.write_text(json.dumps(record))
    printed = command(f"{line} --dry-run", group=main).stdout
    assert "2 of these battles under edition 1" in printed and "(about $4.00)" in printed
    assert plan(f"{line} --seed 2")["older"] == plan(f"{line} --round 1")["older"] == 0
