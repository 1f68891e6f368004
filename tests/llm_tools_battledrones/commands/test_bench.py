import json
import re
from functools import partial
from pathlib import Path

import pytest

from arena_core.contests.bench import budget, plan
from arena_core.contests.forecast import turns_under
from arena_server.cli import bench
from llm_tools_battledrones.commands import main
from support.benches import DRILLS, STOP, shorten, without_paths
from support.contests import answer, command, records_in
from support.model_battles import start
from support.provider import HANG, Failure, Reply
from support.serving import eventually

# A turn costs a cent, and so a stopped battle costs three.
FAKE = "fake,price=0/100"
FLAGS = "--max-output-tokens 100 --no-review --parallel 2"


def quits_after_the_stop(request):
    orders = [{"resign": True}] if request.round == 4 else [{"produce": "harvester"}] * bool(request.round)
    return Reply([("end_round", {"orders": orders})], output=100)


@pytest.fixture(autouse=True)
def short(tmp_path, monkeypatch, provider):
    monkeypatch.chdir(tmp_path)
    shorten(monkeypatch)
    monkeypatch.setattr(bench, "LIKELY", STOP)
    provider.script = quits_after_the_stop


def least_that_would_do():
    said = command(f"bench {FAKE} {FLAGS} --max-cost 0.05", 2, main).stderr
    return float(re.search(r"the least that is likely to do is --max-cost ([\d.]+)\.", said)[1])


def test_too_little_is_refused_before_spending(provider):
    assert least_that_would_do() > 0.12
    assert (provider.count, Path("battles").exists()) == (0, False)


@pytest.mark.slow
def test_the_least_that_would_do_buys_the_first_wave():
    [card] = answer(f"bench {FAKE} {FLAGS} --max-cost {least_that_would_do()}", 0, main)
    assert (len(card["battles"]), card["drills"]) == (4, None)


def test_the_help_says_that_a_cap_is_a_budget():
    said = command("bench --help", 0, main).stdout
    assert "Play what this buys" in said and "Pause rather" not in said


def test_a_models_bench_passes_the_check_with_the_cost_that_it_claims():
    [played] = answer(f"bench {FAKE} {FLAGS} --battles 2", 0, main)
    [checked] = answer("ratings --bench battles", 0, main)
    assert without_paths(checked) | {"stronger_than": {}} == without_paths(played)


def test_a_dry_run_sends_nothing_and_plans_within_the_money(provider):
    said = answer(f"bench {FAKE} {FLAGS} --max-cost 0.3 --no-drills --dry-run", 0, main)
    assert 4 < said["battles"] < 12 and 0.2 < said["cost"] <= 0.3
    assert (provider.count, Path("battles").exists()) == (0, False)


@pytest.mark.slow
def test_the_money_is_a_budget_and_more_of_it_pays_for_nothing_twice(provider):
    done = command(f"bench {FAKE} {FLAGS} --max-cost 0.2 --json", 0, main)
    [small] = json.loads(done.stdout)
    assert provider.count <= 20 and small["cost"] == pytest.approx(provider.count / 100)
    assert "Nothing is paid for twice" in done.stderr
    assert answer(f"bench {FAKE} {FLAGS} --max-cost 0.2", 0, main) == [small]

    [large] = answer(f"bench {FAKE} {FLAGS} --max-cost 0.5", 0, main)
    assert large["battles"][: len(small["battles"])] == small["battles"]
    assert len(large["records"]) == len(large["battles"]) + DRILLS > 10
    assert 40 < provider.count == large["turns"] <= 50
    assert all(record["end"] for record in records_in("battles"))


@pytest.fixture
def never_decided(monkeypatch, provider):
    """Every battle lasts its 11 rounds, where 3 are expected."""
    monkeypatch.setattr(plan, "HOPELESS", 0)
    monkeypatch.setattr(plan, "Settings", partial(plan.Settings, max_seconds=50))
    monkeypatch.setattr(budget, "turns_under", turns_under)
    provider.script = lambda request: Reply([("end_round", {})], output=100)


@pytest.mark.slow
@pytest.mark.usefixtures("never_decided")
@pytest.mark.parametrize(("cap", "battles"), [(0.3, 2), (0.75, 6)])
def test_battles_that_run_long_do_not_use_up_the_money_of_earlier_ones(provider, cap, battles):
    line = f"bench {FAKE} --max-output-tokens 100 --no-review --no-drills --max-cost {cap}"
    [card] = answer(line, 0, main)
    assert [battle["reason"] for battle in card["battles"]] == ["time"] * battles
    assert provider.count < card["turns"] + 11


@pytest.mark.slow
@pytest.mark.usefixtures("never_decided")
def test_a_battle_that_has_begun_is_resumed_while_any_money_is_left(provider, monkeypatch):
    line = f"bench {FAKE} --max-output-tokens 100 --no-review --no-drills --parallel 1 --battles 2"
    script = provider.script
    provider.script = lambda request: Failure(401) if request.number == 20 else script(request)
    assert len(answer(line, 3, main)[0]["battles"]) == 1
    monkeypatch.setattr(budget, "rounds_owed", lambda bench, battles: {2: 100} if battles > 1 else {})
    assert len(answer(f"{line} --max-cost 0.25", 0, main)[0]["battles"]) == 2


@pytest.mark.slow
def test_players_that_cost_money_share_it_evenly(provider):
    line = f"bench {FAKE} fake-b,price=0/50 scripted {FLAGS} --max-cost 0.32 --battles 5 --no-drills"
    dear, cheap, free = answer(line, 0, main)
    assert [len(card["battles"]) for card in (dear, cheap, free)] == [4, 5, 5]
    assert max(dear["cost"], cheap["cost"]) <= 0.16


@pytest.mark.slow
def test_a_battle_that_is_cut_short_counts_for_nothing_until_it_is_resumed(provider):
    line = f"bench {FAKE} --max-output-tokens 100 --no-review --parallel 1 --battles 2 --no-drills"
    provider.script = lambda r: Failure(401) if r.number == 4 else quits_after_the_stop(r)
    [paused] = answer(line, 3, main)
    assert (len(paused["battles"]), paused["turns"]) == (1, 3)
    [card] = answer(line, 0, main)
    assert (len(card["battles"]), len(provider.billed)) == (2, 6)


@pytest.mark.slow
def test_a_models_bench_that_is_killed_and_run_again_gives_the_same_card(provider):
    def run(out):
        return start("bench", FAKE, *FLAGS.split(), "--battles=6", "--no-drills", "--out", out)

    [whole] = json.loads(run("whole").communicate()[0])
    paid = len(provider.billed)
    provider.script = lambda request: HANG if request.number >= paid + 13 else quits_after_the_stop(request)
    with run("killed") as process:
        eventually(lambda: provider.count >= paid + 15)  # Both of the battles under way are waiting.
        process.kill()
    provider.script = quits_after_the_stop
    [again] = json.loads(run("killed").communicate()[0])
    assert without_paths(again) == without_paths(whole)
    assert len(provider.billed) == 2 * paid
