"""The decisions that might have been mistakes. They are found from one side's own views, and then tried."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from arena_core.analysis.chronicle.moment import tally
from arena_core.analysis.habits.rounds import SeenRound
from arena_core.analysis.review.alternatives import Alternative
from arena_core.players.commander.odds import force_of
from arena_core.view.model import Enemy, Own

# What a side ordered, and what it did not.
Deed = Literal[
    "army_order", "harvester_order", "rally", "purchase", "sale", "cancel", "calldown", "resignation"
]
Omission = Literal[
    "bad_fight",
    "unanswered_raid",
    "under_strike",
    "unspent_scrap",
    "few_harvesters",
    "idle_harvesters",
    "no_counter",
]
MistakeKind = Literal[Deed, Omission]


@dataclass(frozen=True)
class Suspect:
    tick: int  # at which its round opened
    kind: MistakeKind
    stake: int  # the scrap that it bears on
    deed: str  # what the side did or failed to do, as a clause with no subject
    alternative: Alternative
    units: frozenset[int] = frozenset()  # those that it concerns
    plain: bool = False  # it looks wrong from the side's own view, without being played out

    @property
    def is_deed(self) -> bool:
        return self.kind in get_args(Deed)

    @property
    def is_glaring(self) -> bool:
        """A sale always loses scrap, though it may be no lapse."""
        return self.plain or self.kind == "sale"


def listed(things: Iterable[Own | Enemy]) -> str:
    return tally(thing.kind.name for thing in things)


def enemy_of(seen: SeenRound) -> tuple[tuple[str, int], ...]:
    """The health of each kind that the side knows of."""
    return tuple((kind.name, health) for kind, health in force_of(seen.known).items())


def following(rounds: Sequence[SeenRound], number: int, ticks: int) -> Sequence[SeenRound]:
    """That round, and the others that open within so many ticks of it."""
    return rounds[number : number - (-ticks // rounds[number].view.round_ticks)]
