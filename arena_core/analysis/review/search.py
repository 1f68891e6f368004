"""From many suspects to the few that were mistakes: a first look, a pick, and a test on fresh seeds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from operator import attrgetter
from statistics import fmean, stdev
from typing import Final

from arena_core.analysis.review.model import MOST_MISTAKES
from arena_core.analysis.review.playout import GLANCE, PlayOut, try_out
from arena_core.analysis.review.suspects import Suspect
from arena_core.records.schema import COLOURS, Colour

Outcomes = Iterable[tuple[float, float]]
# Is given what one job is called, a function and its jobs. It may share them out, but keeps their order.
Runner = Callable[[str, Callable[[PlayOut], tuple[float, float]], Sequence[PlayOut]], Outcomes]
Chances = Callable[[Colour, int], float]  # a side's real chance at a tick

LOOKED_AT, TRIED, TESTED = 70, 14, 6  # of a side's suspects, at most
SLOW: Final = 6  # of those tried, the places that are kept for plain faults
PICKING_SEEDS, FRESH_SEEDS, FURTHER_SEEDS = range(2), range(2, 8), range(8, 14)
LEAST_COST: Final = 0.02
LEAST_SUBTLE_COST: Final = 0.05  # of what does not look wrong, since the win chance is known no nearer
SURE: Final = 2.0  # standard errors by which the alternative must have done better
HOPELESS: Final = 0.03  # a chance with next to nothing left to lose
NEAR: Final = 300  # ticks within which two suspects may be one mistake
ORDERED: Final = 2  # how much an order is preferred, as the cause, to what was left undone; a plain one more


@dataclass(frozen=True)
class Finding:
    side: Colour
    suspect: Suspect
    outcomes: tuple[tuple[float, float], ...] = ()  # the chance after the real orders and the alternative

    @property
    def cost(self) -> float:
        return fmean(instead - real for real, instead in self.outcomes)

    @property
    def error(self) -> float:
        return stdev(instead - real for real, instead in self.outcomes) / sqrt(len(self.outcomes))

    @property
    def blame(self) -> float:
        return self.cost * (ORDERED + self.suspect.plain if self.suspect.is_deed else 1)


def in_this_process(
    noun: str, work: Callable[[PlayOut], tuple[float, float]], jobs: Sequence[PlayOut]
) -> Outcomes:
    return map(work, jobs)


def find_mistakes(
    record: str, suspects: dict[Colour, list[Suspect]], chances: Chances, run: Runner
) -> list[Finding]:
    """Worst first. `record` is JSON."""

    def play(noun: str, findings: list[Finding], seeds: Sequence[int | None]) -> list[Finding]:
        jobs = [
            PlayOut(record, f.side, f.suspect.tick, f.suspect.alternative, s) for f in findings for s in seeds
        ]
        outcomes = iter(list(run(noun, try_out, jobs)))
        return [replace(finding, outcomes=tuple(next(outcomes) for _ in seeds)) for finding in findings]

    def each_side(choose: Callable[[list[Finding]], list[Finding]], findings: list[Finding]) -> list[Finding]:
        return [chosen for side in suspects for chosen in choose([f for f in findings if f.side == side])]

    def beside_history(finding: Finding) -> Finding:
        real = chances(finding.side, finding.suspect.tick + finding.suspect.alternative.span + GLANCE)
        return replace(finding, outcomes=((real, finding.outcomes[0][1]),))

    likely = [Finding(side, one) for side in suspects for one in _likeliest(side, suspects[side], chances)]
    glanced = [beside_history(finding) for finding in play("quick playout", likely, [None])]
    tried = play("playout", each_side(_worth_trying, glanced), PICKING_SEEDS)
    tested = play("fresh playout", each_side(_worth_testing, tried), FRESH_SEEDS)
    doubtful = [finding for finding in tested if _is_likely(finding) and not _is_mistake(finding)]
    tested = [finding for finding in tested if finding not in doubtful] + [
        replace(finding, outcomes=finding.outcomes + more.outcomes)
        for finding, more in zip(doubtful, play("further playout", doubtful, FURTHER_SEEDS), strict=True)
    ]
    confirmed = list(filter(_is_mistake, tested))
    return sorted(each_side(lambda found: _apart(found, 1), confirmed), key=lambda finding: -finding.cost)


def to_name(findings: list[Finding]) -> list[Finding]:
    """Each side's costliest, in their order. Its last place is kept for an order that was plainly wrong.

    The chance swings most in late fights, which would otherwise crowd out the sale of an only factory.
    """
    named = []
    for side in COLOURS:
        ours = [finding for finding in findings if finding.side == side]
        plainest = [f for f in ours if f.suspect.plain and f.suspect.is_deed][:1]
        named += [*plainest, *(f for f in ours if f not in plainest)][:MOST_MISTAKES]
    return [finding for finding in findings if finding in named]


def _is_mistake(finding: Finding) -> bool:
    least = LEAST_COST if finding.suspect.is_glaring else LEAST_SUBTLE_COST
    return finding.cost >= max(least, SURE * finding.error)


def _is_likely(finding: Finding) -> bool:
    return finding.suspect.is_glaring and finding.cost >= max(LEAST_COST, finding.error)


def _likeliest(side: Colour, suspects: list[Suspect], chances: Chances) -> list[Suspect]:
    """Those with most at stake, and after which the chance fell most."""

    def weight(suspect: Suspect) -> float:
        before, after = (chances(side, suspect.tick + later) for later in (0, 450))
        return (
            sqrt(suspect.stake)
            * (0.2 * before * (1 - before) + max(0, before - after))
            * (1 + 3 * suspect.plain)
        )

    def matters(suspect: Suspect) -> bool:
        return chances(side, suspect.tick) > HOPELESS and chances(side, suspect.tick + 900) < 1 - HOPELESS / 3

    return sorted(filter(matters, suspects), key=weight, reverse=True)[:LOOKED_AT]


def _worth_trying(findings: list[Finding]) -> list[Finding]:
    """The best at first look. Some harm takes longer to show, so the plainest faults go on regardless."""
    best = _apart([finding for finding in findings if finding.cost > LEAST_COST / 2], 2)[: TRIED - SLOW]
    slow = [f for f in findings if f not in best and f.suspect.is_glaring]
    return [*best, *_apart(slow, 1, lambda finding: finding.suspect.stake)][:TRIED]


def _worth_testing(findings: list[Finding]) -> list[Finding]:
    return _apart([finding for finding in findings if finding.cost > LEAST_COST / 2], 1)[:TESTED]


def _apart(
    findings: list[Finding], most: int, weight: Callable[[Finding], float] = attrgetter("blame")
) -> list[Finding]:
    """The weightiest first, and no more than so many accounts of any one mistake."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=weight, reverse=True):
        if sum(_overlap(finding.suspect, other.suspect) for other in kept) < most:
            kept.append(finding)
    return kept


def _overlap(one: Suspect, other: Suspect) -> bool:
    if abs(one.tick - other.tick) > NEAR:
        return False
    if one.kind == other.kind and abs(one.tick - other.tick) <= NEAR // 3:
        return True
    if one.units and other.units:
        return 2 * len(one.units & other.units) >= min(len(one.units), len(other.units))
    spending = ("unspent_scrap", "few_harvesters", "cancel", "sale", "purchase")
    return one.kind == other.kind or (one.kind in spending and other.kind in spending)
