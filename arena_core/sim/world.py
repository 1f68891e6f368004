"""The whole state of a battle: two sides, each a complete account in its own frame."""

from __future__ import annotations

from typing import Final

from arena_core.maps.model import UPLINK_SIZE, GameMap
from arena_core.rules.model import Rules
from arena_core.sim.board import Board, board_of
from arena_core.sim.dice import Dice
from arena_core.sim.events import Event, What
from arena_core.sim.kinds import Kind, WeaponKind, kinds_of
from arena_core.sim.scale import FULL_BAR, FULL_METER, METER, SCRAP, TILE, per_beat, span, ticks
from arena_core.sim.sight import Optics, Sight
from arena_core.sim.things import (
    HARVEST,
    Contact,
    Crate,
    Gun,
    Repeat,
    Saving,
    Shell,
    Site,
    Strike,
    Thing,
    Uplink,
)

ID_BLOCK: Final = 500  # own things and others' take turns at blocks of ids, so the two never meet


class World:
    def __init__(self, rules: Rules, gamemap: GameMap, seed: int, round_ticks: int, max_ticks: int) -> None:
        self.rules: Rules = rules
        self.map: GameMap = gamemap
        self.seed: int = seed
        self.round_ticks: int = round_ticks
        self.max_ticks: int = max_ticks
        self.board: Board = board_of(gamemap, rules)
        self.kinds: dict[str, Kind] = kinds_of(rules)
        farthest = max(rules.uplinks.sight, max(kind.sight for kind in self.kinds.values()))
        self.optics: Optics = Optics(gamemap.width, gamemap.height, farthest)
        # A position in the other frame is `span - position`, which maps tiles onto tiles.
        self.span_x: int = gamemap.width * TILE - 1
        self.span_y: int = gamemap.height * TILE - 1
        self.engage: int = span(rules.combat.engage)
        self.help: int = span(rules.combat.help)
        self.leash: int = span(rules.combat.leash)
        self.revision: int = rules.revision
        self.chase: int = span(rules.combat.chase)
        self.return_fire: int = span(rules.combat.return_fire) if rules.revision >= 2 else 0
        self.beyond_range: int = max(self.engage, self.return_fire)  # at which a gun takes notice
        self.flee_ticks: int = ticks(rules.economy.flee_seconds) if rules.revision >= 2 else 0
        # The rules' rates in the world's integers, for a beat.
        self.full_load: int = rules.economy.load * SCRAP
        self.mine_rate: int = per_beat(rules.economy.mine_rate, SCRAP)
        self.unload_rate: int = per_beat(rules.economy.unload_rate, SCRAP)
        self.meter_rate: int = per_beat(rules.meter.per_second, METER)
        self.uplink_income: int = per_beat(rules.uplinks.income, SCRAP)
        self.uplink_meter: int = per_beat(rules.uplinks.meter, METER)
        self.uplink_rate: int = per_beat(rules.uplinks.rate, FULL_BAR // 100)
        self.uplink_most: int = per_beat(rules.uplinks.most, FULL_BAR // 100)
        self.uplink_radius: int = span(rules.uplinks.radius)
        self.by_uplink: list[bool] = self.board.near_uplinks(self.uplink_radius // TILE + 1)  # by tile
        self.firing_shows: int = ticks(rules.fog.firing_shows)
        self.ore_worth: dict[int, int] = {
            tile: rules.ore_worth(self.board.terrain[tile]) for tile in self.board.ore
        }
        self.tick: int = 0
        self.reason: str = ""  # hq, time, resign or forfeit, once it is over
        self.winner: int = -1  # a side's index, or -1
        self.sides: list[Side] = [Side(self), Side(self)]
        self.sides[0].foe = self.sides[1]
        self.sides[1].foe = self.sides[0]


class Side:
    def __init__(self, world: World) -> None:
        board = world.board
        self.world: World = world
        self.board: Board = board
        self.foe: Side = self
        self.dice: Dice = Dice(f"side {world.seed}")
        self.opener: str | None = None
        self.handicap: int = 100
        self.quit: str = ""  # resign or forfeit

        self.scrap: int = world.rules.start.scrap * SCRAP
        self.earned: int = 0
        self.takings: list[int] = [0]  # `earned` every few seconds, the latest last
        self.meter: int = 0
        self.recharged: dict[str, int] = {
            name: ticks(calldown.unlocks) for name, calldown in world.rules.calldowns.items()
        }

        self.made: int = 0
        self.vitals: int = 0
        self.things: dict[int, Thing] = {}
        self.units: list[Thing] = []
        self.buildings: list[Thing] = []
        self.bases: list[Thing] = []  # buildings and anchored units
        self.sites: list[Site] = []
        self.repeats: list[Repeat] = []  # the one whose turn it is comes first
        self.savings: list[Saving] = []  # the next to be paid for comes first
        self.firing: list[Gun] = []
        self.shells: list[Shell] = []
        self.strikes: list[Strike] = []
        self.dying: list[Thing] = []

        # Neutral things. Both sides keep a copy, and every change is made to both.
        self.ore: dict[int, int] = dict(board.ore)
        self.crates: list[Crate] = []
        self.numbered: int = 0
        self.uplinks: list[Uplink] = []
        for index, corner in enumerate(board.uplinks):
            x, y = board.xy(corner)
            middle = UPLINK_SIZE * TILE // 2
            self.uplinks.append(
                Uplink(self.foreign_id(), corner, x * TILE + middle, y * TILE + middle, board.islands[index])
            )

        # What it sees and remembers.
        self.sight: Sight = world.optics.sight(0)
        self.fixed_eyes: int = -1  # the sight of its buildings and Uplinks; -1 when that has changed
        self.visible: list[Contact] = []
        self.grid: dict[int, list[Contact]] = {}
        self.occupied_ground: int = 0  # a bit for each cell of the grid that holds an enemy
        self.occupied_sky: int = 0
        self.occupied: int = 0  # in either
        self.shooters: list[Contact] = []  # enemy units that have just fired, for returning fire
        self.raids: dict[int, int] = {}  # by field, the tick until which its harvesters keep away
        self.landmarks: list[Contact] = []  # enemy buildings
        self.blocked: list[int] = [0] * (board.last + 1)  # by tile, the id of a building that it knows of
        self.known_ore: dict[int, int] = dict(board.ore)
        self.changed_ore: list[int] = []  # tiles where `known_ore` is out of date
        self.known_kinds: list[str] = []

        # This tick only, for news and films.
        self.events: list[Event] = []
        self.shots: list[tuple[Thing, WeaponKind, Thing]] = []  # shooter, weapon, victim
        self.blasts: list[tuple[str, int, int, int]] = []  # the weapon's or calldown's name, x, y, radius

    def foreign_id(self) -> int:
        self.numbered += 1
        return self.numbered + (self.numbered // ID_BLOCK + 1) * ID_BLOCK

    def _enlist(self, kind: Kind, x: int, y: int) -> Thing:
        self.made += 1
        number = self.made + self.made // ID_BLOCK * ID_BLOCK
        thing = Thing(number, kind, x, y, self.board.under(x, y), self.board.gaits[kind.moves or "air"])
        self.things[number] = thing
        self.vitals += 1 if kind.vital else 0
        return thing

    def add_unit(self, kind: Kind, tile: int) -> Thing:
        x, y = self.board.centre(tile)
        unit = self._enlist(kind, x, y)
        unit.x += unit.lane_x
        unit.y += unit.lane_y
        if kind.armed:
            unit.rank = self.world.rules.start.rank
        if kind.mines:
            unit.order = HARVEST
        self.units.append(unit)
        return unit

    def add_building(self, kind: Kind, corner: int) -> Thing:
        x, y = self.board.xy(corner)
        building = self._enlist(kind, x * TILE + kind.radius, y * TILE + kind.radius)
        building.tiles = self.board.footprint(corner, kind.size)
        building.far_tiles = [self.board.last - tile for tile in building.tiles]
        self.block(building.tiles, building.id)
        self.buildings.append(building)
        self.bases.append(building)
        self.fixed_eyes = -1
        return building

    def remove(self, thing: Thing) -> None:
        """Take it out of the world, and give back what was paid for its queue."""
        thing.alive = False
        del self.things[thing.id]
        self.vitals -= 1 if thing.kind.vital else 0
        self.refund_queue(thing)
        if thing.kind.makes:
            self.repeats = [repeat for repeat in self.repeats if repeat.producer != thing.id]
        if thing.is_base():
            self.bases.remove(thing)
        if thing.kind.size:
            self.buildings.remove(thing)
            self.block(thing.tiles, 0)
            self.fixed_eyes = -1
        else:
            self.units.remove(thing)

    def refund_queue(self, producer: Thing) -> None:
        if producer.queue:
            paid = sum(job.paid for job in producer.queue)
            self.scrap += paid * SCRAP
            self.report("notice", producer, f"its queue was cancelled and {paid} scrap refunded")
        producer.queue = []
        producer.work = 0

    def block(self, tiles: list[int], number: int) -> None:
        for tile in tiles:
            self.blocked[tile] = number

    def earn(self, amount: int) -> None:
        amount = amount * self.handicap // 100
        self.scrap += amount
        self.earned += amount

    def charge(self, amount: int) -> None:
        self.meter = min(FULL_METER, self.meter + amount)

    def standing(self) -> list[str]:
        return [building.kind.name for building in self.buildings]

    def report(self, what: What, thing: Thing, note: str = "") -> None:
        tile = thing.tiles[0] if thing.tiles else self.board.under(thing.x, thing.y)
        self.announce(what, thing.kind.name, thing.id, tile, note)

    def announce(self, what: What, kind: str, number: int, tile: int, note: str = "") -> None:
        """A tile of -1 is nowhere."""
        x, y = self.board.xy(tile) if tile >= 0 else (-1, -1)
        self.events.append(Event(self.world.tick, what, kind, number, x, y, note))
