import pytest

from arena_core.analysis.chronicle import (
    Chronicler,
    account,
    chances_of,
    chronicle,
    chronicle_text,
    ending,
    turning_point,
)
from arena_core.analysis.chronicle.clashes import Loss, biggest_clashes
from arena_core.analysis.commentary import Commentary
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.records.replay import Replay
from arena_core.records.schema import End, Sample, Standing
from support.stories import overrun, scripted, storm


def test_the_story_runs_from_first_contact_to_the_fall_of_the_hq():
    record = overrun()
    moments = chronicle(record)
    told = {(moment.kind, moment.side) for moment in moments}
    assert {("tech", "red"), ("raid", "blue"), ("turning_point", "blue"), ("ending", "blue")} <= told
    assert [moment.tick for moment in moments] == sorted(moment.tick for moment in moments)
    assert next(moment for moment in moments if moment.kind != "tech").kind in ("contact", "turning_point")
    assert (moments[-1].tick, moments[-1].text) == (record.tick, "Blue won: red's HQ fell.")
    fall = next(moment for moment in moments if "the HQ" in moment.text)
    assert fall.text.startswith("Blue's assault at red's base")


def test_swapped_colours_give_the_same_story_about_the_other_side():
    blue, red = ([m for m in chronicle(overrun(winner)) if m.kind != "contact"] for winner in ("blue", "red"))
    assert [(m.tick, m.kind, m.side == "blue") for m in blue] == [
        (m.tick, m.kind, m.side == "red") for m in red
    ]
    assert "Red's assault at blue's base" in chronicle_text(red)


def test_a_chronicler_that_rides_along_tells_only_what_has_happened_so_far():
    record = overrun()
    chronicler = Chronicler(record)
    for world in Replay(record).ticks():
        chronicler.see(world)
        if world.tick % 200 == 0 and world.tick < record.tick:
            assert all(moment.tick <= world.tick for moment in chronicler.moments())
    assert chronicler.moments() == chronicle(record)


def test_calldowns_are_told_once_with_a_count(tmp_path):
    (tmp_path / "rules.toml").write_text("[calldowns.emp]\nmeter = 0\nrecharge = 1")
    red = scripted({round: [{"calldown": "emp", "at": [0, 0]}] for round in (1, 2, 3)})
    record = play(new_record("scripted", red, Settings(max_seconds=20, rules_file=tmp_path / "rules.toml")))
    call, end = chronicle(record)
    assert (call.kind, call.side, call.at) == ("calldown", "red", (55, 55))
    assert call.text.endswith("the first of 3.")
    assert end.text == "A draw: time ran out."


def test_losses_far_apart_in_time_or_place_are_separate_clashes():
    def losses(tick, at, side="red", economic=False):
        return [Loss(tick + n, side, "stinger", at, 150, economic) for n in range(3)]

    lone = Loss(5000, "red", "trooper", (5, 5), 100, False)
    found = biggest_clashes(
        [*losses(0, (5, 5)), *losses(1, (40, 40), "blue", True), *losses(900, (5, 5)), lone], 9
    )
    assert [(clash.start, clash.victor, clash.raider) for clash in found] == [
        (0, "blue", None),
        (1, "red", "red"),
        (900, "blue", None),
    ]


def ended(chances, winner="blue", reason="hq"):
    """A record in which blue had these chances, ten seconds apart."""
    record = new_record("scripted", "scripted")
    standing = Standing(army=0, scrap=0, income=0, units={}, buildings=0, uplinks=0, hq=100)
    for n, chance in enumerate(chances):
        record.timeline.append(Sample(tick=n * 100, blue=standing, red=standing, chance=chance))
    record.tick = record.timeline[-1].tick
    record.end = End(tick=record.tick, winner=winner, reason=reason)
    return record


def test_a_record_that_holds_no_chances_is_replayed_for_the_same_ones():
    record, old = overrun(), overrun()
    for sample in old.timeline:
        sample.chance = None
    assert chances_of(old) == chances_of(record) == [(at.tick, at.chance) for at in record.timeline]
    assert chronicle(old) == chronicle(record)


def test_a_sale_is_in_the_chronicle_and_the_commentators_events_and_a_loss_is_no_sale():
    record = play(new_record("scripted", scripted({"3": [{"sell": "#4"}]}), Settings(max_seconds=20)))
    assert "0:10 Red sold a fab-plant." in chronicle_text(chronicle(record))
    assert "0:10 red sold a fab-plant" in Commentary(record).events(0, 200)
    assert "sold" not in chronicle_text(chronicle(overrun()))


def test_the_turning_point_is_the_swing_that_lasted_and_not_an_earlier_one_or_the_mopping_up():
    record = ended([0.5, 0.97, 0.5, 0.1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.8, 0.96, 0.96, 0.96, 0.99, 1])
    turn = turning_point(record, chances_of(record))
    assert turn.tick == 800
    assert "blue's win chance rose from 50% to 96%" in turn.text


@pytest.mark.parametrize(("winner", "reason"), [("red", "resign"), (None, "time")])
def test_a_battle_that_never_turned_has_no_turning_point(winner, reason):
    record = ended([0.5] * 4 + [0], winner, reason)
    assert turning_point(record, chances_of(record)) is None
    assert ending(record).side == winner


def test_an_account_has_the_sides_result_and_mistakes_but_no_seed():
    record = overrun()
    told = account(record, "red")
    assert told.startswith("You lost at")
    assert "You built: tech-lab" in told
    assert "at your base" in told
    assert "1 of your 2 orders were refused" in told
    assert str(record.seed) not in told


def test_what_happened_in_the_fog_changes_nothing_in_an_account():
    def told(hidden):
        blue = scripted({"0": storm(0), "1": [{"produce": "stinger"}]})
        record = play(new_record(blue, scripted({"1": hidden}), Settings(max_seconds=70)))
        return account(record, "blue"), account(record, "red")

    quiet, busy = told([]), told([{"build": "tech-lab"}, {"produce": "stinger"}])
    assert quiet[0] == busy[0]
    assert quiet[1] != busy[1]
