import pytest

from arena_core.analysis.chronicle.clashes import Loss
from arena_core.analysis.review.verdict import Position, verdict
from arena_core.chance.strength import Strength
from arena_core.records.schema import End
from support.reviews import sellout, the_sale

EVEN = Strength(*[1000] * len(Strength._fields))._replace(odds=100, advanced=0)
UNEXPLAINED = "No single mistake explains red's loss."


def said(
    chance=lambda s: 0.5 - s / 600,
    red=lambda s: {},
    mistakes=(),
    losses=(),
    winner="blue",
    reason="hq",
    income=None,
):
    """Of five minutes. Red's chance, and how its figures differ from blue's, are functions of the second."""
    record = sellout()
    record.income = income or record.income
    record.tick, record.end = 3000, End(tick=3000, winner=winner, reason=reason)
    positions = [
        Position(10 * s, 1 - chance(s), (blues, blues._replace(**red(s))))
        for s in range(0, 300, 5)
        for blues in [EVEN._replace(earned=20 * s)]
    ]
    return verdict(record, positions, mistakes, losses)


def mistake(cost, tick=950):
    return the_sale().model_copy(update={"cost": cost, "tick": tick})


def test_only_a_costly_mistake_is_blamed_for_a_loss():
    assert (
        said(mistakes=[mistake(0.3)]) == "Red lost. Its worst mistake, at 1:35, cost 30 points of win chance."
    )
    assert said(mistakes=[mistake(0.04)]) == UNEXPLAINED


def test_out_mined_quotes_what_was_earned_since_it_began_and_not_an_early_lead():
    def red(s):
        return {"earned": 3000 + 20 * s} if s < 120 else {"income": 500, "earned": 4200 + 10 * s}

    assert said(red=red) == (
        "No single mistake: red was out-mined from 2:00, and from then to 4:00 it earned 1,200 scrap to the "
        "enemy's 2,400."
    )


def test_a_side_that_earned_as_much_is_not_called_out_mined():
    assert said(red=lambda s: {"income": 800, "earned": 21 * s}) == UNEXPLAINED


def test_a_slow_cause_is_never_dated_in_the_first_minute():
    assert "outnumbered from 1:00, and at 4:00 its army was worth 400 scrap to the enemy's 1,000." in said(
        red=lambda s: {"army": 400}
    )


def test_countered_is_for_an_army_of_the_same_worth_at_poor_odds():
    assert "countered from 1:30: " in said(red=lambda s: {"odds": 40} if s >= 90 else {})
    assert said(red=lambda s: {"odds": 40, "army": 1000 if s < 220 else 100}) == UNEXPLAINED


@pytest.mark.parametrize("short", [{"army": 400}, {"odds": 40}])
def test_a_cause_that_had_ended_by_the_time_quoted_is_not_named(short):
    assert said(red=lambda s: short if s < 230 else {}) == UNEXPLAINED


def test_a_collapse_is_dated_and_says_if_no_mistake_was_found_in_it():
    def chance(s):
        return 0.6 if s <= 200 else 0.05

    fell = "Its chance fell from 60% to 5% between 3:20 and 3:50"
    assert f"{fell}, and nothing else that was tried" in said(chance)
    assert said(chance, mistakes=[mistake(0.3, tick=1950)]).endswith(f"{fell}.")


def test_a_brief_spike_is_not_where_a_collapse_starts():
    assert said(lambda s: {155: 0.2, 160: 0.23, 165: 0.38}.get(s, 0.05)) == (
        f"{UNEXPLAINED} After 2:45 its chance was too low for a mistake to cost much."
    )
    assert "fell from 50% to 5%" in said(lambda s: 0.5 if s < 200 else 0.9 if s == 200 else 0.05)


def test_the_costliest_fight_is_named_and_the_hq_is_no_part_of_it():
    def fallen(tick, side, count):
        return [Loss(tick + n, side, "stinger", (20, 20), 150, False) for n in range(count)]

    early, late = fallen(600, "blue", 4), fallen(2400, "red", 8)
    end = [*fallen(2990, "red", 3), Loss(3000, "red", "hq", (20, 20), 7500, True)]
    assert said(losses=early + late + fallen(2410, "blue", 1) + end).endswith(
        " The costliest fight, in midfield from 4:00, cost red 1,200 scrap and blue 150 scrap."
    )
    assert said(losses=early).endswith("cost red nothing and blue 600 scrap.")


@pytest.mark.parametrize(("reason", "word"), [("resign", "resigned"), ("forfeit", "forfeited")])
def test_a_side_that_gave_up_is_said_to_have(reason, word):
    assert said(reason=reason).endswith(f" Red {word} at 5:00.")


def test_a_draw_says_whether_a_side_was_ever_far_ahead():
    assert (
        said(lambda s: 0.6, winner=None, reason="time") == "A draw, in which neither side was ever far ahead."
    )
    assert said(lambda s: 0.9 if s == 100 else 0.5, winner=None, reason="time") == (
        "A draw, although red's chance was 90% at 1:40."
    )


def test_a_lost_race_is_told():
    race = "Red lost a race. Its HQ fell while most of its army was in the enemy's half."
    assert said(red=lambda s: {"advanced": 900}) == race
    assert "HQ fell" not in said(red=lambda s: {"advanced": 900}, reason="resign")


def test_a_handicap_is_told():
    assert (
        said(income={"blue": 170, "red": 100})
        == f"{UNEXPLAINED} By a handicap, blue earned 170% of the usual income."
    )
    assert said(income={"blue": 70, "red": 70}) == UNEXPLAINED


def test_a_side_that_was_beaten_early_is_not_said_to_have_played_well():
    assert said(lambda s: 0.3 if s <= 60 else 0.1) == (
        f"{UNEXPLAINED} After 1:00 its chance was too low for a mistake to cost much."
    )


def test_a_battle_that_was_stopped_has_no_loser():
    assert said(winner=None, reason="stopped") == "The battle has no result, and stands at 5:00."
