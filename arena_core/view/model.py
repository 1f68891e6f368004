"""All that one side knows at one tick, in its own frame and ids. Positions are tiles, health percent."""

from dataclasses import dataclass

from arena_core.maps.model import GameMap
from arena_core.rules.model import Rules
from arena_core.sim.board import Board
from arena_core.sim.events import Event
from arena_core.sim.kinds import Kind
from arena_core.sim.sight import Sight

Tile = tuple[int, int]


@dataclass(slots=True)
class Own:
    """One of the side's units or buildings. A building's tile is its top-left."""

    id: int
    kind: Kind
    x: int
    y: int
    hp: int
    rank: int
    # idle, move, attack_move, attack, harvest, board, aboard, unload, anchor, pack_up, lift or hold
    order: str
    goal: Tile | None  # where the order leads
    target: int  # the enemy it was told to attack, or the carrier or load it is bound to; else 0
    fighting: bool  # it has fired or been hit in the last two seconds
    flying: bool  # an aircraft, or lifted
    anchored: bool
    stunned: int  # ticks left
    cargo: list[int]  # passengers, aboard or on their way
    lifters: list[int]  # the carriers that lift it, or are on their way to
    queue: list[str]
    paid: list[int]  # for each in the queue
    ready_in: int  # ticks until the first in the queue
    rally: Tile | None
    prefer: tuple[str, ...] = ()  # the kinds that it shoots first
    fleeing: bool = False  # a harvester that runs from a raid, or shelters from one


@dataclass(slots=True)
class Enemy:
    """An enemy unit in sight, or an enemy building as last seen."""

    id: int
    kind: Kind
    x: int
    y: int
    hp: int
    in_sight: bool
    flying: bool
    anchored: bool


@dataclass(slots=True)
class SiteView:
    """A building that is paid for. Only the first is being built."""

    kind: Kind
    at: Tile | None
    ready_in: int  # ticks of work left
    clashes: list[Tile]  # spots that the world has turned down


@dataclass(slots=True)
class Field:
    """A patch of ore as last seen; x, y is a tile near its middle."""

    x: int
    y: int
    terrain: str  # its terrain's name
    left: int  # in scrap
    in_sight: bool
    raided: bool = False  # the side's harvesters keep away from it


@dataclass(slots=True)
class UplinkView:
    id: int
    x: int
    y: int
    owner: str | None  # ours or theirs
    taking: str | None  # ours, theirs or contested
    island: bool
    bar: int | None = None  # from -100, theirs, to 100, ours; None out of sight


@dataclass(slots=True)
class Drop:
    x: int
    y: int
    prize: str  # scrap, rank, repairs or meter
    lands: int  # tick
    ends: int


@dataclass(slots=True)
class StrikeView:
    kind: str
    x: int
    y: int
    lands: int  # tick
    ours: bool


@dataclass(slots=True)
class View:
    rules: Rules
    map: GameMap
    board: Board  # the public terrain, with its regions and routes
    kinds: dict[str, Kind]
    tick: int
    round_ticks: int
    max_ticks: int
    opener: str | None  # None in round 0, and where the rules have no openers
    enemy_opener: str | None
    scrap: int
    income: int  # scrap a minute, over the last half minute
    meter: int
    calldowns: dict[str, int]  # the tick from which each is recharged
    construction: list[SiteView]
    units: list[Own]
    buildings: list[Own]
    enemies: list[Enemy]
    enemy_buildings: list[Enemy]
    fields: list[Field]
    uplinks: list[UplinkView]
    drops: list[Drop]
    strikes: list[StrikeView]
    sight: Sight  # sight.covers(x, y)
    ore: dict[int, int]  # thousandths of ore as last seen, by tile index
    repeats: list[tuple[str, int]]  # a kind, and the id of its producer or 0 for all; the next in turn first
    savings: list[
        str
    ]  # the kinds that were ordered without the scrap for them, the next to be paid for first


@dataclass(slots=True)
class Observation:
    """A view, and what the engine adds to it at the start of a side's turn."""

    view: View
    round: int
    rounds: int
    news: list[Event]  # since the side's last turn
    outcomes: list[str]  # of its last turn's orders, a line each
    notes: str
    woken: str = ""  # why a wait ended early
    heard: str = ""  # the enemy's last line, under open radio
    clock: float | None = None  # seconds of wall time that a round stays open
