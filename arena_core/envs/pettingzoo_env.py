"""Both sides of a battle as a PettingZoo environment."""

from typing import Any

from gymnasium.spaces import Text
from pettingzoo import ParallelEnv

from arena_core import BadInput, Battle
from arena_core.envs.episodes import METADATA, Episodes, action_space, observation_space

Infos = dict[str, dict[str, Any]]


class BattleParallelEnv(ParallelEnv[str, str, str]):
    """Each `seat` is an agent, named by its colour, and a step is a round."""

    metadata = METADATA

    def __init__(self, red: str | None = None, render_mode: str | None = "ansi", **keywords: Any) -> None:
        if red is not None or keywords.get("drill") is None:  # A drill has its own.
            keywords["red"] = "seat" if red is None else red
        self._episodes = Episodes(**keywords)
        self.render_mode = render_mode
        self.possible_agents = [str(colour) for colour in self.battle.seats]
        self.agents = []
        self._observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self._action_spaces = {agent: action_space() for agent in self.possible_agents}

    @property
    def battle(self) -> Battle:
        """The episode's battle, to save or copy."""
        return self._episodes.battle

    def observation_space(self, agent: str) -> Text:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Text:
        return self._action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, str], Infos]:
        self.agents = list(self.possible_agents)
        return self._episodes.reset(seed), {agent: self._episodes.info(agent) for agent in self.agents}

    def step(
        self, actions: dict[str, str]
    ) -> tuple[dict[str, str], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        episodes, agents = self._episodes, self.agents
        if strangers := [name for name in actions if name not in self.possible_agents]:
            raise BadInput(
                f"There is no agent {strangers[0]!r}; they are {' and '.join(self.possible_agents)}."
            )
        observations = episodes.step(actions)
        self.agents = [] if self.battle.over else agents
        return (
            observations,
            {agent: episodes.reward(agent) for agent in agents},
            dict.fromkeys(agents, self.battle.over),
            dict.fromkeys(agents, False),
            {agent: episodes.info(agent) for agent in agents},
        )

    def render(self) -> str:
        return self._episodes.render()

    def close(self) -> None:
        self.battle.close()
