"""How well a win chance foretells results, and what adjudicating by it saves and changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Final, NamedTuple, Self

from arena_core.chance.adjudication import Adjudicator
from arena_core.chance.model import Weights, chance_at, win_chance
from arena_core.contests.fitting.battles import PlayedBattle
from arena_core.contests.fitting.regression import MAX_TICKS
from arena_core.records.replay import Replay
from arena_core.records.schema import Record, points_for

TOLERANCE: Final = 0.05
LEAST_SAVED, MOST_CHANGED = 0.20, 0.02
STOP: Final = 3600  # the tick at which each style's bias is measured


class Foretold(NamedTuple):
    """One battle."""

    style: str  # blue's
    points: float  # blue's
    max_ticks: int
    chances: list[tuple[int, float]]  # the tick and blue's chance, as each round from 1 opens

    @classmethod
    def of(cls, battle: PlayedBattle, weights: Weights) -> Self:
        chances = [
            (tick, chance_at(tick, MAX_TICKS, blue, red, weights)) for tick, blue, red in battle.positions
        ]
        return cls(battle.style, battle.points, MAX_TICKS, chances)

    @classmethod
    def of_record(cls, record: Record) -> Self:
        assert record.end is not None
        worlds = (
            world for world in Replay(record).ticks() if not world.tick % record.round and not world.reason
        )
        points = points_for("blue", record.end.winner)
        return cls("records", points, record.max_ticks, [(w.tick, win_chance(w)) for w in worlds])


@dataclass(frozen=True)
class Agreement:
    """What was said of some positions, and how often the side then won."""

    name: str
    battles: int
    said: float
    won: float
    margin: float  # of the difference, at 95%, taking each battle as one piece of evidence

    @classmethod
    def of(cls, name: str, by_battle: Iterable[list[tuple[float, float]]]) -> Self:
        groups = list(by_battle)
        count = sum(map(len, groups))
        said, won = (sum(pair[n] for group in groups for pair in group) / count for n in (0, 1))
        misses = [sum(points - chance - (won - said) for chance, points in group) for group in groups]
        return cls(name, len(groups), said, won, 1.96 * sqrt(sum(miss**2 for miss in misses)) / count)

    @property
    def met(self) -> bool:
        return abs(self.won - self.said) <= TOLERANCE


def tenths(battles: Sequence[Foretold]) -> list[Agreement]:
    """Of the side that is ahead. The five tenths below a half are their mirror images."""
    found: dict[int, dict[int, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    for number, battle in enumerate(battles):
        for _, chance in battle.chances:
            if chance != 0.5:
                said, won = (chance, battle.points) if chance > 0.5 else (1 - chance, 1 - battle.points)
                found[min(9, int(10 * said))][number].append((said, won))
    return [Agreement.of(f"{10 * n} to {10 * n + 10}%", found[n].values()) for n in sorted(found)]


def by_style(battles: Sequence[Foretold]) -> list[Agreement]:
    """Each style's chance at STOP, or its result if that came first, beside its result."""
    found = defaultdict(list)
    for battle in battles:
        found[battle.style].append([(dict(battle.chances).get(STOP, battle.points), battle.points)])
    return [Agreement.of(style, pairs) for style, pairs in found.items()]


@dataclass(frozen=True)
class Adjudicated:
    battles: int
    saved: float  # the share of rounds
    changed: int  # results

    @classmethod
    def of(cls, battles: Sequence[Foretold], sure: float) -> Self:
        saved = changed = 0
        for battle in battles:
            adjudicator = Adjudicator(sure)
            for played, (tick, chance) in enumerate(battle.chances):
                if winner := adjudicator.note(tick, battle.max_ticks, chance):
                    saved += len(battle.chances) - played
                    changed += float(winner == "blue") != battle.points
                    break
        return cls(len(battles), saved / sum(len(battle.chances) for battle in battles), changed)

    @property
    def met(self) -> bool:
        return self.saved >= LEAST_SAVED and self.changed <= MOST_CHANGED * self.battles


def fit_sure(battles: Sequence[Foretold]) -> float:
    """The highest chance at which adjudicating still saves enough, since that changes the fewest results."""
    chances = [thousandths / 1000 for thousandths in range(995, 899, -5)]
    return next((sure for sure in chances if Adjudicated.of(battles, sure).saved >= LEAST_SAVED), chances[-1])
