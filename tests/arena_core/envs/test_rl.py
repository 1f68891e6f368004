import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from arena_core import BadInput, Battle
from arena_core.envs import parallel_env
from support.copies import record_of

SHORT = {"map": "proving-grounds", "max_time": "0:20"}
RESIGN = json.dumps({"orders": [{"resign": True}]})


def make(**keywords):
    return gymnasium.make("arena_core.envs:BattleDrones-v1", **SHORT | keywords)


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checks_pass():
    check_env(make().unwrapped)


@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_checks_pass():
    parallel_api_test(parallel_env(**SHORT), num_cycles=20)
    parallel_seed_test(lambda: parallel_env(**SHORT), num_cycles=20)


def test_an_episode_is_the_battle_with_that_seed():
    env, battle = make(opponent="ai:any:100"), Battle(red="ai:any:100", seed=7, **SHORT)
    blue = battle.seat("blue")
    observation, info = env.reset(seed=7)
    assert (observation, info) == (
        blue.observe(),
        {"json": blue.observe("json"), "briefing": blue.briefing()},
    )
    arguments = {"orders": [{"produce": "stinger"}], "notes": "é🙂"}
    while not battle.over:
        observation, reward, terminated, truncated, _ = env.step(json.dumps(arguments))
        assert (observation, reward, terminated, truncated) == (
            blue.end_round(**arguments),
            0,
            battle.over,
            False,
        )
        assert observation in env.observation_space
        assert observation in env.render()
    assert record_of(env.unwrapped.battle)["hashes"] == record_of(battle)["hashes"]
    with pytest.raises(BadInput, match="call reset"):
        env.step("{}")


def test_one_seed_decides_a_run_of_different_battles():
    def seeds(env, first):
        return [(env.reset(seed=seed), env.unwrapped.battle.seed)[1] for seed in (first, None, None)]

    assert seeds(make(), 4) == seeds(make(seed=4), None)
    assert len(set(seeds(make(), 4))) == 3


def test_the_reward_is_the_result_and_an_unreadable_action_is_explained():
    env = parallel_env(**SHORT)
    env.reset(seed=1)
    observations, rewards, *_ = env.step({"blue": "charge!", "red": "{}"})
    assert ["could not be read" in text for text in observations.values()] == [True, False]
    assert rewards == {"blue": 0, "red": 0}
    _, rewards, terminations, *_ = env.step({"blue": "{}", "red": RESIGN})
    assert (rewards, terminations, env.agents) == ({"blue": 1, "red": -1}, {"blue": True, "red": True}, [])


def test_the_action_of_a_side_that_is_waiting_is_passed_over():
    env = parallel_env(**SHORT)
    env.reset(seed=1)
    env.step({"red": '{"rounds": 2}'})
    observations, *_ = env.step({"red": RESIGN})
    assert (env.battle.over, observations["red"].startswith("ROUND 2/")) == (False, True)


def test_gymnasium_names_red_as_the_opponent():
    with pytest.raises(BadInput, match="opponent"):
        gymnasium.make("arena_core.envs:BattleDrones-v1", red="scripted")
