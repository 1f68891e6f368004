"""A test over mirror pairs that may be looked at after every pair without losing its error rates.

Think of a gambler who stakes part of a purse on each pair, at odds that are fair if some claim about the
players is true. By Ville's inequality the purse then reaches 1/p with a chance of at most p, however long
the game goes on. So a purse that does grow that much refutes the claim. Unlike the normal approximation in
chess testers' GSPRT this is exact from the first pair, which matters when every pair costs dollars.
"""

from collections.abc import Iterable
from statistics import fmean
from typing import Final, Literal

Verdict = Literal["a", "b", "even"]

ERROR: Final = 0.05
MARGIN: Final = 0.15  # "even" says that neither player's true score is 65% or more

# The share of the purse at risk on a pair. The best share depends on the gap, so the purse is split.
_STAKES: Final = (0.25, 0.55, 0.95)


class _Wager:
    """A bet that a player scores more than `line`."""

    def __init__(self, line: float) -> None:
        self.line = line
        self.purses = [1.0] * len(_STAKES)
        self.peak = 1.0

    def settle(self, score: float) -> None:
        gain = score / self.line - 1
        self.purses = [purse * (1 + stake * gain) for purse, stake in zip(self.purses, _STAKES, strict=True)]
        self.peak = max(self.peak, fmean(self.purses))


def decide(scores: Iterable[float]) -> tuple[Verdict, int] | None:
    """The verdict and how many pairs it took, from a's score (0 to 1) in each pair in the order planned.

    Equal players are told apart at most 5% of the time. A player who truly scores 65% or more is called
    even at most 5% of the time.
    """
    a_leads, b_leads = _Wager(0.5), _Wager(0.5)
    a_keeps_up, b_keeps_up = _Wager(0.5 - MARGIN), _Wager(0.5 - MARGIN)
    for pairs, score in enumerate(scores, 1):
        for wager in a_leads, a_keeps_up:
            wager.settle(score)
        for wager in b_leads, b_keeps_up:
            wager.settle(1 - score)
        # Either player could be named in error, so each gets half of the 5%.
        if a_leads.peak >= 2 / ERROR:
            return "a", pairs
        if b_leads.peak >= 2 / ERROR:
            return "b", pairs
        if min(a_keeps_up.peak, b_keeps_up.peak) >= 1 / ERROR:
            return "even", pairs
    return None
