"""Drills from Python, Gymnasium and Inspect."""

import json
import subprocess

import gymnasium
import pytest

from arena_core import BadInput, Battle
from support.drills import solution
from support.provider import Provider, end_round
from support.serving import BIN, plain_environment


def test_python_has_a_score_only_once_the_drill_is_over():
    assert Battle(drill="maze", seed=1).score is None
    assert Battle("reference", drill="maze", seed=1).score == 100


@pytest.mark.parametrize("keywords", [{"red": "scripted"}, {"map": "archipelago"}, {"max_time": "1:00"}])
def test_python_refuses_what_a_drill_settles_itself(keywords):
    with pytest.raises(BadInput, match="give only blue and seed"):
        Battle(drill="maze", **keywords)


@pytest.mark.parametrize("solved", [False, True])
def test_a_gymnasium_episode_earns_the_score_on_its_last_step(solved):
    env, plan = gymnasium.make("arena_core.envs:BattleDrones-v1", drill="maze"), solution("maze")
    assert "\nGOAL " in env.reset(seed=1)[0]
    rewards, over = [], False
    while not over:
        action = json.dumps({"orders": plan.get(len(rewards) + 1, []) * solved})
        observation, reward, over, *_ = env.step(action)
        assert observation in env.observation_space
        rewards.append(reward)
    assert (rewards[-1], any(rewards[:-1])) == (solved, False)


@pytest.mark.slow
def test_inspect_scores_drills_by_skill(tmp_path):
    command = [BIN / "inspect", "eval", "arena_core/drills", "--model", "openai-api/fake/stand-in"]
    command += ["--log-format", "json", "--display", "plain", "-Tonly=maze,hammer", "-Teach=1"]
    plan, goal = solution("maze"), Battle(drill="maze", seed=1).seat("blue").observe("json")["drill"]["goal"]

    def solves_the_maze(request):
        return end_round(*plan.get(request.round, []) * (goal in request.observations[-1]))

    with Provider(solves_the_maze) as provider:
        environment = plain_environment(
            FAKE_BASE_URL=f"{provider.url}/v1", FAKE_API_KEY="none", XDG_DATA_HOME=str(tmp_path / "data")
        )
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    log = json.loads(next((tmp_path / "logs").glob("*.json")).read_text())
    metrics = {name: metric["value"] for name, metric in log["results"]["scores"][0]["metrics"].items()}
    assert metrics.items() >= {"mean": 50, "map": 100, "tactics": 0}.items()
