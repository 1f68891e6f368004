"""What a side is told, and what is tried for it, must not depend on anything that its fog hid."""

import pytest

from arena_core.analysis.habits.rounds import seen_rounds
from arena_core.analysis.review.own_side import own_review
from arena_core.analysis.review.reviewer import suspects
from support.fairness import looks_alike_until
from support.reviews import scripted_battle, sellout

BLUE = {0: [{"opener": "industry"}], 2: [{"produce": "stinger", "count": 2}]}
REDS = [
    {0: [{"opener": "industry"}], 1: [{"build": "airpad"}], 8: [{"produce": "wasp"}]},
    {0: [{"opener": "industry"}], 1: [{"produce": "stinger", "count": 5}]},
]


@pytest.fixture(scope="module")
def twins():
    """Red makes aircraft in one and vehicles in the other, and keeps them at home."""
    records = [scripted_battle(12, BLUE, red, map="riverlands") for red in REDS]
    assert looks_alike_until(records) >= records[0].tick
    return records


def tried(record, colour):
    rounds = seen_rounds(record)[colour]
    return [
        (
            one.tick,
            one.deed,
            one.stake,
            one.alternative.text,
            [one.alternative.give(seen.view, True) for seen in rounds],
        )
        for one in suspects(rounds)
    ]


def test_the_same_alternatives_are_tried_whatever_the_fog_hid(twins):
    one, other = (tried(record, "blue") for record in twins)
    assert one == other
    assert "spending it" in [text for _, _, _, text, _ in one]
    assert tried(twins[0], "red") != tried(twins[1], "red")


def test_a_side_is_told_the_same_whatever_the_fog_hid(twins):
    one, other = (own_review(record, "blue") for record in twins)
    assert one == other
    assert "your side made no harvester" in one
    assert own_review(twins[0], "red") != own_review(twins[1], "red")


def test_a_side_is_told_of_its_own_blunder_and_of_no_win_chance():
    reds, blues = (own_review(sellout(), colour) for colour in ("red", "blue"))
    assert "At 0:05 your side sold a fab-plant, and had nothing left that makes fighters." in reds
    assert "sold" not in blues
    assert "chance" not in reds + blues
