"""One player's share of a bench's money, and what it is likely to buy."""

from collections.abc import Sequence
from math import fsum
from statistics import median_high
from typing import Final

from arena_core.contests.bench.plan import FIRST_WAVE
from arena_core.contests.bench.progress import Bench, Played
from arena_core.contests.cap import Cap
from arena_core.contests.forecast import Estimate, turns_under
from arena_core.drills import find_drill
from arena_core.records.schema import Spend
from arena_core.text import TICKS_PER_SECOND

PROBE: Final = 8  # rounds of the first battle that are measured before a second begins
# The ticks that a battle is likely to last. Most in the first wave are one-sided.
LIKELY_FIRST, LIKELY = 4200, 5400
SAFETY: Final = 1.05  # on what a turn is likely to cost
DRILLS_SHARE: Final = 1 / 3  # of the money, at most
MOST_BOUGHT: Final = 60  # battles, unless more are asked for; further ones hardly narrow the interval


class Share:
    """Amounts are in the cap's unit. Until the player has played, it is taken to answer every round."""

    def __init__(self, bench: Bench, cap: Cap, assumed: Estimate, dearest: Spend) -> None:
        """`assumed` is a likely turn. `dearest` is a request's worst case, which must fit to be sent."""
        self.cap = cap
        self._bench = bench
        self._assumed = SAFETY * cap.of(Spend(input=assumed.tokens, cost=assumed.cost))
        self._reserve = cap.of(dearest)

    @property
    def left(self) -> float:
        bench = self._bench
        begun = bench.begun([*bench.battles(), *bench.drills])
        unbilled = (worst for one in begun for *_, worst in one.record.possibly_spent)
        return self.cap.most - self.cap.of(*(one.record.usage["blue"] for one in begun), *unbilled)

    @property
    def is_measured(self) -> bool:
        begun = self._bench.begun(self._bench.battles())
        return any(one.record.end or _rounds(one) >= PROBE for one in begun)

    def needs(self, battles: int, drills: bool = False) -> float:
        """The cap that would buy so many battles in all."""
        rounds = sum(rounds_owed(self._bench, battles).values())
        rest = rounds * self._round() + (self._drills() if drills else 0)
        return self.cap.most - self.left + (rest and rest + self._reserve)

    def buys(self, battles: int, drills: bool = False) -> bool:
        return self.needs(battles, drills) <= self.cap.most

    def may_start(self, number: int) -> bool:
        """If a battle is cut short, those after it do not count. So those played together need room to spare.

        In the first wave, and for a player that has run out of time before, all may last their longest.
        Otherwise one may.
        """
        bench, longest = self._bench, turns_under(self._bench.plan.settings)
        planned, owed = bench.battles(), rounds_owed(bench, number)
        played = {one: bench.played(planned[one - 1]) for one in owed}
        if not owed.keys() - {number}:  # One that has begun is wasted unless it is finished.
            begun = played.get(number)
            return self.left >= self._reserve if begun and _rounds(begun) else self.buys(number)
        overruns = [longest - owed[one] - (_rounds(it) if it else 0) for one, it in played.items()]
        ends = [one.record.end for one in bench.finished(planned)]
        is_wary = number <= len(FIRST_WAVE) or any(end and end.reason == "time" for end in ends)
        overrun = sum(overruns) if is_wary else max(overruns)
        return self.needs(number) + overrun * self._round() <= self.cap.most

    def buys_drills(self, after: int) -> bool:
        """Whether the whole set fits after so many battles, and leaves most of the money for battles."""
        return self.buys(after, drills=True) and self.least_for_drills() <= self.cap.most

    def least_for_drills(self) -> float:
        return self._drills() / DRILLS_SHARE

    def _round(self) -> float:
        begun = self._bench.begun(self._bench.battles())
        return self._each(begun, sum(map(_rounds, begun))) if self.is_measured else self._assumed

    def _drills(self) -> float:
        """By the first wave alone, so that the answer is the same whenever it is asked."""
        first = self._bench.finished(self._bench.battles()[: len(FIRST_WAVE)])
        turns = sum(turns_in(one) for one in first)
        owed = sum(find_drill(planned.drill).rounds for planned in self._bench.owed_drills())
        return owed * (self._each(first, turns) if turns else self._assumed)

    def _each(self, played: Sequence[Played], parts: int) -> float:
        return SAFETY * fsum(self.cap.of(one.record.usage["blue"]) for one in played) / parts


def rounds_owed(bench: Bench, battles: int) -> dict[int, int]:
    """What is likely to be left of each of the first so many battles that is not over, by its number.

    A player whose battles have run long is expected to go on so.
    """
    settings, settled = bench.plan.settings, bench.battles()
    ticks, longest = settings.round_seconds * TICKS_PER_SECOND, turns_under(settings)
    usual = median_high([one.record.tick for one in bench.finished(settled)] or [0])
    owed = {}
    for number in range(1, battles + 1):
        played = bench.played(settled[number - 1]) if number <= len(settled) else None
        if played and played.record.end:
            continue
        done = _rounds(played) if played else 0
        likely = max(usual, LIKELY_FIRST if number <= len(FIRST_WAVE) else LIKELY) // ticks + 1
        owed[number] = min(longest - done, max(likely - done, likely // 3))
    return owed


def turns_in(played: Played) -> int:
    """The rounds in which the player was asked for orders."""
    return sum(entry.side == "blue" for entry in played.record.log)


def _rounds(played: Played) -> int:
    """Those that have been played, round 0 included."""
    return played.record.round_at(played.record.tick) if played.record.openers else 0
