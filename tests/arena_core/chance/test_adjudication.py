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
    """A bench's check, when one side has a large army and economy there, and the other has nothing."""
    scene = Scene()
    for n, kind in enumerate(["mastodon", "lancer", "harvester"] * 30):
        getattr(scene, ahead).add(kind, where[0] + n % 6, where[1] + n // 6 % 5)
    scene.world.tick = tick
    return checked(bench or bench_info(2, 1, whole=False), scene.world)


AT_HOME, AT_THE_ENEMY = (8, 34), (35, 8)


def test_a_bench_calls_a_battle_only_when_the_player_has_no_hope():
    winning, losing = check_at(3600, "blue", AT_THE_ENEMY), check_at(3600, "red", AT_HOME)
    assert (winning.chance > 0.99, winning.hopeless) == (True, False)
    assert (losing.chance <= losing.least, losing.hopeless) == (True, True)


@pytest.mark.parametrize(
    ("tick", "is_due"), [(3000, False), (3650, False), (4200, True), (10_200, True), (10_800, False)]
)
def test_a_bench_checks_once_a_minute_while_there_is_time_to_finish(tick, is_due):
    hasty = bench_info(2, 1, whole=False).model_copy(update={"least": 0.5})
    bench = check_at(tick, "red", AT_HOME, hasty)
    assert (bench.hopeless, bench.chance) == (is_due, None)


def test_a_battle_that_is_played_on_stays_marked_as_hopeless():
    hopeless = check_at(3600, "red", AT_HOME)
    assert hopeless.hopeless
    assert check_at(4200, "blue", AT_THE_ENEMY, hopeless) == hopeless
