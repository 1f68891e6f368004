"""Symmetry, fog and replay under random orders. benchmarks/fairness.py tries every map with every mutator."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from arena_core.maps.load import MAP_NAMES
from arena_core.orders.registry import ORDERS
from arena_core.records.replay import Replay
from arena_core.rules.mutators import MUTATORS
from arena_core.sim import board, fight, gait, reveal
from arena_core.sim.commands import Verb
from arena_core.sim.things import ABOARD
from support.fairness import check_fog, check_symmetry, play, rich_settings

BATTLES = [
    ("riverlands", ()),
    ("proving-grounds", ("armada",)),
    ("dune-sea", ("blitz", "gold-rush")),
    ("frostbite", ("infantry-war", "veterans")),
    ("ashlands", ("air-war", "glass-cannons")),
    ("archipelago", ("nomads",)),
    ("random", ("clear-skies",)),
]
every_battle = pytest.mark.parametrize(
    ("seed", "name", "mutators"), [pytest.param(seed, *each, id=each[0]) for seed, each in enumerate(BATTLES)]
)


def test_the_battles_cover_every_map_and_mutator():
    assert {name for name, _ in BATTLES} == {*MAP_NAMES, "random"}
    assert {name for _, mutators in BATTLES for name in mutators} == set(MUTATORS)


@every_battle
def test_swapping_colours_swaps_the_hashes_and_the_battle_replays_both_ways(tmp_path, seed, name, mutators):
    check_symmetry(rich_settings(tmp_path, name, mutators, seed, seconds=45))


@every_battle
def test_battles_that_differ_only_in_the_fog_give_a_side_the_same_bytes(tmp_path, seed, name, mutators):
    # Blue may see a difference at once, and with no fog it always does; otherwise try another seed.
    hid = (check_fog(rich_settings(tmp_path, name, mutators, seed + 10 * again, 45)) for again in range(8))
    assert next(hid) or "clear-skies" in mutators or any(hid)


def test_random_orders_bring_about_every_command_and_every_kind_of_event(tmp_path):
    missing = {*ORDERS, *get_args(Verb)} - {"resign", "forfeit", "handicap"}
    missing |= {
        "lost",
        "killed",
        "uplink_won",
        "crate",
        "warning",
        "field_dry",
        "aboard",
        "lifted",
        "anchored",
    }
    for seed in range(12):
        record, _ = play(rich_settings(tmp_path, "proving-grounds", seed=seed), observing=False)
        missing -= {command.do for _, _, commands in record.turns for command in commands}
        missing -= {
            next(iter(order)) for entry in record.log for order in entry.orders[:1] if not entry.round
        }
        for world in Replay(record).ticks():
            side = world.sides[0]
            missing -= {event.what for event in side.events}
            for unit in side.units:
                missing.discard("aboard" if unit.order == ABOARD else "anchored" if unit.anchored else "")
                missing.discard("lifted" if unit.lifters and unit.flying else "")
        if not missing:
            break
    assert not missing


def test_observing_never_changes_a_hash(tmp_path):
    settings = rich_settings(tmp_path, seconds=20)
    assert play(settings)[0].hashes == play(settings, observing=False)[0].hashes


def test_no_result_depends_on_what_a_cache_holds(tmp_path, monkeypatch):
    settings = rich_settings(tmp_path, "frostbite", seconds=20)
    board._board.cache_clear()
    cold = play(settings)
    play(replace(settings, seed=2))
    warm = play(settings)
    board._board.cache_clear()
    monkeypatch.setattr(gait, "ROUTE_BUDGET", 10_000)
    forgetful = play(settings)
    assert cold[0].hashes == warm[0].hashes == forgetful[0].hashes
    assert cold[1] == warm[1] == forgetful[1]


PLAY = """
import json, pathlib, sys
from arena_core.battle.engine import Engine
from arena_core.battle.settings import Settings
from arena_core.battle.new import new_record
from support.fairness import play, rich_settings

record, told = play(rich_settings(pathlib.Path(sys.argv[1]), "random", seconds=20))
settings = Settings("proving-grounds", max_seconds=60)
commanders = Engine(new_record("ai:rush:hard", "ai:balanced:hard", settings))
commanders.play_out()
print(json.dumps([record.hashes, told, commanders.record.hashes]))
"""


def test_other_processes_with_other_hash_seeds_play_the_same_battles(tmp_path):
    def play_with(hash_seed):
        env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(Path(__file__).parents[2])}
        return json.loads(subprocess.check_output([sys.executable, "-c", PLAY, tmp_path], env=env))

    first = play_with("1")
    assert first == play_with("2")
    assert (len(first[0]), len(first[2])) == (3, 7)


def test_the_symmetry_check_catches_a_side_that_shoots_first(tmp_path, monkeypatch):
    fire = fight._fire
    monkeypatch.setattr(fight, "_fire", lambda side, gun: gun.owner.hp > 0 and fire(side, gun))
    with pytest.raises(AssertionError, match="colours matter"):
        for seed in range(8):
            check_symmetry(rich_settings(tmp_path, "proving-grounds", seed=seed))


def test_the_fog_check_catches_ore_that_is_known_unseen(tmp_path, monkeypatch):
    monkeypatch.setattr(reveal, "_survey", lambda side: side.known_ore.update(side.ore))
    with pytest.raises(AssertionError, match="something hidden"):
        for seed in range(8):
            check_fog(rich_settings(tmp_path, seed=seed))
