"""A battle as a gallery shows it: who played, how it ended, its map and its armies."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Final, NamedTuple, Self

from pydantic import Field

from arena_core.analysis.figures import total_cost
from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap
from arena_core.records.schema import COLOURS, Colour, Record, RecordHead, Sample
from arena_core.records.summary import Summary
from arena_core.text import clock, dollars, one_line

MOST_POINTS: Final = 50  # in a graph
UNFINISHED_WIDTH: Final = 80  # of 100, so that the graph is seen to stop

_GROUND: Final = {
    "dune-sea": "#c2a065",
    "frostbite": "#c9d6e0",
    "ashlands": "#4a4346",
    "proving-grounds": "#7d8a55",
}
_GRASS: Final = "#5c8449"
_TERRAIN: Final = {
    "=": "#a59a80",
    "H": "#a59a80",
    ":": "#00000026",
    "T": "#2c5434",
    ",": "#5b9cb5",
    "$": "#d9a441",
    "*": "#c084fc",
    "~": "#2f6f9c",
    "_": "#1c476e",
    "#": "#2f333d",
}


class Listing(RecordHead):
    """As much of a record as its card needs. Checking the rules would take longer than all of this."""

    terrain: GameMap
    timeline: list[Sample] = Field(default_factory=list)


class MapDrawing(NamedTuple):
    width: int
    height: int
    layers: tuple[tuple[str, str], ...]  # colours and SVG paths, in the order of painting


@dataclass(frozen=True, slots=True)
class Card:
    battle: Summary
    ground: MapDrawing
    armies: dict[Colour, str]  # points in a box of 100 by 30
    armies_end: float
    live: bool = False

    @classmethod
    def of(cls, record: Listing | Record, path: Path | None = None) -> Self:
        ground = _ground(record.terrain.model_dump_json())
        return cls(Summary.of(record, path), ground, *_armies(record))

    @property
    def id(self) -> str:
        return one_line(self.battle.id)

    @property
    def names(self) -> dict[Colour, str]:
        return {colour: player.short_name for colour, player in self.battle.players.items()}

    @property
    def winner(self) -> Colour | None:
        return self.battle.end.winner if self.battle.end else None

    @property
    def result(self) -> str:
        end = self.battle.end
        return self.winner or ("draw" if self.battle.result else end.reason if end else "unfinished")

    @property
    def cost(self) -> float | None:
        return total_cost(self.battle.cost.values())

    @property
    def setting(self) -> str:
        return f"The {self._place} drill." if self.battle.skill else f"A battle on {self._place}."

    @property
    def _place(self) -> str:
        return one_line(", ".join([self.battle.map, *self.battle.mutators]))

    @property
    def facts(self) -> list[str]:
        battle = self.battle
        state = "" if self.winner else f"{'live' if self.live else self.result} at "
        facts = [
            self._place,
            state + clock(battle.tick) if battle.score is None else f"a drill, scored {battle.score:.0f}",
            "a branch" if battle.oddity == "branched" else "",
            dollars(self.cost) if self.cost else "",
            one_line(battle.created[:10]),
        ]
        return list(filter(None, facts))

    def searchable(self, names: dict[str, str]) -> dict[str, object]:
        """What the page's script filters and sorts by. `names` has each player's, by its key."""
        battle = self.battle
        players = {colour: names[player.key] for colour, player in battle.players.items()}
        return {
            "players": list(players.values()),
            "winner": self.winner and players[self.winner],
            "result": self.result,
            "map": one_line(battle.map),
            "created": one_line(battle.created),
            "tick": battle.tick,
            "cost": self.cost,
            "words": " ".join([*players.values(), *self.facts, self.id, f"seed {battle.seed}"]).lower(),
        }


@lru_cache(64)
def _ground(map_json: str) -> MapDrawing:
    """Most battles share a few maps."""
    game_map = GameMap.model_validate_json(map_json)

    def box(x: int, y: int, width: int, height: int) -> str:
        return f"M{x} {y}h{width}v{height}h-{width}z"

    colours = _TERRAIN | ({"~": "#e0561f"} if game_map.name == "ashlands" else {})
    paths: dict[str, str] = defaultdict(str)
    paths[_GROUND.get(game_map.name, _GRASS)] = box(0, 0, game_map.width, game_map.height)
    for y, row in enumerate(game_map.rows):
        x = 0
        for symbol, tiles in groupby(row):
            length = len(list(tiles))
            if symbol in colours:
                paths[colours[symbol]] += box(x, y, length, 1)
            x += length
    for x, y in game_map.uplinks:
        paths["#fff"] += box(x, y, UPLINK_SIZE, UPLINK_SIZE)
    paths["#3d9bff"] = box(*game_map.start, START_SIZE, START_SIZE)
    paths["#ff6a3d"] = box(*game_map.enemy_start, START_SIZE, START_SIZE)
    return MapDrawing(game_map.width, game_map.height, tuple(paths.items()))


def _armies(record: Listing | Record) -> tuple[dict[Colour, str], float]:
    """Each side's points, and where they stop."""
    samples = record.timeline[: -1 : len(record.timeline) // MOST_POINTS + 1] + record.timeline[-1:]
    most = max([1, *(max(sample.blue.army, sample.red.army) for sample in samples)])
    width = 100 if record.end else UNFINISHED_WIDTH
    xs = [round(width * sample.tick / max(1, samples[-1].tick), 1) for sample in samples]
    points = {
        colour: " ".join(
            f"{x},{30 - 30 * getattr(sample, colour).army / most:.1f}"
            for x, sample in zip(xs, samples, strict=True)
        )
        for colour in COLOURS
    }
    return points, max(xs, default=0)
