"""The battles of a sweep, and what is kept of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random
from typing import Final, Literal

from arena_core.match.match import Match
from arena_core.match.record import COLOURS, Colour, Record, Standing
from arena_core.match.setup import Setup, new_record
from arena_core.players.commander import DIFFICULTIES, PERSONALITIES, Commander
from arena_core.players.commander.personalities import one_kind
from arena_core.players.player import Player
from arena_core.rules.model import Rules
from arena_core.study.balance.blunders import Watch

Part = Literal["sweep", "ladder", "idle", "one-kind", "duels"]
EARLY: Final = 2400  # the tick at which the side that is ahead is noted
RUNGS: Final = (("hard", "normal"), ("normal", "easy"))


@dataclass(frozen=True)
class Trial:
    part: Part
    setup: Setup
    subject: str = ""  # what blue stands for: a rung of the ladder, or the one kind that it builds


@dataclass(frozen=True)
class Result:
    trial: Trial
    winner: Colour | None
    ticks: int
    ahead: Colour | None  # at EARLY, if the battle lasted longer
    blunders: Counter[str]

    def points(self, colour: Colour) -> float:
        return 0.5 if self.winner is None else float(self.winner == colour)


@dataclass(frozen=True)
class Programme:
    """The other parts are sized from the sweep's number of battles."""

    setup: Setup  # its seed is the first; its seats and map are not used
    rules: Rules
    maps: Sequence[str]
    battles: int

    def trials(self, part: Part) -> list[Trial]:
        plans = {"sweep": self._sweep, "ladder": self._ladder, "idle": self._idle, "one-kind": self._one_kind}
        return list(plans[part]()) if part in plans else []

    def _meetings(self, count: int, pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str, Setup]]:
        """Each pair in turn, on each map in turn, with two different openers dealt from a shuffled deck."""
        rng = Random(self.setup.seed)
        deck: list[tuple[str, str]] = []
        for number in range(count):
            deck = deck or list(permutations(self.rules.openers, 2))
            openers = dict(zip(COLOURS, deck.pop(rng.randrange(len(deck))), strict=True)) if deck else {}
            turn, index = divmod(number, len(pairs))
            map = self.maps[(index + turn) % len(self.maps)]
            yield *pairs[index], replace(self.setup, map=map, seed=self.setup.seed + number, openers=openers)

    def _sweep(self) -> Iterator[Trial]:
        for blue, red, setup in self._meetings(self.battles, list(permutations(PERSONALITIES, 2))):
            yield Trial("sweep", replace(setup, blue=f"ai:{blue}:normal", red=f"ai:{red}:normal"))

    def _ladder(self) -> Iterator[Trial]:
        for upper, lower in RUNGS:
            for blue, red, setup in self._meetings(self.battles // 6, list(permutations(PERSONALITIES, 2))):
                seats = replace(setup, blue=f"ai:{blue}:{upper}", red=f"ai:{red}:{lower}")
                yield Trial("ladder", seats, f"{upper} against {lower}")

    def _idle(self) -> Iterator[Trial]:
        commanders = list(product(DIFFICULTIES, PERSONALITIES))
        count = min(self.battles // 3, len(commanders) * len(self.maps))
        for difficulty, personality, setup in self._meetings(count, commanders):
            yield Trial(
                "idle", replace(setup, blue=f"ai:{personality}:{difficulty}", red="scripted", openers={})
            )

    def _one_kind(self) -> Iterator[Trial]:
        """Only what can hit the ground could ever win."""
        for name, unit in self.rules.units.items():
            if any("ground" in weapon.hits for weapon in unit.weapons.values()):
                for _, red, setup in self._meetings(
                    self.battles // 10, [(name, red) for red in PERSONALITIES]
                ):
                    yield Trial("one-kind", replace(setup, blue="ai", red=f"ai:{red}:normal"), name)


def prepare(trial: Trial) -> tuple[Trial, Record]:
    """A record holds its rules and its map, so a worker on another machine needs no file."""
    return trial, new_record(trial.setup)


def play(job: tuple[Trial, Record]) -> Result:
    trial, record = job
    stand_ins: dict[Colour, Player] = {}
    if trial.part == "one-kind":
        stand_ins["blue"] = Commander(one_kind(trial.subject), "normal", Random(f"{record.seed} blue"))
    match = Match(record, stand_ins)
    watches = [Watch(side) for side in match.world.sides] if trial.part == "sweep" else []
    while not match.over:
        match.play_round()
        for watch in watches:
            watch.look()
    assert record.end is not None
    blunders = sum((watch.counts() for watch in watches), Counter[str]())
    return Result(trial, record.end.winner, record.end.tick, _ahead(record), blunders)


def _ahead(record: Record) -> Colour | None:
    for sample in record.timeline[:-1]:
        if sample.tick == EARLY and (lead := _wealth(record, sample.blue) - _wealth(record, sample.red)):
            return "blue" if lead > 0 else "red"
    return None


def _wealth(record: Record, standing: Standing) -> int:
    units = sum(record.rules.units[name].cost * count for name, count in standing.units.items())
    return units + standing.buildings + standing.scrap
