"""A player's report card, worked out from the records of its bench."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import log
from pathlib import Path
from typing import Final, Literal

from pydantic import BaseModel

from arena_core.analysis.figures import total_cost
from arena_core.analysis.habits import Habits, habits_of
from arena_core.analysis.par import USUAL_SLOPE, Mark, Par, par_of
from arena_core.analysis.skills import SkillScores, skill_scores
from arena_core.contests.bench.budget import turns_in
from arena_core.contests.bench.plan import mark_of
from arena_core.contests.bench.progress import Bench, Played
from arena_core.contests.workers import Workers
from arena_core.editions import EDITION
from arena_core.records.identity import Identity
from arena_core.records.schema import Reason, SeatKind
from arena_core.records.store import read_record
from arena_core.records.summary import Summary, cost_of
from arena_core.text import one_line

NEAR: Final = 1.5  # a battle within this factor of par says something about how the player plays


class CardBattle(BaseModel):
    number: int
    against: str
    income: int
    chance: float | None  # the player's at the first check; None if the battle was over by then
    points: float | None  # None if it was stopped
    hopeless: bool  # as a check found it
    tick: int
    reason: Reason
    record: Path | None

    @property
    def mark(self) -> Mark:
        return Mark(self.income, self.chance, self.points, self.hopeless)


class CardMistake(BaseModel):
    battle: int  # its number
    round: int
    tick: int
    kind: str
    cost: float  # in win chance
    text: str


class ReportCard(BaseModel):
    player: str
    kind: SeatKind
    edition: int
    seed: int
    par: float
    low: float
    high: float
    beyond: Literal["below", "above"] | None
    belied: bool
    stalls: bool
    battles: list[CardBattle]
    drills: SkillScores | None  # None unless the whole set was played
    habits: dict[str, float | None]
    reviewed: int | None = None  # the battle that was searched for mistakes
    mistake: CardMistake | None = None
    turns: int  # in the battles and drills that count, as is `cost`
    faults: dict[str, int] = {}  # those turns that had any, by the class of the first
    cost: float | None
    cost_per_battle: float | None
    records: list[Path]
    baseline: str | None = None  # what a shipped baseline is

    @cached_property
    def estimate(self) -> Par:
        return par_of([battle.mark for battle in self.battles])

    def best_and_worst(self) -> tuple[CardBattle, CardBattle]:
        """Of the battles near par, by how the player stood against what its par would suggest."""

        def gap(battle: CardBattle) -> float:
            return log(self.par / battle.income)

        near = [battle for battle in self.battles if abs(gap(battle)) <= log(NEAR)]
        ranked = sorted(
            near or [min(self.battles, key=lambda battle: abs(gap(battle)))],
            key=lambda battle: (battle.mark.score, battle.mark.lead - USUAL_SLOPE * gap(battle)),
        )
        return ranked[-1], ranked[0]


def card_of(
    bench: Bench, workers: Workers, with_drills: bool = True, most: int | None = None
) -> ReportCard | None:
    """Of its first battles, to the `most`. It is None until one counts."""
    if not (counted := bench.counted()[:most]):
        return None
    drills = bench.finished(bench.drills) if with_drills and not bench.owed_drills() else []
    battles = list(map(_card_battle, counted))
    estimate = par_of([battle.mark for battle in battles])
    paths = [one.path.absolute() for one in counted]  # An agent may have changed its worker's folder.
    habits = {path: future.result() for path, future in workers.run(_habits, paths)}
    fought = _cost(counted)
    return ReportCard(
        player=Identity.of(bench.player).name,
        kind=bench.player.kind,
        edition=EDITION,
        seed=bench.plan.seed,
        par=estimate.par,
        low=estimate.low,
        high=estimate.high,
        beyond=estimate.beyond,
        belied=estimate.belied,
        stalls=estimate.stalls,
        battles=battles,
        drills=skill_scores(Summary.of(one.record) for one in drills),
        habits=Habits.pooled(habits[path] for path in paths).figures(),
        turns=sum(map(turns_in, [*counted, *drills])),
        faults=_faults([*counted, *drills]),
        cost=_cost([*counted, *drills]),
        cost_per_battle=fought and fought / len(counted),
        records=[one.path for one in [*counted, *drills]],
    )


def stronger(cards: Sequence[ReportCard]) -> list[list[float]]:
    """The chance that each player's par is above each other's."""
    return [[one.estimate.chance_above(other.estimate) for other in cards] for one in cards]


def _card_battle(played: Played) -> CardBattle:
    record = played.record
    assert record.bench
    assert record.end
    mark = mark_of(record)
    return CardBattle(
        number=record.bench.number,
        against=record.seats["red"].player,
        income=mark.income,
        chance=mark.chance,
        points=mark.points,
        hopeless=mark.hopeless,
        tick=record.tick,
        reason=record.end.reason,
        record=played.path,
    )


def _cost(played: Sequence[Played]) -> float | None:
    return total_cost(cost_of(one.record, "blue") for one in played)


def _faults(played: Sequence[Played]) -> dict[str, int]:
    entries = (entry for one in played for entry in one.record.log if entry.side == "blue")
    return dict(Counter(one_line(entry.faults[0]) for entry in entries if entry.faults).most_common())


def _habits(path: Path) -> Habits:
    return habits_of(read_record(path))["blue"]
