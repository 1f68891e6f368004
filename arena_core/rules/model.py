"""The shape of the rules file. Times are seconds, distances tiles, and shares percent.

Every record holds one of these, so a field is never removed or given a new meaning, and a new one needs
a default that leaves old battles as they were.
"""

import hashlib
import json
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from arena_core.editions import SIM_REVISION

ORE_PARTS: Final = 10_000  # two percentages, multiplied

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=30)]
Names = Annotated[list[Name], Field(max_length=100)]
Scrap = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Percent = Annotated[int, Field(ge=0, le=1000)]
Share = Annotated[int, Field(ge=0, le=100)]
Seconds = Annotated[float, Field(ge=0, le=7200)]
Duration = Annotated[float, Field(ge=0.1, le=7200)]
Tiles = Annotated[float, Field(ge=0, le=30)]
Sight = Annotated[int, Field(ge=1, le=30)]
Rate = Annotated[float, Field(ge=0, le=100_000)]
Flow = Annotated[float, Field(ge=0.1, le=100_000)]
Gait = Literal["tracks", "hover", "foot", "air"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Weapon(Section):
    hits: Annotated[list[Literal["ground", "air"]], Field(min_length=1, max_length=2)]
    dps: Flow
    range: Annotated[float, Field(ge=1, le=30)]
    every: Duration
    damage: Name
    min_range: Tiles = 0
    against_air: Percent = 100
    splash: Tiles = 0
    shell_speed: Rate = 0  # tiles a second; 0 hits at once
    lost_below: Share = 0  # of its owner's health


class Body(Section):
    """What units and buildings have in common."""

    cost: Scrap
    hp: Positive
    armour: Name
    sight: Sight
    seconds: Duration
    needs: Names = []  # all of these buildings
    weapons: Annotated[dict[Name, Weapon], Field(max_length=8)] = {}
    vital: bool = False  # a side with nothing vital has lost


class Repair(Section):
    rate: Flow
    range: Annotated[float, Field(ge=1, le=30)]


class Anchor(Section):
    seconds: Duration
    pack_seconds: Duration
    income: Rate
    build_radius: Sight
    trains: Names


class Unit(Body):
    speed: Annotated[float, Field(ge=0.1, le=10)]
    moves: Gait
    built_at: Name
    mines: bool = False
    hides: bool = False  # in terrain that conceals
    carries: Annotated[int, Field(ge=0, le=20)] = 0  # infantry, which is whatever moves on foot
    lifted_by: Annotated[int, Field(ge=0, le=4)] = 0  # this many carriers
    surcharge: Percent = 0  # for each one that the side already has or has queued
    repair: Repair | None = None
    anchor: Anchor | None = None


class Building(Body):
    armour: Name = "structure"
    size: Annotated[int, Field(ge=1, le=3)]
    buildable: bool = True  # and sellable
    needs_any: Names = []  # at least one of these buildings
    limit: Scrap = 0  # per side; 0 is none
    drop_off: bool = False
    income: Rate = 0


class Terrain(Section):
    name: Name
    tracks: Percent  # of a unit's speed; 0 is impassable
    hover: Percent
    foot: Percent
    buildable: bool = False
    conceals: bool = False
    vehicle_damage: Share = 100
    infantry_damage: Share = 100
    ore: Scrap = 0
    ore_value: Percent = 100


class Start(Section):
    scrap: Scrap
    buildings: Names  # the first stands on the map's start
    units: Names
    anchored: Names = []
    lifted: Names = []  # each comes in the air, with its carriers
    carrier: Name | None = None
    opener: Name | None = None  # for a side that picks none
    rank: Annotated[int, Field(ge=0, le=10)] = 0  # of every armed unit, all battle


class Opener(Section):
    scrap: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = 0
    buildings: Names = []
    units: Names = []


class Economy(Section):
    load: Positive
    mine_rate: Flow
    unload_rate: Flow
    mining_pay: Percent
    build_speed: Annotated[int, Field(ge=10, le=1000)]
    build_radius: Sight
    build_queue: Annotated[int, Field(ge=1, le=20)]  # the one under construction included
    unit_queue: Annotated[int, Field(ge=1, le=20)]
    unit_cap: Annotated[int, Field(ge=1, le=1000)]
    sell_refund: Share
    # From revision 2.
    spread: Tiles = 0  # of haul that a harvester adds to avoid each one already at a field
    flee_seconds: Seconds = 0  # for which a raided field is left alone; at 0, harvesters never run
    flee_haul: Tiles = 0  # the longest haul that they take on meanwhile, or to avoid a crowd
    shelter: Share = 0  # of damage kept off a harvester that has run to a drop-off


class Combat(Section):
    unit_health: Annotated[int, Field(ge=1, le=1000)]
    splash_edge: Share
    ranks: Annotated[list[Flow], Field(max_length=10)]  # kills, in multiples of the unit's own cost
    rank_bonus: Percent
    engage: Tiles  # beyond a weapon's range
    help: Tiles
    leash: Tiles
    # From revision 2.
    chase: Tiles = 0  # how far an attack-moving unit follows an enemy from where its fight began
    return_fire: Tiles = 0  # beyond its range, at which an idle or holding unit answers units that are firing


class Fog(Section):
    enabled: bool
    hidden_within: Tiles
    firing_shows: Seconds


class Transport(Section):
    board_seconds: Duration
    unload_seconds: Duration
    bail_health: Annotated[int, Field(ge=1, le=100)]
    lift_speed: Annotated[int, Field(ge=10, le=100)]
    fall_damage: Share


class Uplinks(Section):
    radius: Tiles
    rate: Rate
    most: Rate
    infantry: Percent
    aircraft: Percent
    income: Rate
    meter: Rate
    sight: Sight


class Drops(Section):
    first: Duration
    every: Annotated[float, Field(ge=5, le=7200)]
    warning: Seconds
    lasts: Duration
    touch: Tiles
    radius: Tiles  # of a rank or repairs
    scrap: Scrap
    meter: Share


class Meter(Section):
    per_second: Rate
    per_scrap_lost: Rate
    per_scrap_destroyed: Rate


class Calldown(Section):
    meter: Share
    recharge: Duration
    warning: Seconds
    warning_rounds: Annotated[int, Field(ge=0, le=10)] = 0  # added to the warning
    unlocks: Seconds = 0
    radius: Tiles = 0
    stun: Seconds = 0
    shells: Annotated[int, Field(ge=0, le=50)] = 0
    shell_damage: Scrap = 0
    damage: Name | None = None
    scatter: Tiles = 0
    to_units: Scrap = 0
    to_buildings: Scrap = 0
    to_vital_buildings: Scrap = 0
    units: Names = []  # dropped on a tile in sight
    upgraded_units: Names = []  # dropped in their place by a side that has `upgrade_needs`
    upgrade_needs: Name | None = None


class Rules(Section):
    """Each figure is checked here, and how they fit together in `checks`."""

    revision: Annotated[int, Field(ge=1, le=SIM_REVISION)] = 1  # of the sim
    start: Start
    openers: dict[Name, Opener]
    economy: Economy
    combat: Combat
    fog: Fog
    transport: Transport
    uplinks: Uplinks
    drops: Drops
    meter: Meter
    calldowns: dict[Name, Calldown]
    damage: dict[Name, dict[Name, Percent]]  # by kind of damage, then by armour
    terrain: dict[Annotated[str, Field(pattern=r"^[!-~]$")], Terrain]
    units: Annotated[dict[Name, Unit], Field(max_length=100)]
    buildings: Annotated[dict[Name, Building], Field(max_length=100)]

    def ore_worth(self, terrain: Terrain) -> int:
        """What one ore of this terrain pays, in parts of a scrap of which there are ORE_PARTS."""
        return terrain.ore_value * self.economy.mining_pay

    def fingerprint(self) -> str:
        """Names these rules. Defaults are left out, so that a later field does not rename old rules."""
        content = json.dumps(self.model_dump(exclude_defaults=True), sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:12]
