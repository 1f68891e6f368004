"""One side of a battle as a Gymnasium environment."""

from typing import Any

import gymnasium

from arena_core import BadInput, Battle
from arena_core.envs.episodes import METADATA, Episodes, action_space, observation_space


class BattleEnv(gymnasium.Env[str, str]):
    """You play blue, and a step is a round. The opponent is ai:any:100 unless you name another.

    The other keywords are those of `Battle`.
    """

    metadata = METADATA

    def __init__(
        self, opponent: str | None = None, render_mode: str | None = "ansi", **keywords: Any
    ) -> None:
        if keywords.keys() & {"blue", "red"}:
            raise BadInput("Here you play blue, and red is named by opponent; for more, use parallel_env.")
        if opponent is not None or keywords.get("drill") is None:  # A drill has its own.
            keywords["red"] = "ai:any:100" if opponent is None else opponent
        self._episodes = Episodes(blue="seat", **keywords)
        if len(self.battle.seats) > 1:
            raise BadInput("The opponent cannot be a seat; to play both sides, use parallel_env.")
        self.render_mode = render_mode
        self.observation_space = observation_space()
        self.action_space = action_space()

    @property
    def battle(self) -> Battle:
        """The episode's battle, to save or copy."""
        return self._episodes.battle

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        super().reset(seed=seed)
        return self._episodes.reset(seed)["blue"], self._episodes.info("blue")

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        observation = episodes.step({"blue": action})["blue"]
        return observation, episodes.reward("blue"), self.battle.over, False, episodes.info("blue")

    def render(self) -> Any:
        return self._episodes.render()

    def close(self) -> None:
        self.battle.close()
