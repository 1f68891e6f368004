"""Searching for the reference's orders in the standard set of drills, so that users need not."""

from arena_core.contests.drills import drill_set
from arena_core.drills import find_drill
from arena_core.drills.kit.deal import Solution, solved
from arena_core.fitted import fitted
from arena_core.text import counted
from arena_server.cli.refit.step import Refit
from arena_server.cli.terminal.tables import say


def refit_drills(refit: Refit) -> bool:
    """A check searches again, and its target is to find what is stored."""
    if refit.records:
        return True
    plan = drill_set()
    places = [(name, seed) for name in plan.maps for seed in plan.seeds]
    found = {place: future.result() for place, future in refit.workers.run(_solve, places)}
    solutions = {f"{name} {seed}": list(found[name, seed]) for name, seed in places}
    say(refit.screen, f"Solved {counted(len(places), 'instance')} of the drills.")
    if refit.into:
        refit.save("drills", {"solutions": solutions})
        return True
    stored = fitted("drills")["solutions"]
    return all(stored.get(key) == one for key, one in solutions.items())


def _solve(place: tuple[str, int]) -> Solution:
    return solved(find_drill(place[0]), place[1])[0]
