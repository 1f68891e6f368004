import pytest

from arena_core.analysis.habits import Habits, habit_rows, habits_of, usual_habits
from arena_core.analysis.habits.figures import NAMES
from arena_core.sim.commands import Command
from support.reviews import blue_rounds, sellout
from support.staging import Scene


def habit(name, scene, seconds, commands=None):
    return Habits.of(blue_rounds(scene, seconds, commands)).figures()[name]


def sent(verb, units, x, y):
    return [Command(verb, tuple(unit.id for unit in units), x=x, y=y)]


def stingers(scene, count):
    """Adds a factory, and gives the command to make them there."""
    return [Command("produce", target=scene.blue.add("fab-plant", 10, 40).id, kind="stinger", count=count)]


def squad(team, kind, count, x, y):
    return [team.add(kind, x, y + n) for n in range(count)]


def test_unspent_scrap_is_the_mean_in_hand_as_rounds_open():
    scene = Scene(rules="buildings.hq.income = 0")
    scene.blue.scrap = 1000
    assert habit("unspent", scene, 10, {0: stingers(scene, 2)}) == (1000 + 700) / 2


def test_a_producer_is_idle_in_rounds_when_its_queue_is_empty_and_the_hq_is_none():
    scene = Scene()
    assert habit("idle_producers", scene, 20, {10: stingers(scene, 3)}) == 0.75
    assert habit("idle_producers", Scene(), 10) is None


def test_harvesters_are_counted_on_the_minute_if_the_battle_gets_there():
    scene = Scene()
    squad(scene.blue, "harvester", 3, 10, 30)
    figures = Habits.of(blue_rounds(scene, 65)).figures()
    assert (figures["harvesters_at_1"], figures["harvesters_at_2"]) == (3, None)


def test_knowledge_of_the_enemys_base_goes_stale_unless_it_is_watched():
    watched = Scene()
    watched.red.add("fab-plant", 24, 24)
    watched.blue.dummy("scout", 22, 24)
    assert (habit("stale_seconds", watched, 25), habit("stale_seconds", Scene(), 25)) == (0, 10)


def answer(ours, theirs, x=23):
    scene = Scene()
    for n in range(6):
        scene.blue.dummy(ours, 20, 18 + n)
        scene.red.dummy(theirs, x, 18 + n)
    return habit("answer", scene, 5)


def test_an_army_is_judged_against_the_mix_that_it_has_seen():
    assert (
        answer("wasp", "flak-crawler")
        < 0.8
        < answer("stinger", "stinger")
        == 1
        < answer("flak-crawler", "wasp")
    )
    assert answer("lancer", "wasp", x=40) is None


@pytest.mark.parametrize(("ours", "theirs", "share"), [(3, 6, 1), (6, 3, 0)])
def test_a_fight_that_it_stays_in_counts_as_bad_if_the_odds_are(ours, theirs, share):
    scene = Scene(rules="units.stinger.hp = 5000")
    squad(scene.blue, "stinger", ours, 22, 20)
    squad(scene.red, "stinger", theirs, 25, 20)
    assert habit("bad_fights", scene, 15) == share


@pytest.mark.parametrize(("second", "rounds"), [(5, 0), (15, 2)])
def test_a_raid_is_unanswered_until_help_is_sent(second, rounds):
    scene = Scene()
    scene.blue.add("fab-plant", 24, 24)
    scene.red.add("trooper", 27, 24)
    guards = squad(scene.blue, "stinger", 2, 8, 42)
    assert habit("rounds_to_react", scene, 25, {second: sent("attack_move", guards, 27, 24)}) == rounds


@pytest.mark.parametrize(("moved", "share"), [(0, 1), (1, 0.5), (2, 0)])
def test_units_are_left_under_a_strike_unless_they_are_gone_when_it_lands(moved, share):
    scene = Scene(rules="calldowns.barrage.warning = 5")
    units = squad(scene.blue, "stinger", 2, 20, 20)
    scene.red.dummy("scout", 28, 20)
    scene.red.meter = 100
    scene.red.order("calldown", kind="barrage", at=(20, 20))
    commands = {5: sent("move", units[:moved], 8, 30)} if moved else {}
    assert habit("under_strikes", scene, 15, commands) == share


def test_habits_of_many_battles_weigh_each_case_alike():
    pooled = Habits.pooled([Habits({"bad_fights": (1, 1)}), Habits({"bad_fights": (0, 3)}), Habits()])
    assert pooled.figures() == dict.fromkeys(NAMES) | {"bad_fights": 0.25}


def test_every_habit_is_shown_beside_a_normal_commanders():
    rows = habit_rows(habits_of(sellout())["red"].figures(), usual_habits())
    assert len(rows) == len(NAMES)
    assert all(usual != "-" for _, _, usual in rows)
    assert ["harvesters at 1:00", "-"] in [row[:2] for row in rows]
