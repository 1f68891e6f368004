"""The integer units of the world. The rules' decimals are converted once, before a battle starts."""

from typing import Final

from arena_core.text import TICKS_PER_SECOND

TILE: Final = 1000  # positions, in a tile
HALF: Final = 500
HP: Final = 100  # health, in a hit point
SCRAP: Final = 1000  # money and ore, in one scrap
METER: Final = 1_000_000  # in one point of the calldown meter
FULL_METER: Final = 100_000_000
FULL_BAR: Final = 100_000  # of an Uplink
# Units move and fire every tick, but look and decide once a beat. Rounds always start on one.
BEAT: Final = 5
LONG_AGO: Final = -1_000_000


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def span(tiles: float) -> int:
    return round(tiles * TILE)


def per_beat(per_second: float, unit: int) -> int:
    return round(per_second * unit * BEAT / TICKS_PER_SECOND)
