"""PettingZoo, Gymnasium and Inspect, each a thin layer over the public Python alone."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from arena_core.envs.extras import require

if TYPE_CHECKING:
    from arena_core.envs.pettingzoo_env import BattleParallelEnv

# Inspect's tasks live here too, and must load without Gymnasium.
if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register("BattleDrones-v1", f"{__name__}.gymnasium_env:BattleEnv")


def parallel_env(**keywords: Any) -> "BattleParallelEnv":
    """A PettingZoo environment whose agents are `blue` and `red`. The keywords are those of `Battle`."""
    require("rl", "gymnasium", "pettingzoo")
    from arena_core.envs.pettingzoo_env import BattleParallelEnv

    return BattleParallelEnv(**keywords)
