"""The battles that two players owe each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.errors import BadInput
from arena_core.maps.random_map import RANDOM
from arena_core.records.identity import Identity, digest
from arena_core.records.schema import COLOURS, Colour, Record, SeatInfo, other
from arena_core.records.summary import Conditions
from arena_core.text import quote

Format = Literal["round-robin", "gauntlet", "throne"]


@dataclass(frozen=True)
class Plan:
    """Every map with every seed, under one set of rules."""

    settings: Settings  # its map and seed are not used
    maps: Sequence[str]
    seeds: range
    _first: dict[str, Record] = field(default_factory=dict)  # on each map

    @property
    def pairs(self) -> int:
        return len(self.maps) * len(self.seeds)

    def place(self, pair: int) -> tuple[str, int]:
        """A pair's map and seed."""
        # Maps turn fastest, so that a series cut short has seen them evenly and more seeds only add to it.
        seed, map = divmod(pair, len(self.maps))
        return self.maps[map], self.seeds[seed]

    def record(self, blue: SeatInfo, red: SeatInfo, pair: int) -> Record:
        map, seed = self.place(pair)
        # Each file is read once, so that editing it meanwhile neither changes the game nor stops it.
        rules = next((first.rules for first in self._first.values()), None)
        first = self._first.get(map)
        terrain = first.terrain if first and first.map != RANDOM else None
        record = new_record(blue, red, replace(self.settings, map=map, seed=seed), rules, terrain)
        self._first.setdefault(map, record.model_copy())
        return record

    def check(self, blue: SeatInfo, red: SeatInfo) -> None:
        """Raise BadInput now for a map, a seed or rules that would stop the contest half way."""
        records = [self.record(blue, red, pair) for pair in range(len(self.maps))]
        self.record(blue, red, self.pairs - 1)
        terrains = [record.terrain for record in records]
        for number, terrain in enumerate(terrains):
            if terrain in terrains[:number]:
                raise BadInput(
                    f"The map {quote(self.maps[number])} is given twice; for more battles use --seeds."
                )


@dataclass(frozen=True, slots=True)
class PairedBattle:
    """One battle of a mirror pair."""

    a: SeatInfo
    b: SeatInfo
    pair: int
    a_plays: Colour

    @property
    def seats(self) -> dict[Colour, SeatInfo]:
        return {self.a_plays: self.a, other(self.a_plays): self.b}

    @property
    def meeting(self) -> tuple[str, str]:
        return Identity.of(self.a).key, Identity.of(self.b).key

    @property
    def needs_model(self) -> bool:
        """Whether a seat is played over HTTP, by a model or an outside player."""
        return bool({"model", "seat"} & {self.a.kind, self.b.kind})

    @property
    def learns(self) -> bool:
        return any(seat.settings.get("playbook") for seat in (self.a, self.b))

    def key(self, record: Record, previous: str) -> str:
        """What this battle is called in `Record.series`: the same whenever any command plans it again."""
        players = [Identity.of(record.seats[colour]).key for colour in COLOURS]
        first, second = self.meeting
        return digest(
            Conditions.of(record),
            record.terrain.model_dump(exclude_defaults=True),
            record.seed,
            players,
            self.a_plays if first == second else "",  # or a player's two battles with itself would be one
            previous if self.learns else "",  # what a learner knows depends on all that it played before
            *["adjudicate"] * record.adjudicate,
        )


def paired_battles(plan: Plan, meetings: Sequence[tuple[SeatInfo, SeatInfo]]) -> Iterator[PairedBattle]:
    """A pair of every meeting before a second of any, so that stopping early is fair to all."""
    for pair in range(plan.pairs):
        for a, b in meetings:
            for colour in COLOURS:
                yield PairedBattle(a, b, pair, colour)
