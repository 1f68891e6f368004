from arena_core.analysis.review import review
from arena_core.analysis.review.branch import alternative_record
from arena_core.analysis.review.words import heading, own_words
from arena_core.records.replay import Replay
from arena_core.records.schema import other
from support.reviews import SALE_ROUND, scripted_battle, sellout, sellout_review, the_sale


def test_the_sale_of_the_only_factory_is_named_with_its_orders():
    sale = the_sale()
    assert (sale.side, sale.round) == ("red", SALE_ROUND)
    assert (
        sale.text
        == "Red sold a fab-plant, and had nothing left that makes fighters. Keeping it at work did better."
    )
    assert [(given.order, given.ok) for given in sale.orders] == [
        ({"sell": "#4"}, True),
        ({"produce": "teapot"}, False),
    ]
    assert sale.notes.startswith("Cash is king")
    assert sale.instead - sale.played > 0.1
    assert '{"produce": "teapot"} (refused: Unknown unit' in dict(own_words(sale))["Its orders"]


def test_mistakes_come_worst_first_and_sound_play_has_none():
    costs = [mistake.cost for mistake in sellout_review().mistakes]
    assert costs == sorted(costs, reverse=True)
    assert sellout_review().worst("blue") is None


def test_swapping_colours_mirrors_the_review():
    reds, blues = sellout_review("red"), sellout_review("blue")
    assert blues.verdict == reds.verdict.replace("Red", "Blue")
    assert blues.chance == [(tick, round(1 - chance, 3)) for tick, chance in reds.chance]
    assert blues.habits == {other(colour): habits for colour, habits in reds.habits.items()}
    assert blues.mistakes == [
        mistake.model_copy(update={"side": "blue", "text": mistake.text.replace("Red", "Blue")})
        for mistake in reds.mistakes
    ]


def test_the_alternative_is_a_branch_that_replays_with_the_factory_standing():
    branch = alternative_record(sellout(), the_sale())
    replay = Replay(branch)
    standing = {world.tick: [one.kind.name for one in world.sides[1].buildings] for world in replay.ticks()}
    assert replay.diverged is None
    assert (branch.branch.record, branch.branch.tick) == (sellout().id, the_sale().tick)
    assert "fab-plant" in standing[the_sale().tick + 200]


def test_under_other_rules_the_chance_is_said_to_be_uncalibrated():
    assert sellout_review().uncalibrated is None
    assert "has mutators" in review(scripted_battle(1, mutators=("infantry-war",))).uncalibrated


def test_a_heading_says_how_sure_its_cost_is_and_calls_a_small_one_small():
    def said(cost, margin):
        return heading(the_sale().model_copy(update={"cost": cost, "margin": margin})).partition(": ")[2]

    assert said(0.23, 0.031) == "23 points of win chance, give or take 6"
    assert said(0.022, 0.001) == "a small slip, 2 points of win chance, give or take 1"
