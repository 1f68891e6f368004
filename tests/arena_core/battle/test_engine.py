import json

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import branch_record, new_record
from arena_core.battle.settings import Settings, parse_time
from arena_core.errors import BadInput
from arena_core.records.replay import check
from arena_core.records.schema import Spend
from arena_core.records.store import parse_record
from arena_core.sim.step import step
from support.tables import Table, reread


@pytest.fixture(scope="module")
def saves():
    """A commander battle as it stood on disk after each round."""
    engine = Engine(
        new_record("ai:rush:hard", "ai:swarm:easy", Settings(map="proving-grounds", max_seconds=100))
    )
    records = [reread(engine.record)]
    while not engine.over:
        engine.play_round()
        records.append(reread(engine.record))
    return records


@pytest.mark.parametrize("rounds", [0, 1, 2, 13])
def test_a_resumed_battle_ends_as_the_same_record(saves, rounds):
    engine = Engine(reread(saves[rounds]))
    engine.play_out()
    assert engine.record.model_dump() == saves[-1].model_dump()


def test_a_resumed_seat_has_its_notes_news_outcomes_and_wait():
    table = Table(red="ai:rush:normal")
    table.end([{"produce": "stinger"}, {"produce": "wasp"}], notes="x" * 3000)
    table.say("wait", rounds=4, orders=[{"produce": "harvester"}])
    table.engine.play_round()
    resumed = Engine(reread(table.record))
    assert resumed.waiting_for() == []
    for engine in (table.engine, resumed):
        while not engine.waiting_for():
            engine.play_round()
    assert resumed.seats["blue"].observation() == table.blue.observation()


def test_what_a_lost_round_cost_still_counts():
    table = Table()
    table.engine.spend("blue", 1, Spend(input=100, cost=0.25))
    resumed = Engine(reread(table.record))
    resumed.spend("blue", 1, Spend(input=100, cost=0.25))
    resumed.play_round()
    assert resumed.record.usage["blue"].cost == resumed.record.log[-2].usage.cost == 0.5


def test_a_late_spend_of_one_side_does_not_hide_the_others():
    table = Table(red="seat", opener=None)
    table.engine.play_round()
    table.engine.spend("blue", 1, Spend(input=100))
    table.engine.spend("red", 0, Spend(input=7))
    table.engine.play_round()
    assert [entry.usage and entry.usage.input for entry in table.record.log] == [None, 7, 100, None]


def test_rounds_that_the_clock_closed_unseen_pass_on_their_news_and_outcomes():
    table = Table(clock=1)
    table.say("end_round", orders=[{"produce": "harvester"}])
    for _ in range(6):
        table.engine.play_round()
    resumed, seen = Engine(reread(table.record)), table.blue.observation()
    assert "finished harvester" in seen
    assert "1. ok 1 harvester" in seen
    assert resumed.seats["blue"].observation() == seen
    assert "finished" not in table.end()


def test_a_round_that_breaks_off_leaves_the_record_as_it_was(saves, monkeypatch):
    def failing(world, commands):
        step(world, commands)
        if world.tick % 100 == 0:
            raise MemoryError

    engine = Engine(reread(saves[2]))
    monkeypatch.setattr("arena_core.battle.engine.step", failing)
    with pytest.raises(MemoryError):
        engine.play_round()
    assert reread(engine.record) == saves[2]


def test_a_record_saved_again_with_sorted_keys_replays(saves):
    assert check(parse_record(json.dumps(saves[-1].model_dump(mode="json"), sort_keys=True), "it")) is None


def test_a_branch_starts_from_the_same_position_with_its_own_seats_and_handicaps(saves):
    parent = saves[-1]
    engine = Engine(branch_record("seat", "ai:boom:normal", Settings(), parent, parse_time("0:42")))
    assert (engine.tick, engine.waiting_for()) == (400, ["blue"])
    assert "NOTES" not in engine.seats["blue"].observation()
    engine.play_out()
    branch = reread(engine.record)
    assert (branch.hashes[:5], branch.income) == (parent.hashes[:5], parent.income)
    assert [side.handicap for side in engine.world.sides] == [100, 100]
    assert check(branch) is None
    assert parent == reread(saves[-1])


def test_a_branch_past_the_end_is_refused(saves):
    with pytest.raises(BadInput, match="branch at 1:39 or before"):
        branch_record("seat", "seat", Settings(), saves[-1], 5000)


def test_a_forfeit_ends_the_battle_and_replays():
    table = Table()
    table.engine.forfeit("blue")
    table.engine.play_round()
    assert (table.record.end.winner, table.record.end.reason, check(table.record)) == ("red", "forfeit", None)


def drop_late_turns(record):
    record.turns = [turn for turn in record.turns if turn[0] < 500]


def crown_red(record):
    record.end.winner = "red"


def drop_a_hash(record):
    del record.hashes[3]


def swap_an_opener(record):
    record.openers["blue"] = next(name for name in record.rules.openers if name != record.openers["blue"])


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize(
    ("alter", "time"),
    [(drop_late_turns, "1:00"), (crown_red, "1:40"), (drop_a_hash, "0:30"), (swap_an_opener, "0:00")],
)
def test_an_altered_record_fails_with_the_time_at_which_it_diverges(saves, alter, time, mirror):
    record = reread(saves[-1])
    alter(record)
    assert check(record, mirror).message.startswith(f"diverges at {time}")


def test_an_altered_record_cannot_be_played_on(saves):
    record = reread(saves[15])
    drop_late_turns(record)
    with pytest.raises(BadInput, match="diverges at 1:00"):
        Engine(record)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"blue": "ai:balancd:easy"}, "did you mean balanced"),
        ({"blue": "ai:rush:esy"}, "did you mean easy"),
        ({"blue": "ai:hard"}, "ai:balanced:hard"),
        ({"max_seconds": 7201}, "2 hours"),
        ({"round_seconds": 0}, "A round may last"),
    ],
)
def test_a_bad_set_up_is_refused_before_the_battle(settings, message):
    with pytest.raises(BadInput, match=message):
        new_record(settings.pop("blue", "seat"), "seat", Settings(**settings))
