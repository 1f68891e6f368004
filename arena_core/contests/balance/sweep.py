"""The battles of a sweep, and what is kept of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random
from typing import Final, Literal

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.balance.blunders import Watch
from arena_core.contests.balance.strategies import TrustedBot, known_tricks
from arena_core.players.commander import DIFFICULTIES, PERSONALITIES, Commander
from arena_core.players.commander.personalities import one_kind
from arena_core.players.player import Player
from arena_core.records.schema import COLOURS, Colour, Record, points_for
from arena_core.rules.model import Rules

Part = Literal["sweep", "ladder", "idle", "one-kind", "duels", "tricks", "exploits", "scale", "skills"]
EARLY: Final = 2400  # the tick at which the side that is ahead is noted
RUNGS: Final = (("hard", "normal"), ("normal", "easy"))
INCOMES: Final = (20, 40, 80, 160, 320)  # percent, at which a fifth more must tell
NO_SCOUTING, NO_BENDING = "never scouts", "never bends its mix"


@dataclass(frozen=True)
class SweepBattle:
    part: Part
    blue: str
    red: str
    settings: Settings
    subject: str = ""  # what blue stands for: such as a rung of the ladder or the one kind that it builds
    bot: str = ""  # the source of one of the arena's own bots, which plays blue


@dataclass(frozen=True)
class SweepResult:
    planned: SweepBattle
    winner: Colour | None
    ticks: int
    ahead: Colour | None  # at EARLY, if the battle lasted longer
    blunders: Counter[str]

    def points(self, colour: Colour) -> float:
        return points_for(colour, self.winner)


@dataclass(frozen=True)
class Sweep:
    """The other parts are sized from the sweep's number of battles."""

    settings: Settings  # its seed is the first; its map is not used
    rules: Rules
    maps: Sequence[str]
    battles: int

    def battles_in(self, part: Part) -> list[SweepBattle]:
        plans = {"sweep": self._sweep, "ladder": self._ladder, "idle": self._idle, "one-kind": self._one_kind}
        plans |= {"tricks": self._tricks, "scale": self._scale, "skills": self._skills}
        return list(plans[part]()) if part in plans else []

    def _meetings(self, count: int, pairs: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str, Settings]]:
        """Each pair in turn, on each map in turn, with two different openers dealt from a shuffled deck."""
        rng = Random(self.settings.seed)
        deck: list[tuple[str, str]] = []
        for number in range(count):
            deck = deck or list(permutations(self.rules.openers, 2))
            openers = dict(zip(COLOURS, deck.pop(rng.randrange(len(deck))), strict=True)) if deck else {}
            turn, index = divmod(number, len(pairs))
            map = self.maps[(index + turn) % len(self.maps)]
            yield (
                *pairs[index],
                replace(self.settings, map=map, seed=self.settings.seed + number, openers=openers),
            )

    def _sweep(self) -> Iterator[SweepBattle]:
        for blue, red, settings in self._meetings(self.battles, list(permutations(PERSONALITIES, 2))):
            yield SweepBattle("sweep", f"ai:{blue}:normal", f"ai:{red}:normal", settings)

    def _ladder(self) -> Iterator[SweepBattle]:
        for upper, lower in RUNGS:
            for blue, red, settings in self._meetings(
                self.battles // 6, list(permutations(PERSONALITIES, 2))
            ):
                seats = f"ai:{blue}:{upper}", f"ai:{red}:{lower}"
                yield SweepBattle("ladder", *seats, settings, f"{upper} against {lower}")

    def _idle(self) -> Iterator[SweepBattle]:
        commanders = list(product(DIFFICULTIES, PERSONALITIES))
        count = min(self.battles // 3, len(commanders) * len(self.maps))
        for difficulty, personality, settings in self._meetings(count, commanders):
            yield SweepBattle(
                "idle", f"ai:{personality}:{difficulty}", "scripted", replace(settings, openers={})
            )

    def _one_kind(self) -> Iterator[SweepBattle]:
        """Only what can hit the ground could ever win."""
        for name, unit in self.rules.units.items():
            if any("ground" in weapon.hits for weapon in unit.weapons.values()):
                for _, red, settings in self._meetings(
                    self.battles // 10, [(name, red) for red in PERSONALITIES]
                ):
                    yield SweepBattle("one-kind", "ai", f"ai:{red}:normal", settings, name)

    def _tricks(self) -> Iterator[SweepBattle]:
        for name, source in known_tricks().items():
            yield from self.test_of(name, source, self.battles // 10)

    def test_of(self, name: str, source: str, count: int) -> Iterator[SweepBattle]:
        """A bot's battles against normal commanders, and as many against hard ones. Each picks its opener."""
        for level in ("normal", "hard"):
            for _, red, settings in self._meetings(count, [(name, red) for red in PERSONALITIES]):
                seats = "scripted", f"ai:{red}:{level}"
                subject = f"{name} against {level}"
                yield SweepBattle("tricks", *seats, replace(settings, openers={}), subject, source)

    def _scale(self) -> Iterator[SweepBattle]:
        for income in INCOMES:
            seats = f"ai:any:{income * 6 // 5}", f"ai:any:{income}"
            for _, _, settings in self._meetings(self.battles // 3, [seats]):
                yield SweepBattle("scale", *seats, replace(settings, openers={}), f"{income:3}%")

    def _skills(self) -> Iterator[SweepBattle]:
        """Each personality without one of its skills, against itself with them all."""
        for lack in (NO_SCOUTING, NO_BENDING):
            for name, _, settings in self._meetings(
                self.battles // 2, [(name, "") for name in PERSONALITIES]
            ):
                seat = f"ai:{name}:normal"
                yield SweepBattle("skills", seat, seat, replace(settings, openers={}), lack)


def prepare(planned: SweepBattle) -> tuple[SweepBattle, Record]:
    """A record holds its rules and its map, so a worker on another machine needs no file."""
    return planned, new_record(planned.blue, planned.red, planned.settings)


def play(job: tuple[SweepBattle, Record]) -> SweepResult:
    planned, record = job
    stand_in = _stand_in(planned, Random(f"{record.seed} blue"))
    engine = Engine(record, {"blue": stand_in} if stand_in else None)
    watches = [Watch(side) for side in engine.world.sides] if planned.part == "sweep" else []
    while not engine.over:
        engine.play_round()
        for watch in watches:
            watch.look()
    assert record.end is not None
    blunders = sum((watch.counts() for watch in watches), Counter[str]())
    return SweepResult(planned, record.end.winner, record.end.tick, _ahead(record), blunders)


def _stand_in(planned: SweepBattle, rng: Random) -> Player | None:
    """Who plays blue, where no seat can name it."""
    if planned.part == "one-kind":
        return Commander(one_kind(planned.subject), "normal", rng)
    if planned.part == "skills":
        whole, lack = PERSONALITIES[planned.blue.split(":")[1]], planned.subject
        return Commander(replace(whole, scouts=lack != NO_SCOUTING, bends=lack != NO_BENDING), "normal", rng)
    return TrustedBot(planned.bot) if planned.bot else None


def _ahead(record: Record) -> Colour | None:
    for sample in record.timeline[:-1]:
        blue, red = (side.worth(record.rules) + side.scrap for side in (sample.blue, sample.red))
        if sample.tick == EARLY and blue != red:
            return "blue" if blue > red else "red"
    return None
