import subprocess

import pytest

from arena_core.drills import all_drills, dealt
from llm_tools_battledrones.commands import main
from support.contests import answer, command, records_in
from support.drills import solution
from support.provider import Failure, Reply
from support.serving import BIN, http, plain_environment

NAMES = ("hammer", "maze")
TURNS = sum(all_drills()[name].rounds for name in NAMES)
# A turn costs ten cents.
LINE = f"drills fake,price=0/1000 --max-output-tokens 100 --only {','.join(NAMES)} --each 1"


def solves(request):
    [name] = [name for name in NAMES if dealt(name, 1).drill.goal in request.observations[-1]]
    calls = [("end_round", {"orders": solution(name).get(request.round, [])})]
    return Reply(calls, reasoning=f"Pondering {name} in round {request.round}.", output=100)


@pytest.fixture(autouse=True)
def solver(tmp_path, monkeypatch, provider):
    monkeypatch.chdir(tmp_path)
    provider.script = solves


def test_a_cap_pauses_the_set_and_going_on_pays_for_nothing_twice(provider):
    paused = command(f"{LINE} --max-cost {TURNS / 10 - 0.05:.2f}", 3, main)
    assert "--max-cost" in paused.stderr and "when run again" in paused.stderr
    assert 0 < provider.count < TURNS
    assert "1 instance of 2" in paused.stdout
    said = answer(LINE, 0, main)
    assert (said["score"], said["cost"]) == (100, pytest.approx(TURNS / 10))
    assert answer(LINE, 0, main) == said
    assert (provider.count, len(records_in("battles"))) == (TURNS, 2)


def test_a_drill_that_the_provider_broke_off_goes_on_from_its_round(provider):
    def breaks(request):
        return solves(request) if request.round == 1 else Failure(401)

    provider.script = breaks
    command(f"{LINE} --parallel 1", 3, main)
    provider.script = solves
    assert answer(LINE, 0, main)["score"] == 100
    assert (len(provider.billed), len(records_in("battles"))) == (TURNS, 2)


def test_the_second_drill_reads_its_prompt_from_the_providers_cache(provider):
    command(f"{LINE} --parallel 1", 0, main)
    assert len({request.system for request in provider.requests}) == 1
    assert [bool(tokens.cached) for _, tokens in provider.billed] == [False] + [True] * (TURNS - 1)


def test_a_model_is_compared_with_the_reference():
    said = answer(f"{LINE} reference", 0, main)
    assert (said["lead"]["score"], said["lead"]["instances"]) == (0, 2)


@pytest.mark.slow
def test_browse_shows_a_drills_score_and_the_models_reasoning():
    command(LINE.replace("fake,", "fake-responses,"), 0, main)
    line = [BIN / "llm", "battledrones", "browse", "battles", "--no-open"]
    with subprocess.Popen(line, env=plain_environment(), stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip().rstrip("/")
            assert http.get(url).text.count("Scored 100 of 100") == 2
            assert "Pondering maze in round 2." in http.get(f"{url}/battles/thinking").text
        finally:
            process.kill()
