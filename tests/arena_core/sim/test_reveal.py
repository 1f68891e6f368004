import math

import pytest
from pytest import approx

from arena_core.sim.scale import SCRAP
from support.staging import BUILDINGS, MOMENT, RULES, UNITS, Scene, block


@pytest.mark.parametrize("kind", ["harvester", "scout", "goliath", "radar"])
def test_a_thing_sees_as_far_as_its_sight(kind):
    scene = Scene()
    scene.blue.dummy(kind, 12, 20)
    sight = (UNITS | BUILDINGS)[kind].sight
    near, far = scene.red.dummy("condor", 12 + sight, 20), scene.red.dummy("condor", 13 + sight, 20)
    assert (scene.blue.sees(near), scene.blue.sees(far)) == (True, False)


def test_clear_skies_shows_everything_even_a_sniper_in_woods():
    scene = Scene({"T": [(30, 20)]}, mutators=["clear-skies"])
    assert scene.blue.sees(scene.red.dummy("sniper", 30, 20))
    assert scene.blue.sees(scene.red.hq)


def test_a_building_is_remembered_as_last_seen_until_its_ground_is_seen_again():
    scene = Scene()
    scout, depot = scene.blue.add("scout", 26, 20), scene.red.add("depot", 30, 20, health=60)
    scene.blue.order("move", scout, at=(5, 20))
    scene.run(6)
    scene.red.order("sell", target=depot)
    scene.run(2)
    assert [(known.kind.name, known.health, known.seen) for known in scene.blue.side.landmarks] == [
        ("depot", 60, False)
    ]
    scene.blue.order("move", scout, at=(26, 20))
    scene.run(6)
    assert scene.blue.side.landmarks == []


def test_a_field_is_remembered_as_last_seen():
    scene = Scene({"$": [(36, 8)]})
    tile, side = scene.world.board.tile(36, 8), scene.blue.side
    scene.red.add("harvester", 36, 8)
    scene.run(3)
    assert side.ore[tile] < side.known_ore[tile] == RULES.terrain["$"].ore * SCRAP
    scene.blue.add("scout", 32, 12)
    assert side.known_ore[tile] == side.ore[tile]


@pytest.mark.parametrize(
    ("kind", "ground", "beyond", "seen"),
    [
        ("sniper", "T", 0, True),
        ("sniper", "T", 1, False),
        ("sniper", ".", 1, True),
        ("trooper", "T", 1, True),
    ],
)
def test_a_sniper_in_woods_is_seen_only_from_close_by(kind, ground, beyond, seen):
    scene = Scene({ground: block(21, 18, 26, 22)})
    scene.blue.add("scout", 20, 20)
    lurker = scene.red.dummy(kind, 20 + math.floor(RULES.fog.hidden_within) + beyond, 20)
    scene.run(1)
    assert scene.blue.sees(lurker) == seen


def test_whatever_fires_is_seen_for_a_moment():
    scene = Scene({"T": [(26, 20)]})
    scene.blue.dummy("harvester", 20, 20)
    sniper = scene.red.add("sniper", 26, 20)
    assert scene.until(lambda: scene.blue.sees(sniper)) <= MOMENT
    scene.red.order("move", sniper, at=(40, 20))
    scene.until(lambda: not scene.blue.sees(sniper))
    assert scene.seconds == approx(RULES.fog.firing_shows + MOMENT / 2, abs=MOMENT / 2)


def test_an_enemys_number_does_not_count_what_its_side_has_made():
    numbers = []
    for hidden in (0, 5):
        scene = Scene()
        scene.blue.add("scout", 20, 20)
        for _ in range(hidden):
            scene.red.dummy("trooper", 40, 10)
        numbers.append(scene.red.dummy("trooper", 22, 20).contact.id)
    assert numbers[0] == numbers[1]
