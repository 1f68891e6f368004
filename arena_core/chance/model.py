"""Blue's win chance: a logistic model on the log ratios of the two sides' strengths.

Each ratio has a weight at a few times in the battle, and between them the weights are blended. No weight is
negative, so having more of something never counts against a side. A draw counts as half a win.
"""

from collections.abc import Callable, Mapping, Sequence
from math import exp, fsum, log
from typing import Final

from arena_core.chance.strength import Strength, strengths
from arena_core.fitted import fitted
from arena_core.records.schema import Colour, RecordHead
from arena_core.sim.world import World
from arena_core.text import clock

Weights = Mapping[str, Sequence[float]]  # of each term, at each of TIMES

TIMES: Final = (0, 1800, 4200, 9000)  # ticks
CLOSING: Final = 900  # the last ticks, in which any lead fades into a draw
# What is added to each keeps a handful of scrap from looking like a large ratio.
TERMS: Final[dict[str, Callable[[Strength], float]]] = {
    "worth": lambda side: 1500 + side.army + side.buildings + side.miners + min(side.scrap, 1000),
    "army": lambda side: 1000 + side.army,
    "strikers": lambda side: 1000 + side.strikers,
    "advanced": lambda side: 2000 + side.advanced,
    "siege": lambda side: 2000 + side.siege,
    "odds": lambda side: 100 + min(side.odds, 400),
    "assault": lambda side: 100 + min(side.assault, 400),
    "towers": lambda side: 1000 + side.towers,
    "producers": lambda side: 500 + side.producers,
    "scrap": lambda side: 2000 + side.scrap,
    "income": lambda side: 600 + side.income,
    "earned": lambda side: 1500 + side.earned,
    "miners": lambda side: 600 + side.miners,
    "ore": lambda side: 5000 + side.ore,
    "hq": lambda side: 1000 + side.hq,
    "uplinks": lambda side: 3 + side.uplinks,
    "meter": lambda side: 100 + side.meter,
}


def win_chance(world: World) -> float:
    """Blue's, from 0 to 1. Red's is exactly one minus it. Once the world has ended, it is the result."""
    if world.reason in ("hq", "time", "resign", "forfeit"):
        return 0.5 if world.winner < 0 else 1.0 - world.winner
    return chance_at(world.tick, world.max_ticks, *strengths(world), fitted("chance")["weights"])


def sampled_chance(world: World) -> float:
    """As records and reviews keep it."""
    return round(win_chance(world), 3)


def chance_for(colour: Colour, blues: float) -> float:
    return blues if colour == "blue" else 1 - blues


def chance_at(tick: int, max_ticks: int, blue: Strength, red: Strength, weights: Weights) -> float:
    shares = blend(tick, max_ticks)
    lead = fsum(
        ratio * share * weight
        for name, ratio in zip(TERMS, ratios(blue, red), strict=True)
        for share, weight in zip(shares, weights[name], strict=True)
    )
    # One minus a float from a half up is exact, so swapping the sides loses nothing to rounding.
    leaders = 1 / (1 + exp(-abs(lead)))
    return leaders if lead >= 0 else 1 - leaders


def ratios(blue: Strength, red: Strength) -> list[float]:
    return [log(term(blue)) - log(term(red)) for term in TERMS.values()]


def blend(tick: int, max_ticks: int) -> list[float]:
    """How much the weights at each of TIMES count at this tick."""
    later = next((n for n, time in enumerate(TIMES) if time > tick), len(TIMES) - 1)
    along = min(1.0, (tick - TIMES[later - 1]) / (TIMES[later] - TIMES[later - 1]))
    fade = min(1.0, (max_ticks - tick) / CLOSING)
    return [fade * {later - 1: 1 - along, later: along}.get(n, 0.0) for n in range(len(TIMES))]


def why_uncalibrated(record: RecordHead) -> str | None:
    """A sentence, unless the chance was fitted on battles like this one."""
    fit = fitted("chance")
    if record.drill:
        return "The win chance is uncalibrated here: it was fitted on whole battles, and this is a drill."
    if record.sim != fit["basis"]["rules"]:
        how = "has mutators" if record.mutators else "has other rules"
        return f"The win chance is uncalibrated here: it was fitted on the standard rules, and this {how}."
    if record.max_ticks != fit["max_ticks"]:
        limits = f"{clock(fit['max_ticks'])}, not {clock(record.max_ticks)}"
        return f"The win chance is uncalibrated here: it was fitted with a time limit of {limits}."
    return None
