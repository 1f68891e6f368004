"""What a kind of unit is for, judged by what it can do, so that a user's own units find a place."""

from typing import Literal

from arena_core.sim.kinds import Kind

Role = Literal[
    "miner",
    "scout",
    "carrier",
    "mender",
    "titan",
    "raider",
    "flak",
    "artillery",
    "tank",
    "skirmisher",
    "gunship",
    "interceptor",
    "bomber",
    "rifles",
    "rockets",
    "marksman",
]


def role_of(kind: Kind) -> Role:
    if kind.mines:
        return "miner"
    if not kind.armed:
        return "mender" if kind.repair else "carrier" if kind.carries else "scout"
    if kind.vital or kind.anchor_ticks:
        return "titan"
    weapon = kind.weapons[0]
    if kind.moves == "air":
        return "interceptor" if not kind.hits_ground else "bomber" if weapon.splash else "gunship"
    if not kind.hits_ground:
        return "flak"
    if kind.infantry:
        return "marksman" if not kind.hits_air else "rockets" if weapon.against_air >= 100 else "rifles"
    if weapon.splash:
        return "artillery"
    return "skirmisher" if kind.hits_air else "tank" if kind.needs else "raider"
