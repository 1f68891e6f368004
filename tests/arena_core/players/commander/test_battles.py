import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.players.commander import PERSONALITIES
from arena_core.records.schema import Record
from arena_core.rules.mutators import MUTATORS
from support.rounds import play_until


def played(*seats, **choices):
    engine = Engine(new_record(*seats, Settings(**choices)))
    engine.play_out()
    return engine.record


@pytest.mark.parametrize("personality", PERSONALITIES)
def test_each_personality_picks_one_of_its_openers_and_razes_an_idle_seat(personality):
    record = played(f"ai:{personality}:hard", "scripted", map="proving-grounds", max_seconds=420)
    assert record.openers["blue"] in PERSONALITIES[personality].openers
    assert (record.end.winner, record.end.reason) == ("blue", "hq")
    assert [line for _, _, line in record.radio] == [PERSONALITIES[personality].war_cry]


@pytest.mark.parametrize("mutator", MUTATORS)
def test_it_mines_and_arms_under_every_mutator(mutator):
    seconds = 240 if mutator == "armada" else 120  # It starts with no harvester.
    record = played("ai:ironclad", "ai:skyforce", map="dune-sea", mutators=(mutator,), max_seconds=seconds)
    units = record.rules.units
    for colour in ("blue", "red"):
        commands = [command for _, side, given in record.turns if side == colour for command in given]
        assert any(command.do == "produce" and units[command.kind].weapons for command in commands)
        assert max(getattr(sample, colour).income for sample in record.timeline) > 450


def test_a_resumed_battle_goes_on_as_it_would_have():
    engine = Engine(
        new_record("ai:rush:hard", "ai:swarm:normal", Settings(map="proving-grounds", max_seconds=180))
    )
    play_until(engine, 1200)
    resumed = Engine(Record.model_validate_json(engine.record.model_dump_json()))
    engine.play_out()
    resumed.play_out()
    assert resumed.record.hashes == engine.record.hashes
    assert resumed.record.log == engine.record.log
