from functools import cache

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import branch_record, new_record
from arena_core.battle.settings import Settings
from arena_core.chance.adjudication import Adjudicator, checked
from arena_core.contests.bench.plan import bench_info
from arena_core.contests.workers import play
from arena_core.records.replay import check
from arena_core.records.store import parse_record
from support.rounds import play_until
from support.staging import Scene


def mismatch():
    return new_record("scripted", "ai:boom", Settings(map="proving-grounds", adjudicate=True))


@cache
def adjudicated():
    return play(mismatch())


def called(chances, max_ticks=12_000):
    adjudicator = Adjudicator(0.95)
    verdicts = [adjudicator.note(50 * n, max_ticks, chance) for n, chance in enumerate(chances)]
    return next(((n, winner) for n, winner in enumerate(verdicts) if winner), None)


def test_a_lead_must_be_held_with_time_left_to_finish():
    assert called([0.99] * 9) == (4, "blue")
    assert called([0.01, 0.01, 0.2] + [0.01] * 9) == (7, "red")
    assert called([0.99, 0.01] * 9) is None
    assert called([0.99] * 9, max_ticks=1900) is None


@pytest.mark.parametrize("mirror", [False, True])
def test_an_adjudicated_record_says_so_and_replays(mirror):
    record = parse_record(adjudicated().model_dump_json(), "it")
    assert (record.end.winner, record.end.reason) == ("red", "adjudicated")
    assert [tick for tick, *_ in record.hashes].count(record.tick) == 1
    assert check(record, mirror) is None
    assert Engine(record).over


def test_the_ending_is_stored_and_never_worked_out_again(monkeypatch):
    record = adjudicated()
    monkeypatch.setattr("arena_core.chance.adjudication.win_chance", lambda world: 0.5)
    assert check(record) is None


def test_a_battle_that_is_resumed_while_the_lead_is_held_ends_at_the_same_tick():
    engine = Engine(mismatch())
    play_until(engine, adjudicated().tick - 100)
    assert play(parse_record(engine.record.model_dump_json(), "it")).end == adjudicated().end


def test_a_branch_of_an_adjudicated_battle_plays_on():
    parent = adjudicated()
    engine = Engine(branch_record("scripted", "ai:boom", Settings(), parent, parent.tick - 1))
    for _ in range(3):
        engine.play_round()
    assert not engine.over
    assert "adjudicate" not in engine.record.model_dump()


def check_at(tick, ahead, where, bench=None):
    """A bench's check, when one side has a large army there and the other has nothing."""
    scene = Scene()
    for n in range(30):
        getattr(scene, ahead).add("mastodon", where[0] + n % 6, where[1] + n // 6)
    scene.world.tick = tick
    return checked(bench or bench_info(2, 1, whole=False), scene.world)


AT_HOME, AT_THE_ENEMY = (8, 34), (35, 8)


def test_a_bench_calls_a_battle_won_only_once_the_player_overruns_the_enemy():
    passive, attacking = check_at(3600, "blue", AT_HOME), check_at(3600, "blue", AT_THE_ENEMY)
    assert min(passive.chance, attacking.chance) > 0.95
    assert (passive.verdict, attacking.verdict) == (None, "blue")
    assert check_at(3600, "red", AT_HOME).verdict == "red"


@pytest.mark.parametrize(
    ("tick", "verdict"), [(3000, None), (3650, None), (4200, "red"), (10_200, "red"), (10_800, None)]
)
def test_a_bench_checks_once_a_minute_while_there_is_time_to_finish(tick, verdict):
    hasty = bench_info(2, 1, whole=False).model_copy(update={"sure": (0.5, 1)})
    bench = check_at(tick, "red", AT_HOME, hasty)
    assert (bench.verdict, bench.chance) == (verdict, None)


def test_a_verdict_stands_in_a_battle_that_is_played_on():
    called_won = check_at(3600, "blue", AT_THE_ENEMY)
    assert check_at(4200, "red", AT_HOME, called_won) == called_won
