from collections import Counter
from itertools import permutations

from arena_core.match.setup import Setup
from arena_core.players.commander import PERSONALITIES
from arena_core.rules.maps import MAP_NAMES
from arena_core.study.balance import duels
from arena_core.study.balance.measures import measure
from arena_core.study.balance.trials import Programme, Result, play, prepare
from support.staging import RULES, tuned

FULL = Programme(Setup("ai", "ai"), RULES, MAP_NAMES, 360)


def test_the_sweep_plays_every_pair_on_every_map_and_deals_the_openers_evenly():
    setups = [trial.setup for trial in FULL.trials("sweep")]
    meetings = Counter((setup.blue, setup.red, setup.map) for setup in setups)
    assert len(meetings) == len(list(permutations(PERSONALITIES, 2))) * len(MAP_NAMES)
    assert set(meetings.values()) == {2}
    assert set(Counter(tuple(setup.openers.values()) for setup in setups).values()) == {60}
    assert len({setup.seed for setup in setups}) == 360


def test_every_commander_meets_the_idle_seat_on_every_map():
    assert len({(trial.setup.blue, trial.setup.map) for trial in FULL.trials("idle")}) == 18 * 6


def test_a_personality_that_always_wins_misses_its_target():
    def result(trial):
        winner = "red" if "rush" in trial.setup.red else "blue"
        return Result(trial, winner, 5400, winner, Counter())

    found = {each.name: each for each in measure([result(trial) for trial in FULL.trials("sweep")])}
    rush, boom = found["personality rush"], found["personality boom"]
    assert (rush.value, rush.battles, rush.met) == (1, 120, False)
    assert boom.value == 0.4
    assert boom.interval[0] < 0.35 < 0.45 < boom.interval[1]
    assert (found["median length"].value, found["median length"].battles) == (540, 300)
    assert found["draws"].met
    assert not found["the side ahead at 4:00 wins"].met


def test_an_army_of_one_kind_builds_no_other():
    programme = Programme(Setup("ai", "ai", max_seconds=150), RULES, ["dune-sea"], 10)
    job = prepare(next(trial for trial in programme.trials("one-kind") if trial.subject == "lancer"))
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
