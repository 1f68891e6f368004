"""Today's exploit search against the rules and commanders of edition 1, on random maps.

It shows that the search can find a trick where there is one. Optional arguments are the battles that it may
play and the first seed. Exits with 1 unless its find scores 85% against that edition's hard commanders.
"""

import sys
from pathlib import Path

from first_commander import first_edition, old_commander

from arena_core.analysis.score import score_of
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.balance.exploits import Search, trial_score
from arena_core.contests.balance.strategies import TrustedBot, bot_for
from arena_core.contests.balance.sweep import Sweep
from arena_core.contests.workers import Workers
from arena_core.records.store import read_record

STORED = Path(__file__).parents[1] / "tests/released/format-1/2026-12-25-claude-vs-boom-normal-43.json"
RULES = read_record(STORED).rules
FRESH, LEAST = 200, 0.85


def staged(source, rival, settings):
    record = new_record("scripted", rival, settings, RULES)
    return record, {"blue": TrustedBot(source), "red": old_commander(record, "red")}


def try_bot(job):
    return trial_score(*staged(*job[1:]))


def points(planned):
    engine = Engine(*staged(planned.bot, planned.red, planned.settings))
    engine.play_out()
    return {"blue": 1, None: 0.5, "red": 0}[engine.record.end.winner]


class FirstSearch(Search):
    def try_plans(self, trials):
        jobs = [
            (number, bot_for(plan), record.seats["red"].player, Settings(map="random", seed=record.seed))
            for number, plan, record in trials
        ]
        return ((job[0], future.result()) for job, future in self._workers.run(try_bot, jobs))


def main(battles=3000, first_seed=1):
    sweep = Sweep(Settings(seed=first_seed), RULES, ["random"], 0)
    with first_edition(), Workers() as workers:
        find = FirstSearch(sweep, workers, lambda: None).run(battles)
        fresh = [one for one in sweep.test_of("", bot_for(find.plan), FRESH) if one.red.endswith("hard")]
        score = score_of([future.result()] for _, future in workers.run(points, fresh))
    print(f"The best of {find.plans} plans, after {find.battles:,} battles: {find.plan}")
    print(f"It scores {score.score:.1%} ({score.low:.1%} to {score.high:.1%}) against hard.")
    return score.score < LEAST


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
