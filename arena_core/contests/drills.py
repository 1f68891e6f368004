"""A set of drills as a contest: each player plays each instance once, whichever command planned it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from arena_core.battle.new import check_seed
from arena_core.battle.settings import Settings
from arena_core.contests.folder import FolderIndex, Label
from arena_core.contests.forecast import Forecast
from arena_core.contests.plan import PairedBattle, Plan
from arena_core.contests.runner import ContestRunner, Outcome
from arena_core.contests.workers import Workers
from arena_core.drills import all_drills, dealt, find_drill
from arena_core.drills.kit.deal import ENEMY, for_player
from arena_core.editions import EDITION
from arena_core.errors import BadInput, nearest
from arena_core.records.identity import Identity, digest
from arena_core.records.schema import Record, RecordHead, SeatInfo
from arena_core.records.store import read_part
from arena_core.records.summary import Summary
from arena_core.records.versions import editions
from arena_core.text import one_line, quote, slug

EACH: Final = 4  # instances of each drill in the standard set


@dataclass(frozen=True, slots=True)
class PlannedDrill(PairedBattle):
    """Player `a` on one instance."""

    drill: str
    seed: int

    @property
    def name(self) -> str:
        """What it is called in `Record.series`. It is known without dealing, which takes time."""
        return digest("drill", EDITION, editions()[EDITION], self.drill, self.seed, Identity.of(self.a).key)

    def key(self, record: Record, previous: str) -> str:
        return self.name


@dataclass(frozen=True)
class DrillPlan(Plan):
    """Its `maps` are the drills' names, and its `pairs` the instances."""

    _dealt: dict[tuple[str, int], Record] = field(default_factory=dict)

    @property
    def turns(self) -> int:
        """For one player, at most."""
        return len(self.seeds) * sum(find_drill(name).rounds for name in self.maps)

    def record(self, blue: SeatInfo, red: SeatInfo, pair: int) -> Record:
        place = self.place(pair)
        return for_player(self._dealt.get(place) or dealt(*place), blue)

    def check(self, *players: SeatInfo) -> None:
        check_seed(self.seeds[0])
        check_seed(self.seeds[-1])

    def planned(self, players: Sequence[SeatInfo]) -> list[PlannedDrill]:
        """One of each drill before a second of any, and each instance for all, so that a part is fair."""
        enemy = SeatInfo(kind="scripted", player=ENEMY)
        return [
            PlannedDrill(player, enemy, pair, "blue", *self.place(pair))
            for pair in range(self.pairs)
            for player in players
        ]

    def foresee(self, forecast: Forecast, players: Sequence[SeatInfo], index: FolderIndex) -> None:
        """Add to the forecast what the folder lacks."""
        for planned in self.planned(players):
            drill, label = find_drill(planned.drill), index.find(planned.name)
            if label and label.end:
                forecast.found += 1
            else:
                played = label.tick // (10 * drill.round_seconds) if label else 0
                forecast.add([planned.a], drill.rounds - played, drill.round_seconds)

    def play(
        self, runner: ContestRunner, players: Sequence[SeatInfo], index: FolderIndex
    ) -> Iterator[Outcome]:
        """What the folder has, and then the rest as they end. The runner must have been given this plan."""
        labels = [(planned, index.find(planned.name)) for planned in self.planned(players)]
        yield from (found(planned, label) for planned, label in labels if label and label.end)
        owed = [planned for planned, label in labels if not (label and label.end)]
        if not any(planned.needs_model for planned in owed):  # Else they are dealt while a model thinks.
            self.deal(runner.workers, owed)
        yield from runner.play(owed)

    def deal(self, workers: Workers, owed: Sequence[PlannedDrill]) -> None:
        places = dict.fromkeys((planned.drill, planned.seed) for planned in owed)
        self._dealt.update((place, future.result()) for place, future in workers.run(_deal, places))


def drill_set(only: Sequence[str] = (), each: int = EACH, seed: int = 1) -> DrillPlan:
    """With no arguments, the standard set. `only` names drills or skills, in a list or with commas."""
    if each < 1:
        raise BadInput("each must be 1 or more.")
    only = [word for word in (only.split(",") if isinstance(only, str) else only) if word.strip()]
    drills = all_drills().values()
    known = dict.fromkeys([*(drill.skill for drill in drills), *all_drills()])
    for word in only:
        if slug(word) not in known:
            raise _unknown(word, known)
    chosen = {slug(word) for word in only} or set(known)
    names = [drill.name for drill in drills if drill.name in chosen or drill.skill in chosen]
    return DrillPlan(Settings(), names, range(seed, seed + each))


def _unknown(word: str, known: Collection[str]) -> BadInput:
    hint = f"did you mean {guess}?" if (guess := nearest(word, known)) else f"choose from {', '.join(known)}."
    return BadInput(f"Unknown drill or skill {quote(word)}; {hint}")


def found(planned: PlannedDrill, label: Label) -> Outcome:
    record = Summary.of(read_part(label.path, RecordHead), label.path)
    holds = record.map, record.skill, record.seed, record.players["blue"].key
    expected = planned.drill, find_drill(planned.drill).skill, planned.seed, Identity.of(planned.a).key
    if holds != expected or record.score is None:
        raise BadInput(f"{one_line(str(label.path))} is damaged; move it away to play that drill again.")
    return Outcome(planned, record, fresh=False)


def _deal(place: tuple[str, int]) -> Record:
    return dealt(*place)
