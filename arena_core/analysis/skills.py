"""A player's score in drills, overall and by skill, and its lead over another on the same instances."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean
from typing import Final, NamedTuple

from arena_core.records.summary import Summary

Z: Final = NormalDist().inv_cdf(0.975)
# Two imagined instances, this far each side of the middle of the scale, widen an interval and stretch it
# towards the middle. Without them a run of equal scores, common in all-or-nothing drills, proves too much.
PRIOR_SPREAD: Final = 50


class Marked(NamedTuple):
    drill: str
    skill: str
    value: float


@dataclass(frozen=True, slots=True)
class DrillScore:
    """The mean of the drills' means, with its 95% interval."""

    score: float
    low: float
    high: float
    instances: int


@dataclass(frozen=True, slots=True)
class SkillScores:
    overall: DrillScore
    skills: dict[str, DrillScore]
    drills: dict[str, DrillScore]

    @property
    def weakest(self) -> str | None:
        """The skill whose interval lies below that of every other, if there is one."""
        first, *others = sorted(self.skills, key=lambda skill: self.skills[skill].score)
        is_clear = others and all(self.skills[first].high < self.skills[other].low for other in others)
        return first if is_clear else None


def skill_scores(records: Iterable[Summary]) -> SkillScores | None:
    """Of one player's drills. Other records are passed over, and with no finished drill it is None."""
    return scores_of([Marked(r.map, r.skill, r.score) for r in records if r.score is not None])


def lead_over(ours: Iterable[Summary], theirs: Iterable[Summary]) -> SkillScores | None:
    """The differences in score, from -100 to 100, on the instances that both have finished."""
    rival = {(record.map, record.seed): record.score for record in theirs}
    pairs = ((record, rival.get((record.map, record.seed))) for record in ours)
    return scores_of(
        [Marked(r.map, r.skill, r.score - to) for r, to in pairs if r.score is not None and to is not None],
        -100,
    )


def scores_of(marks: Sequence[Marked], least: float = 0) -> SkillScores | None:
    if not marks:
        return None
    skills, drills = dict.fromkeys(mark.skill for mark in marks), dict.fromkeys(mark.drill for mark in marks)
    return SkillScores(
        _score(marks, least),
        {skill: _score([mark for mark in marks if mark.skill == skill], least) for skill in skills},
        {drill: _score([mark for mark in marks if mark.drill == drill], least) for drill in drills},
    )


def _score(marks: Sequence[Marked], least: float) -> DrillScore:
    """The drills are fixed, so only the spread within each is chance. It is pooled over them."""
    by_drill: dict[str, list[float]] = defaultdict(list)
    for mark in marks:
        by_drill[mark.drill].append(mark.value)
    means = {drill: fmean(values) for drill, values in by_drill.items()}
    score, middle = fmean(means.values()), (least + 100) / 2
    imagined = (middle - PRIOR_SPREAD, middle + PRIOR_SPREAD)
    squares = sum((mark.value - means[mark.drill]) ** 2 for mark in marks)
    squares += sum((value - score) ** 2 for value in imagined)
    variance = squares / (len(marks) - len(means) + len(imagined))
    real = len(marks) / (len(marks) + len(imagined))  # their share of the evidence
    margin = Z * sqrt(real * variance * sum(1 / len(values) for values in by_drill.values())) / len(means)
    centre = real * score + (1 - real) * middle
    low, high = min(score, centre - margin), max(score, centre + margin)
    return DrillScore(score, max(least, low), min(100, high), len(marks))
