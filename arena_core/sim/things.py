"""What stands, moves and flies in the world. Each is in the frame of the side that holds it."""

from __future__ import annotations

from typing import Final

from arena_core.sim.gait import Gait
from arena_core.sim.kinds import Kind, WeaponKind
from arena_core.sim.scale import LONG_AGO

IDLE: Final = 0
MOVE: Final = 1
ATTACK_MOVE: Final = 2
ATTACK: Final = 3
HARVEST: Final = 4
BOARD: Final = 5
ABOARD: Final = 6
UNLOAD: Final = 7
ANCHOR: Final = 8
LIFT: Final = 9
HOLD: Final = 10
ORDERS: Final = (
    "idle",
    "move",
    "attack_move",
    "attack",
    "harvest",
    "board",
    "aboard",
    "unload",
    "anchor",
    "lift",
    "hold",
)


class Thing:
    """A unit or a building."""

    # fmt: off
    __slots__ = (  # noqa: RUF023 (grouped as below)
        "id", "kind", "x", "y", "tile", "tiles", "far_tiles", "hp", "alive", "flying", "anchored",
        "contact", "eye", "eye_tile",
        "order", "post", "quarry", "partner", "march", "fanned", "timer", "frozen_until", "stunned_until",
        "prefer", "tether", "chased", "chased_at", "flees_until", "in_shelter",
        "gait", "speed", "goal", "path", "steps", "vx", "vy", "stuck", "lane_x", "lane_y", "spot", "detour",
        "guns", "rank", "kills", "fired_at", "hit_at", "hit_by", "hit_with", "alarmed_at",
        "mine", "load", "worth", "depot", "cargo", "lifters", "queue", "work", "rally",
    )
    # fmt: on

    def __init__(self, number: int, kind: Kind, x: int, y: int, tile: int, gait: Gait) -> None:
        self.id: int = number
        self.kind: Kind = kind
        self.x: int = x  # of its middle
        self.y: int = y
        self.tile: int = tile  # under its middle, as of the last beat
        self.tiles: list[int] = []  # a building's footprint
        self.far_tiles: list[int] = []  # the same, in the enemy's frame
        self.eye: int = 0  # what it sees from `eye_tile`, as bits
        self.eye_tile: int = -1
        self.hp: int = kind.hp
        self.alive: bool = True
        self.flying: bool = kind.moves == "air"
        self.anchored: bool = False
        self.contact: Contact | None = None  # what the enemy knows of it

        self.order: int = IDLE
        self.post: int = tile  # where its order leads, or where it stands guard
        self.quarry: Contact | None = None  # of an attack order
        self.partner: Thing | None = None  # the carrier it boards, the load it lifts or the patient it mends
        self.march: March | None = None
        self.fanned: bool = False  # it has left its group's road for its own place
        self.timer: int = 0  # ticks spent boarding, unloading or anchoring
        self.frozen_until: int = 0  # packing up
        self.stunned_until: int = 0
        self.prefer: tuple[str, ...] = ()  # the kinds that it shoots first
        self.tether: int = -1  # the tile where an attack_move's fight began, while that lasts
        self.chased: Contact | None = None  # the last enemy that it turned for in that fight
        self.chased_at: int = LONG_AGO  # when it last had one to turn for
        self.flees_until: int = 0  # a harvester that runs from a raid; 0 at work
        self.in_shelter: bool = False

        self.gait: Gait = gait
        self.speed: int = kind.speed
        self.goal: int = -1  # the tile that it is walking to now
        self.path: list[int] = []  # the next few tiles, last first
        self.steps: int = 0  # ticks left of this leg
        self.vx: int = 0
        self.vy: int = 0
        self.stuck: int = -1  # a goal that it can get no nearer to
        self.lane_x: int = (
            number * 151 % 401 - 200
        )  # its own line across a tile, so that units do not overlap
        self.lane_y: int = number * 263 % 401 - 200
        self.spot: int = tile  # the tile that it is stepping aside to
        self.detour: int = -1  # the end of its last way round an obstacle to an enemy

        self.guns: list[Gun] = [Gun(self, weapon) for weapon in kind.weapons]
        self.rank: int = 0
        self.kills: int = 0  # in scrap
        self.fired_at: int = LONG_AGO
        self.hit_at: int = LONG_AGO
        self.hit_by: Thing | None = None
        self.hit_with: str = ""  # the attacker's kind, or a calldown
        self.alarmed_at: int = LONG_AGO

        self.mine: int = -1  # a harvester's ore tile
        self.load: int = 0
        self.worth: int = 0  # of the load
        self.depot: Thing | None = None  # the drop-off that it is bound for
        self.cargo: list[Thing] = []  # passengers, aboard or on their way
        self.lifters: list[Thing] = []
        self.queue: list[Job] = []
        self.work: int = 0  # ticks done on the first in the queue
        self.rally: int = -1

    def health(self) -> int:
        """In percent, and never 0 while it lives."""
        return (self.hp * 100 + self.kind.hp - 1) // self.kind.hp

    def is_base(self) -> bool:
        """Whether it does a building's work."""
        return self.kind.size > 0 or self.anchored


class Gun:
    __slots__ = ("owner", "ready", "target", "weapon")

    def __init__(self, owner: Thing, weapon: WeaponKind) -> None:
        self.owner: Thing = owner
        self.weapon: WeaponKind = weapon
        self.ready: int = 0
        self.target: Contact | None = None


class Contact:
    """An enemy as a side last saw it, in that side's frame and under that side's number."""

    # fmt: off
    __slots__ = (
        "anchored", "dead", "flying", "health", "id", "kind", "seen", "thing", "tiles", "vx", "vy", "x", "y",
    )
    # fmt: on

    def __init__(self, thing: Thing) -> None:
        self.thing: Thing = thing  # for landing shots only: no decision may read it
        self.id: int = 0
        self.kind: Kind = thing.kind
        self.x: int = 0
        self.y: int = 0
        self.vx: int = 0
        self.vy: int = 0
        self.tiles: list[int] = []
        self.health: int = 100
        self.flying: bool = False
        self.anchored: bool = False
        self.seen: bool = False
        self.dead: bool = False  # known to be


class March:
    """Units sent by one order. They take one road; an attack_move also keeps one pace."""

    def __init__(self, goal: int) -> None:
        self.goal: int = goal
        self.road: str = ""  # the gait whose route all follow, if they keep together
        self.members: dict[tuple[int, str], int] = {}  # how many keep its pace, by speed and gait
        self.paces: dict[str, int] = {}  # the lowest speed among them, for each gait
        self.fought_at: int = LONG_AGO
        self.front: int = goal  # the tile of the last of them to fight
        self.tether: int = -1  # and its tether

    def count(self, unit: Thing, change: int) -> None:
        """A unit joins those that keep one pace (1), or leaves them (-1)."""
        key = (unit.kind.speed, unit.kind.moves)
        self.members[key] = self.members.get(key, 0) + change
        self.paces = {}
        for (speed, moves), number in sorted(self.members.items()):
            if number:
                self.paces.setdefault(moves, speed)


class Job:
    def __init__(self, kind: Kind, paid: int) -> None:
        self.kind: Kind = kind
        self.paid: int = paid


class Repeat:
    """A standing order to make a kind of unit."""

    def __init__(self, kind: Kind, producer: int) -> None:
        self.kind: Kind = kind
        self.producer: int = producer  # its id, or 0 for all that make this kind


class Saving:
    """A unit or building that was ordered without the scrap for it. It is paid for before any repeat."""

    def __init__(self, kind: Kind, producer: int, at: int) -> None:
        self.kind: Kind = kind
        self.producer: int = producer  # its id, or 0 for any that makes this kind
        self.at: int = at  # the spot asked for, or -1


class Site:
    def __init__(self, kind: Kind, at: int) -> None:
        self.kind: Kind = kind
        self.at: int = at  # the spot asked for, or -1
        self.left: int = kind.build_ticks
        self.clashes: list[int] = []


class Shell:
    def __init__(self, gun: Gun, x: int, y: int, damage: int, lands: int) -> None:
        self.gun: Gun = gun
        self.x: int = x
        self.y: int = y
        self.damage: int = damage
        self.lands: int = lands


class Strike:
    def __init__(self, kind: str, tile: int, lands: int) -> None:
        self.kind: str = kind
        self.tile: int = tile
        self.lands: int = lands


class Crate:
    def __init__(self, tile: int, prize: str, lands: int, ends: int) -> None:
        self.tile: int = tile
        self.prize: str = prize
        self.lands: int = lands
        self.ends: int = ends


class Uplink:
    """One side's account of an Uplink: 1 is ours, -1 theirs, 0 nobody's."""

    def __init__(self, number: int, corner: int, x: int, y: int, island: bool) -> None:
        self.id: int = number
        self.corner: int = corner
        self.x: int = x
        self.y: int = y
        self.island: bool = island
        self.bar: int = 0
        self.owner: int = 0
        self.taking: int = 0
        self.contested: bool = False
