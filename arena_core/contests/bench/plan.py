"""The battles of a bench. Each follows from the seed and from the waves before it, and from nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, cycle, islice
from math import log
from typing import Final

from arena_core.analysis.par import Mark, likely_pars
from arena_core.battle.new import LARGEST_SEED, new_record
from arena_core.battle.settings import Settings
from arena_core.contests.plan import PairedBattle, Plan
from arena_core.editions import EDITION
from arena_core.errors import BadInput
from arena_core.maps.random_map import RANDOM
from arena_core.players.commander import PERSONALITIES
from arena_core.players.specs import read_seat
from arena_core.records.identity import Identity, digest
from arena_core.records.schema import BenchInfo, Record, RecordHead, SeatInfo, points_for
from arena_core.records.versions import editions
from arena_core.text import one_line

SEED: Final = EDITION
FIRST_CHECK: Final = 3600  # ticks
HOPELESS: Final = 0.0001  # a win chance. Players that defend, or save for a late push, win from under 1%.
USUAL_BATTLES: Final = 12
MOST_BATTLES: Final = 600
WHOLE_EVERY: Final = 6
# The commanders' incomes, each about an eighth above the last.
RUNGS: Final = (
    *(20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 71, 80, 90),
    *(100, 112, 125, 140, 160, 180, 200, 225, 250, 280, 320, 360, 400),
)
FIRST_WAVE: Final = (50, 90, 28, 160)
# Later battles take turns at these quantiles of the estimate, so that any first few are spread about it.
QUANTILES: Final = (0.5, 0.25, 0.75, 0.1, 0.9)


@dataclass(frozen=True, slots=True)
class BenchBattle(PairedBattle):
    """Player `a`, as blue, against a commander. `pair` is its number, from 1."""

    seed: int  # the bench's

    @property
    def name(self) -> str:
        """What it is called in `Record.series`."""
        players = Identity.of(self.a).key, self.b.player
        return digest("bench", EDITION, editions()[EDITION], self.seed, self.pair, players)

    def key(self, record: Record, previous: str) -> str:
        return self.name


@dataclass(frozen=True)
class BenchPlan(Plan):
    seed: int = SEED

    def place(self, pair: int) -> tuple[str, int]:
        return RANDOM, 1000 * self.seed + pair

    def record(self, blue: SeatInfo, red: SeatInfo, pair: int) -> Record:
        record = new_record(blue, red, Settings(*self.place(pair)))
        record.bench = bench_info(self.seed, pair, is_whole(pair))
        return record

    def wave(self, player: SeatInfo, marks: Sequence[Mark]) -> list[BenchBattle]:
        """The wave that follows these marks, which are those of all the waves before it."""
        return [
            BenchBattle(player, read_seat(commander(number, income)), number, "blue", self.seed)
            for number, income in enumerate(next_incomes(marks), len(marks) + 1)
        ]


def bench_plan(seed: int = SEED) -> BenchPlan:
    if abs(seed) >= LARGEST_SEED // 1000:
        raise BadInput(f"A bench's seed may be {LARGEST_SEED // 1000 - 1} at most.")
    return BenchPlan(Settings(), [RANDOM], range(1), seed=seed)


def bench_info(seed: int, number: int, whole: bool) -> BenchInfo:
    return BenchInfo(seed=seed, number=number, first_check=FIRST_CHECK, least=HOPELESS, whole=whole)


def ends_wave(number: int) -> bool:
    """The second wave brings the bench to its usual size, and each later one ends with a whole battle."""
    return number == len(FIRST_WAVE) or (number >= USUAL_BATTLES and is_whole(number))


def is_whole(number: int) -> bool:
    return number % WHOLE_EVERY == 0


def commander(number: int, income: int) -> str:
    """The personalities in turn. Each turn starts one further on, so that all get their whole battles."""
    turn, place = divmod(number - 1, len(PERSONALITIES))
    return f"ai:{list(PERSONALITIES)[(turn + place) % len(PERSONALITIES)]}:{income}"


def next_incomes(marks: Sequence[Mark]) -> list[int]:
    """Those of the next wave."""
    if not marks:
        return list(FIRST_WAVE)
    size = next(filter(ends_wave, count(len(marks) + 1))) - len(marks)
    return [nearest_rung(par) for par in likely_pars(marks, islice(cycle(QUANTILES), size))]


def nearest_rung(income: float) -> int:
    return min(RUNGS, key=lambda rung: abs(log(rung / income)))


def mark_of(record: RecordHead) -> Mark:
    """Of a bench's battle that is over."""
    assert record.end
    bench, is_stopped = record.bench, record.end.reason == "stopped"
    if not bench or record.income.get("red") not in RUNGS or (is_stopped and not bench.hopeless):
        raise BadInput(f"The record {one_line(record.id)} has been altered, and is no battle of a bench.")
    points = None if is_stopped else points_for("blue", record.end.winner)
    return Mark(record.income["red"], bench.chance, points, bench.hopeless)
