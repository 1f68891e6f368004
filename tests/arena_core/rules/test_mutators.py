from itertools import combinations

import pytest

from arena_core.errors import BadInput
from arena_core.rules.load import load_rules, parse_mutators
from arena_core.rules.mutators import MUTATORS

PLAIN = load_rules()
ROSTER_CHANGES = ["air-war", "infantry-war", "nomads", "armada"]


def armed(rules):
    return {name: unit.moves for name, unit in rules.units.items() if unit.weapons}


def test_mutators_are_named_once_each_in_one_order_however_they_were_typed():
    assert parse_mutators(" Nomads,gold_rush,, nomads,") == ["gold-rush", "nomads"]


def test_an_unknown_mutator_is_refused_with_the_nearest():
    with pytest.raises(BadInput, match="did you mean glass-cannons"):
        parse_mutators("blitz,glass-canon")


def test_each_mutator_makes_different_rules():
    fingerprints = {load_rules([name]).fingerprint() for name in MUTATORS}
    assert len(fingerprints - {PLAIN.fingerprint()}) == 9


def test_no_mutator_undoes_another_but_that_armada_removes_refitted_openers():
    plain = PLAIN.model_dump()
    clashes = {
        (first, second, section)
        for (first, one), (second, other) in combinations(MUTATORS.items(), 2)
        for section in plain
        if one.apply(other.apply(plain)).get(section) != other.apply(one.apply(plain)).get(section)
    }
    assert clashes == {("air-war", "armada", "openers"), ("infantry-war", "armada", "openers")}
    assert load_rules(["armada", "infantry-war", "air-war"]).openers == {}


@pytest.mark.parametrize(
    "names",
    [*combinations(ROSTER_CHANGES, 2), *combinations(ROSTER_CHANGES, 3), tuple(MUTATORS)],
    ids=",".join,
)
def test_mutators_combine_in_any_order(names):
    assert load_rules(names).model_dump_json() == load_rules(names[::-1]).model_dump_json()


@pytest.mark.parametrize(
    ("names", "gaits", "gone"),
    [
        (["air-war"], {"air"}, {"fab-plant", "assembly-bay", "gantry"}),
        (["infantry-war"], {"foot"}, {"fab-plant", "gantry"}),
        (["air-war", "infantry-war"], {"air", "foot"}, {"fab-plant", "gantry"}),
    ],
)
def test_a_war_of_one_arm_loses_the_other_units_and_their_producers(names, gaits, gone):
    rules = load_rules(names)
    assert armed(rules) == {name: gait for name, gait in armed(PLAIN).items() if gait in gaits}
    assert set(PLAIN.buildings) - set(rules.buildings) == gone


@pytest.mark.parametrize("name", ["air-war", "infantry-war"])
def test_starts_openers_and_drops_get_stand_ins(name):
    rules = load_rules([name])
    assert len(rules.start.units) == len(PLAIN.start.units)
    assert len(rules.calldowns["droppod"].units) == len(PLAIN.calldowns["droppod"].units)
    assert len({(*opener.buildings, *opener.units) for opener in rules.openers.values()}) == len(
        PLAIN.openers
    )
    assert all(opener.buildings for opener in rules.openers.values())


def test_nomads_keep_their_goliath_in_an_air_war_and_it_trains_only_harvesters():
    rules = load_rules(["air-war", "nomads"])
    assert (rules.start.buildings, rules.start.anchored) == ([], ["goliath"])
    assert rules.units["goliath"].anchor.trains == ["harvester"]
    assert rules.buildings["gantry"].needs == ["airpad", "tech-lab"]


def test_an_armada_has_only_lifted_goliaths_and_no_opener():
    rules = load_rules(["armada"])
    assert (rules.start.lifted, rules.start.carrier) == (["goliath"] * 4, "condor")
    assert (rules.start.buildings, rules.start.units, rules.start.opener, rules.openers) == ([], [], None, {})
