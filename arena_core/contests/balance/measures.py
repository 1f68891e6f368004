"""The balance targets, and how a sweep's battles measure up to them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import median
from typing import Final, Literal

from arena_core.analysis.score import score_of
from arena_core.contests.balance.blunders import BLUNDERS
from arena_core.contests.balance.sweep import SweepResult
from arena_core.records.schema import COLOURS
from arena_core.text import TICKS_PER_SECOND

LONG_MAP: Final = "archipelago"
Z: Final = 1.96


@dataclass(frozen=True)
class Measure:
    name: str
    unit: Literal["share", "seconds", "count"]
    value: float
    interval: tuple[float, float] | None  # 95%
    target: tuple[float, float]
    battles: int

    @property
    def met(self) -> bool:
        return self.target[0] <= self.value <= self.target[1]


def measure(results: Sequence[SweepResult]) -> list[Measure]:
    """Whatever these battles can tell, in an order that does not depend on which ended first."""
    parts = defaultdict(list)
    for result in sorted(results, key=lambda result: result.planned.settings.seed):
        parts[result.planned.part].append(result)
    return [
        *_sweep(parts["sweep"]),
        *_scores("{}", _blue_points(parts["ladder"]), 0.75, 1),
        *_scores("{}", (("wins against an idle seat", r.winner == "blue") for r in parts["idle"]), 1, 1),
        *_scores("only {}", _blue_points(parts["one-kind"]), 0, 0.55),
        *_scores("{}", _blue_points(r for r in parts["tricks"] if r.planned.red.endswith("normal")), 0, 0.5),
        *_scores("{}", _blue_points(r for r in parts["tricks"] if r.planned.red.endswith("hard")), 0, 0.25),
        *_scores("a fifth more income, at {}", _blue_points(parts["scale"]), 0.65, 1),
        *_scores("a commander that {}", _blue_points(parts["skills"]), 0, 0.4),
    ]


def _blue_points(results: Iterable[SweepResult]) -> Iterator[tuple[str, float]]:
    return ((result.planned.subject, result.points("blue")) for result in results)


def _sweep(results: Sequence[SweepResult]) -> Iterator[Measure]:
    if not results:
        return
    decided = [result for result in results if result.winner]
    seats = [(result, colour) for result in results for colour in COLOURS]
    yield from _scores("{}", (("draws", result.winner is None) for result in results), 0, 0.03)
    yield from _length("median length", [r for r in decided if r.planned.settings.map != LONG_MAP], 12)
    yield from _length(
        f"median length, {LONG_MAP}", [r for r in decided if r.planned.settings.map == LONG_MAP], 17
    )
    personalities = ((getattr(r.planned, colour).split(":")[1], r.points(colour)) for r, colour in seats)
    yield from _scores("personality {}", personalities, 0.4, 0.6)
    openers = (
        (r.planned.settings.openers[colour], r.points(colour))
        for r, colour in seats
        if r.planned.settings.openers
    )
    yield from _scores("opener {}", openers, 0.45, 0.55)
    leads = (("the side ahead at 4:00 wins", r.winner == r.ahead) for r in decided if r.ahead)
    yield from _scores("{}", leads, 0.6, 0.75)
    for blunder in BLUNDERS:
        count = sum(result.blunders[blunder] for result in results)
        yield Measure(blunder, "count", count, None, (0, 0), len(results))


def _scores(title: str, points: Iterable[tuple[str, float]], least: float, most: float) -> Iterator[Measure]:
    groups = defaultdict(list)
    for name, point in points:
        groups[name].append([float(point)])
    for name in sorted(groups):
        score = score_of(groups[name])
        yield Measure(
            title.format(name.strip()),
            "share",
            score.score,
            (score.low, score.high),
            (least, most),
            score.battles,
        )


def _length(name: str, results: Sequence[SweepResult], most_minutes: int) -> Iterator[Measure]:
    seconds = sorted(result.ticks / TICKS_PER_SECOND for result in results)
    if seconds:
        # The number of battles shorter than the true median is binomial, whatever the lengths are.
        rank = max(0, int((len(seconds) - Z * sqrt(len(seconds))) / 2) - 1)
        interval = seconds[rank], seconds[-1 - rank]
        yield Measure(name, "seconds", median(seconds), interval, (7 * 60, most_minutes * 60), len(seconds))
