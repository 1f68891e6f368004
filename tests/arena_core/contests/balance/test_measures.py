from collections import Counter
from itertools import permutations

from arena_core.battle.settings import Settings
from arena_core.contests.balance import duels
from arena_core.contests.balance.measures import measure
from arena_core.contests.balance.sweep import Sweep, SweepResult, play, prepare
from arena_core.maps.load import MAP_NAMES
from arena_core.players.commander import PERSONALITIES
from support.staging import RULES, tuned

FULL = Sweep(Settings(), RULES, MAP_NAMES, 360)


def test_the_sweep_plays_every_pair_on_every_map_and_deals_the_openers_evenly():
    all_settings = [planned.settings for planned in FULL.battles_in("sweep")]
    meetings = Counter((each.blue, each.red, each.settings.map) for each in FULL.battles_in("sweep"))
    assert len(meetings) == len(list(permutations(PERSONALITIES, 2))) * len(MAP_NAMES)
    assert set(meetings.values()) == {2}
    assert set(Counter(tuple(settings.openers.values()) for settings in all_settings).values()) == {60}
    assert len({settings.seed for settings in all_settings}) == 360


def test_every_commander_meets_the_idle_seat_on_every_map():
    assert len({(planned.blue, planned.settings.map) for planned in FULL.battles_in("idle")}) == 18 * 6


def test_a_personality_that_always_wins_misses_its_target():
    def result(planned):
        winner = "red" if "rush" in planned.red else "blue"
        return SweepResult(planned, winner, 5400, winner, Counter())

    found = {each.name: each for each in measure([result(planned) for planned in FULL.battles_in("sweep")])}
    rush, boom = found["personality rush"], found["personality boom"]
    assert (rush.value, rush.battles, rush.met) == (1, 120, False)
    assert boom.value == 0.4
    assert boom.interval[0] < 0.35 < 0.45 < boom.interval[1]
    assert (found["median length"].value, found["median length"].battles) == (540, 300)
    assert found["draws"].met
    assert not found["the side ahead at 4:00 wins"].met


def test_an_army_of_one_kind_builds_no_other():
    sweep = Sweep(Settings(max_seconds=150), RULES, ["dune-sea"], 10)
    job = prepare(next(planned for planned in sweep.battles_in("one-kind") if planned.subject == "lancer"))
    play(job)
    commands = [command for _, side, given in job[1].turns if side == "blue" for command in given]
    assert {command.kind for command in commands if command.do == "produce"} - {"scout"} == {
        "harvester",
        "lancer",
    }


def test_a_duel_of_like_armies_is_level():
    assert duels.fight((RULES, "stinger", "stinger")).margin == 0


def test_a_unit_that_nothing_beats_misses_its_target():
    for rules, met in ((RULES, True), (tuned(RULES, "units.lancer.hp = 4000"), False)):
        fought = [duels.fight((rules, "lancer", foe)) for foe in ("rocket-squad", "goliath")]
        assert next(niche for niche in duels.niches(rules, fought) if niche.kind == "lancer").met is met
