"""What a record holds of a drill. Every tile is in blue's frame."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from arena_core.maps.model import GameMap
from arena_core.rules.model import Name, Rules, Scrap, Share

Tick = Annotated[int, Field(ge=0, le=72_000)]
Points = Annotated[int, Field(ge=-(10**12), le=10**12)]
Counted = Literal["whole", "health"]


class Fixed(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Piece(Fixed):
    """A unit, or a building by its top-left tile."""

    kind: Name
    x: int
    y: int
    health: Annotated[int, Field(ge=1, le=100)] = 100


class Holdings(Fixed):
    """All that one side starts with. Its pieces are numbered from 1, in this order."""

    pieces: Annotated[list[Piece], Field(min_length=1, max_length=400)]
    scrap: Scrap = 0
    meter: Share = 0
    ready: dict[Name, Tick] = {}  # when a calldown is first ready, if not as the rules say
    strikes: Annotated[list[tuple[Name, int, int, Tick]], Field(max_length=20)] = []  # on their way


class Position(Fixed):
    blue: Holdings
    red: Holdings
    ore: list[tuple[int, int, Scrap]] = []  # what is left on tiles that are not full

    def check(self, terrain: GameMap, rules: Rules) -> None:
        """Raise ValueError unless it can be set out on this map under these rules."""
        sizes = dict.fromkeys(rules.units, 1) | {name: rule.size for name, rule in rules.buildings.items()}
        tiles = [(x, y) for x, y, _ in self.ore]
        for side in (self.blue, self.red):
            calldowns = {*side.ready, *(strike[0] for strike in side.strikes)}
            strangers = {piece.kind for piece in side.pieces} - set(sizes) | calldowns - set(rules.calldowns)
            if strangers:
                raise ValueError(f"the drill has a {min(strangers)}, which its rules lack")
            tiles += [(x, y) for _, x, y, _ in side.strikes]
            tiles += [(p.x + far, p.y + far) for p in side.pieces for far in (0, sizes[p.kind] - 1)]
        if any(terrain.off_map(*tile) for tile in tiles):
            raise ValueError("the drill has something off its map")
        if not all(rules.terrain[terrain.rows[y][x]].ore for x, y, _ in self.ore):
            raise ValueError("the drill has ore outside a field")


class Scoring(Fixed):
    """What earns blue its points. A thing is worth its cost: all of it, or as much as it has health."""

    destroyed: Counted | None = None
    lost: Counted | None = None
    scrap: bool = False  # in hand at the end
    uplinks: Scrap = 0  # for each that has a unit in range at the end


class Earnings(NamedTuple):
    """How blue's points came about."""

    parts: dict[str, int]  # by the name of each field of the scoring that counts
    reached: list[bool]  # for each Uplink in order, whether a unit is in range


class DrillInfo(Fixed):
    name: Name
    skill: Name
    goal: Annotated[str, Field(max_length=2000)]
    verbs: Annotated[list[str], Field(max_length=50)]  # the orders that it takes
    scoring: Scoring
    position: Position
    idle: Points = 0  # the points for doing nothing, which score 0
    reference: Points = 0  # and those of the reference, which score 100
    points: Points | None = None  # once it is over; None too if blue gave up
    score: Annotated[float, Field(ge=0, le=100)] | None = None  # once it is over
