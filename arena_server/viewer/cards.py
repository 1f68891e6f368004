"""A battle as a gallery shows it: who played, how it ended, its map and its armies."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import Final, Self

from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Record
from arena_core.text import clock, one_line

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


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    created: str
    names: dict[Colour, str]
    winner: Colour | None
    setting: str
    facts: list[str]
    width: int
    height: int
    ground: list[tuple[str, str]]  # colours and SVG paths, in the order of painting
    armies: dict[Colour, str]  # points in a box of 100 by 30

    @classmethod
    def of(cls, record: Record) -> Self:
        setting = one_line(", ".join([record.map, *record.mutators]))
        ending = "" if record.end and record.end.winner else "draw at " if record.end else "unfinished at "
        cost = sum(usage.cost or 0 for usage in record.usage.values())
        priced = cost and all(usage.cost is not None for usage in record.usage.values())
        facts = [setting, ending + clock(record.tick), f"${cost:.2f}" if priced else "", record.created[:10]]
        return cls(
            id=one_line(record.id),
            created=record.created,
            names={colour: Identity.of(record.seats[colour]).short_name for colour in COLOURS},
            winner=record.end.winner if record.end else None,
            setting=f"A battle on {setting}.",
            facts=[one_line(fact) for fact in facts if fact],
            width=record.terrain.width,
            height=record.terrain.height,
            ground=_ground(record.terrain),
            armies=_armies(record),
        )


def _ground(game_map: GameMap) -> list[tuple[str, str]]:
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
    return list(paths.items())


def _armies(record: Record) -> dict[Colour, str]:
    most = max([1, *(max(sample.blue.army, sample.red.army) for sample in record.timeline)])
    length = max(1, record.tick)
    return {
        colour: " ".join(
            f"{100 * sample.tick / length:.1f},{30 - 30 * getattr(sample, colour).army / most:.1f}"
            for sample in record.timeline
        )
        for colour in COLOURS
    }
