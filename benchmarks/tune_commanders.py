"""Tunes the commanders with the exploit search's optimiser, against each other and the known tricks.

`tune_commanders.py BATTLES SEED PERSONALITY...` gives each personality a search of that many battles, in
turn; name one again for another round. A find replaces a personality, for the later searches too, only if it
scores more on a third as many fresh battles. It is then printed, to be written into `personalities.py`.
"""

import sys
from dataclasses import replace
from random import Random
from statistics import fmean

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.balance.exploits import Search, trial_score
from arena_core.contests.balance.strategies import TrustedBot, known_tricks
from arena_core.contests.balance.sweep import Sweep
from arena_core.contests.workers import Workers
from arena_core.players.commander import PERSONALITIES, Commander
from arena_core.rules.load import load_rules

TRICK_EVERY = 6  # battles


def try_personality(job):
    _, personality, rival, record = job
    blue = Commander(personality, "normal", Random(f"{record.seed} blue"))
    red = (
        TrustedBot(rival)
        if isinstance(rival, str)
        else Commander(rival, "normal", Random(f"{record.seed} red"))
    )
    # The record names the search's own rivals, and a hard one would bring its income.
    record.seats["red"], record.income["red"] = record.seats["blue"], record.income["blue"]
    return trial_score(record, {"blue": blue, "red": red})


class Tuning(Search):
    """A plan is the figures that change. The largest share of the mix stays, and with it the character."""

    def __init__(self, name, field, seed, workers):
        super().__init__(Sweep(Settings(seed=seed), load_rules(), ["random"], 0), workers, lambda: None)
        self.personality = field[name]
        self.rivals = [personality for other, personality in field.items() if other != name]
        self.tricks = list(known_tricks().values())

    def openers(self):
        return [None]

    def suggest(self, trial, opener):
        def about(name, figure, times):
            return trial.suggest_int(name, max(1, round(figure / times)), round(figure * times), log=True)

        usual = self.personality
        main = max(usual.mix, key=usual.mix.get)
        return {
            "mix": {
                role: share if role == main else about(role, share, 2.5) for role, share in usual.mix.items()
            },
            "miners": about("miners", usual.miners, 1.3),
            "tech_at": about("tech_at", usual.tech_at, 1.6),
            "first_wave": about("first_wave", usual.first_wave, 1.6),
            "nerve": about("nerve", usual.nerve, 1.2),
            "defences": trial.suggest_int("defences", max(0, usual.defences - 2), usual.defences + 2),
            "calldown": trial.suggest_categorical("calldown", ("stun", "damage", "units")),
        }

    def try_plans(self, trials):
        jobs = (
            (number, replace(self.personality, **plan), self.rival(record.seed), record)
            for number, plan, record in trials
        )
        for (number, *_), future in self._workers.run(try_personality, jobs):
            yield number, future.result()

    def rival(self, seed):
        turn, place = divmod(seed, TRICK_EVERY)
        return self.rivals[(place - 1) % len(self.rivals)] if place else self.tricks[turn % len(self.tricks)]


def main(battles, seed, names):
    field = dict(PERSONALITIES)
    with Workers() as workers:
        for number, name in enumerate(names):
            first = seed + number * battles
            tuning = Tuning(name, field, first, workers)
            find = tuning.run(battles)
            seeds = range(first, first + battles // 3)
            fresh = [new_record("scripted", "scripted", Settings(map="random", seed=each)) for each in seeds]
            trials = [(which, plan, record) for which, plan in enumerate(({}, find.plan)) for record in fresh]
            scores = list(tuning.try_plans(trials))
            old, new = (fmean(score for plan, score in scores if plan == which) for which in (0, 1))
            print(
                f"{name}: the best of {find.plans} plans scores {new:.1%}, against {old:.1%} as it is.",
                flush=True,
            )
            if new > old:
                field[name] = replace(field[name], **find.plan)
                print(*(f"    {key}={value!r}," for key, value in find.plan.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] or list(PERSONALITIES))
