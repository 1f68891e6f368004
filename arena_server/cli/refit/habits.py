"""Measuring the habits of `normal` commanders, which every player's are shown beside."""

from typing import Final

from arena_core.analysis.habits import Habits
from arena_core.contests.fitting.usual import usual_battle
from arena_server.cli.refit.step import Refit
from arena_server.cli.terminal.counting import progress_of

BATTLES: Final = 36


def refit_habits(refit: Refit) -> bool:
    """It has no target."""
    if refit.into:
        seeds, found = range(min(refit.battles or BATTLES, BATTLES)), {}
        with progress_of(len(seeds), "battle") as advance:
            for seed, future in refit.workers.run(usual_battle, seeds):
                found[seed] = future.result()
                advance()
        figures = Habits.pooled(found[seed] for seed in seeds).figures()
        refit.save("habits", {"battles": len(seeds), "figures": figures})
    return True
