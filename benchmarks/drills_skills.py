"""Take each skill in turn from the reference, and score it on every drill.

Exits with 1 unless it scores 60 at most in the skill that it lacks, and 85 at least in every other.
"""

import argparse
import sys
from collections import defaultdict
from statistics import fmean

from arena_core.contests.drills import drill_set
from arena_core.drills import dealt, find_drill
from arena_core.drills.kit.deal import played_by, reference_for
from arena_core.drills.kit.drill import SKILLS

MOST_LACKING, LEAST_ELSEWHERE = 60, 85

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("only", nargs="*", help="drills or skills")
parser.add_argument("--each", type=int, default=10, help="instances of each drill")
parser.add_argument("--seed", type=int, default=2001, help="the first seed")
given = parser.parse_args()


def show(heading, scores):
    print(f"{heading:<15}" + "".join(f"{score:>10.0f}" for score in scores), flush=True)


print(f"{'lacking:':<15}" + "".join(f"{skill:>10}" for skill in SKILLS))
by_skill = defaultdict(list)
for drill in map(find_drill, drill_set(given.only).maps):
    instances = [dealt(drill.name, given.seed + number) for number in range(given.each)]
    row = [fmean(played_by(reference_for(drill, skill), one).score for one in instances) for skill in SKILLS]
    show(drill.name, row)
    by_skill[drill.skill].append(row)
print()
misses = []
for skill, rows in by_skill.items():
    show(skill, means := list(map(fmean, zip(*rows, strict=True))))
    misses += [
        f"{skill} lacking {lacking}"
        for lacking, mean in zip(SKILLS, means, strict=True)
        if (mean > MOST_LACKING if lacking == skill else mean < LEAST_ELSEWHERE)
    ]
print(
    f"Missed: {', '.join(misses)}." if misses else "Each skill falls where it should, and hardly elsewhere."
)
sys.exit(bool(misses))
