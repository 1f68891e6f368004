from types import SimpleNamespace

import pytest

from arena_core.analysis.habits.rounds import seen_rounds
from arena_core.analysis.review.alternatives import Alternative
from arena_core.analysis.review.evidence import described, fog_hid
from arena_core.analysis.review.history import History
from arena_core.analysis.review.search import Finding
from arena_core.analysis.review.suspects import Suspect
from support.reviews import blue_rounds, played, scripted_battle
from support.staging import Scene


def finding(tick=0, units=()):
    suspect = Suspect(
        tick, "bad_fight", 0, "stood", Alternative("leaving"), frozenset(one.id for one in units)
    )
    return Finding("blue", suspect, ((0.4, 0.6), (0.4, 0.7)))


def told(scene, units):
    """Of a mistake that concerned these units, at the start of a scene."""
    [seen] = blue_rounds(scene, 1)
    record = scripted_battle(0)
    record.tick = 600
    history = SimpleNamespace(record=record, commands={}, world_at=lambda tick: scene.world)
    return described(finding(units=units), seen, history)


@pytest.mark.parametrize(("x", "y", "lost"), [(24, 18, "150 scrap"), (8, 8, "nothing")])
def test_only_what_the_enemy_lost_near_the_units_is_set_against_them(x, y, lost):
    scene = Scene()
    doomed = scene.blue.dummy("lancer", 20, 22)
    scene.red.add("wasp", 20, 25)
    scene.blue.add("lancer", x + 2, y)
    scene.red.dummy("stinger", x, y, health=30)
    assert f"and the enemy had lost {lost} near them." in told(scene, [doomed]).text
    assert scene.red.all("stinger") == []


def test_what_hit_only_the_survivors_is_not_blamed_on_the_fog():
    scene = Scene(rules="units.mastodon.hp = 20000")
    units = [scene.blue.dummy("lancer", 20, 22), scene.blue.dummy("mastodon", 20, 8)]
    scene.red.add("wasp", 20, 25)
    scene.red.order("attack_move", scene.red.add("stinger", 34, 8), at=(20, 8))
    assert (
        told(scene, units).hidden
        == "The fog hid nothing: those that it lost were hit by a wasp, and it knew of as many."
    )
    assert units[1].hit_by.kind.name == "stinger"


@pytest.mark.parametrize(
    ("attackers", "sentence"),
    [
        ("wasp wasp", "The fog hid nothing: those that it lost were hit by 2 wasps, and it knew of as many."),
        (
            "wasp wasp wasp",
            "It knew of most of what hit those that it lost. Known: 2 wasps. Beyond that: a wasp.",
        ),
        (
            "wasp mastodon",
            "The fog hid most of what hit those that it lost. Known: a wasp. Beyond that: a mastodon.",
        ),
        ("lancer", "The fog hid what hit those that it lost: a lancer."),
        ("", ""),
    ],
)
def test_the_fog_is_blamed_only_for_more_of_a_kind_than_the_side_had_seen(attackers, sentence):
    scene = Scene()
    scene.blue.dummy("scout", 20, 20)
    for y in (20, 21):
        scene.red.dummy("wasp", 22, y)
    [seen] = blue_rounds(scene, 1)
    assert fog_hid([scene.world.kinds[name] for name in attackers.split()], seen) == sentence


def test_notes_are_quoted_only_if_they_changed_in_the_last_half_minute():
    record = played(lambda colour, round, _: {"notes": "Hold the ridge." if round else "Hello."}, 9)
    rounds, history = seen_rounds(record)["blue"], History(record)
    notes = [described(finding(rounds[n].tick), rounds[n], history).notes for n in (0, 6, 7)]
    assert notes == ["Hold the ridge.", "Hold the ridge.", ""]
