"""Search each drill for the best orders that can be given without looking, and score them on fresh seeds.

Exits with 1 if any scores 35 or more.
"""

import argparse
import json
import sys
from random import Random
from statistics import fmean

from arena_core.contests.drills import drill_set
from arena_core.drills import dealt, find_drill
from arena_core.drills.kit.blind import best_blind_plan, blind_score

MOST = 35

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("only", nargs="*", help="drills or skills")
parser.add_argument("--trials", type=int, default=150, help="plans tried, besides the reference's answers")
parser.add_argument("--searched", type=int, default=12, help="instances that the search sees")
parser.add_argument("--fresh", type=int, default=20, help="instances that its find is scored on")
parser.add_argument("--seed", type=int, default=1001, help="the first seed")
given = parser.parse_args()

scores = []
for name in drill_set(given.only).maps:
    instances = [dealt(name, given.seed + number) for number in range(given.searched + given.fresh)]
    searched, fresh = instances[: given.searched], instances[given.searched :]
    plan = best_blind_plan(find_drill(name), searched, given.trials, Random(given.seed))
    seen, score = (fmean(blind_score(plan, instance) for instance in part) for part in (searched, fresh))
    print(f"{name:<15} searched {seen:3.0f}  fresh {score:3.0f}  {json.dumps(plan)}", flush=True)
    scores.append(score)
print(f"The highest is {max(scores):.0f}, and must be under {MOST}.")
sys.exit(max(scores) >= MOST)
