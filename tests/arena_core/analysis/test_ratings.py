import math
import random

import pytest

from arena_core.analysis.ratings import rate
from arena_core.records.schema import Branch, SeatInfo, Upgrade, Usage
from arena_core.sim.commands import Command
from support.chance import rating_coverage
from support.results import battles, ended, mirror_pairs

NORMAL = "ai:balanced:normal"


def rows(*groups):
    [table] = rate(battles(*groups)).tables
    return {row.player: row for row in table.rows}


def test_a_score_of_three_in_four_is_about_191_elo_above_the_anchor():
    table = rows(mirror_pairs("opus", NORMAL, *[2, 1] * 100))
    assert table["opus"].rating == pytest.approx(1000 + 400 * math.log10(3), abs=2)
    assert table["opus"].low < table["opus"].rating < table["opus"].high
    assert (table[NORMAL].low, table[NORMAL].rating, table[NORMAL].high) == (1000, 1000, 1000)
    assert (table["opus"].games, table["opus"].wins, table["opus"].losses) == (400, 300, 100)


def test_without_the_anchor_the_mean_is_1000_and_the_best_comes_first():
    table = rows(mirror_pairs("b", "c", 2, 2, 1), mirror_pairs("a", "b", 2, 2, 1))
    assert list(table) == ["a", "b", "c"]
    assert sum(row.rating for row in table.values()) == pytest.approx(3000, abs=0.2)


def test_a_draw_is_half_a_win():
    table = rows([ended("a", "b", None), ended("b", "a", None)])
    assert [(row.rating, row.draws) for row in table.values()] == [(1000, 2), (1000, 2)]


def test_an_unbeaten_player_gets_a_finite_rating_and_doubt_that_shrinks_with_play():
    few, many = (rows(mirror_pairs("opus", NORMAL, *[2] * pairs))["opus"] for pairs in (1, 20))
    assert few.low < 1000 < few.rating < few.high < 4000
    assert 1000 < many.low < many.rating < many.high < 4000


def test_twins_that_go_the_same_way_count_as_one_piece_of_evidence():
    swept = rows(mirror_pairs("a", NORMAL, *[2, 0] * 20))["a"]
    lone = rows([ended("a", NORMAL, winner) for winner in ["blue", "red"] * 40])["a"]
    assert (swept.high - swept.low) / (lone.high - lone.low) == pytest.approx(math.sqrt(2), abs=0.1)


def test_the_order_of_the_battles_makes_no_difference():
    played = battles(
        mirror_pairs("a", "b", 2, 1, 0, 2),
        mirror_pairs("b", NORMAL, 1, 2),
        [
            ended("a", NORMAL, winner, seed=7, hashes=[(0, str(n), "")])
            for n, winner in enumerate(["red", None])
        ],
        [ended(NORMAL, "a", seed=7)],
        mirror_pairs("c", "d", 2, sim="other"),
        mirror_pairs("e", "f", 2),
    )
    for seed in range(3):
        assert rate(random.Random(seed).sample(played, len(played))) == rate(played)


def test_a_copy_and_the_same_battle_played_again_count_once():
    pair = mirror_pairs("ai:rush:hard", NORMAL, 2)
    again = [record.model_copy(update={"id": "again", "created": "later"}) for record in pair]
    rated = rate(battles(pair, pair, again))
    assert rated.tables == rate(battles(pair)).tables
    assert rated.notes == ["Left out 4 duplicates: each battle counts once."]


def test_battles_that_measure_nothing_are_left_out_each_with_a_line():
    odd = [
        ended("a", "b", end=None),
        ended("a", "b", branch=Branch(record="x", tick=10)),
        ended("a", "b", upgrade=Upgrade(record="x", sim="old", end=None)),
        ended("a", "b", turns=[(5, "blue", [Command("handicap", count=300)])]),
        ended("a", "a"),
    ]
    rated = rate(battles(odd, mirror_pairs("a", "b", 1)))
    assert rated.tables[0].battles == 2
    for word, note in zip(
        ["unfinished", "branched", "upgraded", "handicap", "itself"], rated.notes, strict=True
    ):
        assert word in note


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"sim": "other"}, "rules"),
        ({"prompt": "other"}, "prompt"),
        ({"round": 100}, "round length"),
        ({"max_ticks": 3000}, "time limit"),
        ({"clock": 10.0}, "clock"),
        ({"open_radio": True}, "radio"),
    ],
)
def test_unlike_conditions_are_kept_apart(change, word):
    rated = rate(battles(mirror_pairs("a", "b", 2, 2), mirror_pairs("a", "b", 0, **change)))
    assert [table.rows[0].player for table in rated.tables] == ["a", "b"]
    assert rated.notes == [f"Table 2 is kept apart from table 1: they differ in {word}."]


def test_all_maps_pool():
    assert rows(mirror_pairs("a", "b", 2), mirror_pairs("a", "b", 2, map="random"))["a"].games == 4


def test_players_with_no_link_are_kept_apart():
    rated = rate(battles(mirror_pairs("a", "b", 2, 2), mirror_pairs("c", "d", 2)))
    assert [[row.player for row in table.rows] for table in rated.tables] == [["a", "b"], ["c", "d"]]
    assert rated.notes == ["Table 2 is kept apart from table 1: no battle links their players."]


def test_battles_with_no_prompt_serve_every_prompt_under_their_rules():
    rated = rate(
        battles(
            mirror_pairs("ai:balanced:easy", NORMAL, 0, 0),
            mirror_pairs("a", "ai:balanced:easy", 2, 1),
            mirror_pairs("b", "ai:balanced:easy", 1, prompt="other", clock=5.0),
        )
    )
    assert [(table.battles, table.anchor) for table in rated.tables] == [(8, NORMAL), (6, NORMAL)]


def test_two_settings_of_a_model_are_two_players_but_two_library_versions_are_not():
    high = SeatInfo(kind="model", player="sol", settings={"reasoning_effort": "high"})
    newer = SeatInfo(kind="model", player="sol", versions={"llm": "9"})
    table = rows(mirror_pairs(high, "sol", 2), mirror_pairs(high, newer, 2))
    assert {name: row.games for name, row in table.items()} == {"sol,reasoning_effort=high": 4, "sol": 4}


def test_each_version_of_a_commander_is_a_player_and_the_newest_is_the_anchor():
    old, new = (
        SeatInfo(kind="ai", player=NORMAL, versions={"commander": version}) for version in ("9", "10")
    )
    table = rows(mirror_pairs(old, new, 0))
    assert table[f"{NORMAL}@10"].rating == 1000 > table[f"{NORMAL}@9"].rating


def test_a_bot_is_known_by_its_content():
    first, renamed, edited = (
        SeatInfo(kind="bot", player=f"bot:{name}", versions={"source": source})
        for name, source in [("mine", "one"), ("renamed", "one"), ("mine", "two")]
    )
    table = rows(*(mirror_pairs(bot, NORMAL, 2) for bot in (first, renamed, edited)))
    assert sorted((name[:9], row.games) for name, row in table.items() if row.kind == "bot") == [
        ("bot:mine@", 2),
        ("bot:mine@", 4),
    ]


def test_cost_per_battle_is_a_mean_and_unknown_if_any_is():
    table = rows(
        [
            ended("a", "b", usage={"blue": Usage(cost=1), "red": Usage(cost=1)}),
            ended("a", "b", usage={"blue": Usage(cost=2), "red": Usage(cost=None)}),
        ]
    )
    assert (table["a"].cost_per_battle, table["b"].cost_per_battle) == (1.5, None)


@pytest.mark.parametrize(
    "field",
    [
        {"trials": 300, "players": 2, "pairs": 3, "spread": 1200},
        {"trials": 100, "players": 4, "pairs": 6, "spread": 600, "alike": 0.5, "draws": 0.1},
    ],
)
def test_intervals_hold_the_true_rating_about_95_times_in_100(field):
    assert 0.92 <= rating_coverage(**field) <= 0.98
