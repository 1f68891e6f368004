"""Small staged scenes on the real sim. Every tile here is in blue's frame, whichever side it is for."""

import math
import tomllib

from arena_core.rules.checks import checked_rules
from arena_core.rules.load import load_rules
from arena_core.rules.overlay import merge
from arena_core.sim.commands import Command
from arena_core.sim.scale import BEAT, HP, METER, SCRAP, TILE
from arena_core.sim.staging import flat_map, stage
from arena_core.sim.start import new_world
from arena_core.sim.step import step
from arena_core.text import TICKS_PER_SECOND

RULES = load_rules()
UNITS, BUILDINGS = RULES.units, RULES.buildings
SIZE = 48
HQ = (4, 40)
# Units look and decide once a beat, so that is how late anything may be.
MOMENT = BEAT / TICKS_PER_SECOND
QUIET = "start.units = []\ndrops.first = 7200"


def tuned(rules, *overlays):
    """The rules with these pieces of TOML laid over them."""
    table = rules.model_dump()
    for overlay in overlays:
        table = merge(table, tomllib.loads(overlay))
    return checked_rules(table)


def block(left, top, right, bottom):
    """The tiles of a rectangle, edges included."""
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def plain(paint=None, uplinks=()):
    return flat_map(SIZE, HQ, uplinks, paint)


def weapon_of(kind):
    (weapon,) = (UNITS.get(kind) or BUILDINGS[kind]).weapons.values()
    return weapon


def harm(thing):
    """The hit points that it has lost."""
    return (thing.kind.hp - thing.hp) / HP


class Scene:
    """A world with only the HQs in it and no supply drops, unless `rules` (TOML) says otherwise."""

    def __init__(self, paint=None, uplinks=(), rules="", mutators=(), game_map=None, seed=1):
        self.rules = tuned(load_rules(mutators) if mutators else RULES, QUIET, rules)
        self.world = new_world(self.rules, game_map or plain(paint, uplinks), seed, 50, 12_000)
        self.blue, self.red = (Team(self, index) for index in (0, 1))

    @property
    def seconds(self):
        return self.world.tick / TICKS_PER_SECOND

    def tick(self):
        teams = (self.blue, self.red)
        step(self.world, [team.commands for team in teams])
        for team in teams:
            team.commands = []
            team.events += team.side.events
            team.shots += [(self.seconds, *shot) for shot in team.side.shots]

    def run(self, seconds):
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.tick()

    def until(self, happened, within=60):
        """Play until `happened()`, and return how many seconds that took."""
        start = self.seconds
        while not happened():
            assert self.seconds - start < within, f"nothing came of it in {within} s"
            self.tick()
        return round(self.seconds - start, 1)

    def at(self, thing):
        """Where its middle is, in tiles; the middle of tile 3,4 is (3, 4)."""
        x, y = thing.x, thing.y
        if self.blue.side.things.get(thing.id) is not thing and thing not in self.blue.added:
            x, y = self.world.span_x - x, self.world.span_y - y
        return x / TILE - 0.5, y / TILE - 0.5

    def apart(self, thing, other):
        """Tiles from a thing to another, or to a tile."""
        return math.dist(self.at(thing), other if isinstance(other, tuple) else self.at(other))


class Team:
    def __init__(self, scene, index):
        self.world, self.index, self.side = scene.world, index, scene.world.sides[index]
        self.commands, self.events, self.added = [], [], []
        self.shots = []  # seconds, shooter, weapon, victim

    @property
    def hq(self):
        return self.side.bases[0]

    @property
    def scrap(self):
        return self.side.scrap / SCRAP

    @scrap.setter
    def scrap(self, amount):
        self.side.scrap = amount * SCRAP

    @property
    def meter(self):
        return self.side.meter / METER

    @meter.setter
    def meter(self, points):
        self.side.meter = points * METER

    def own_tile(self, at, size=1):
        return self.world.map.flip(*at, size) if self.index else at

    def add(self, kind, x, y, health=100):
        """A unit on the middle of this tile, or a building with its top-left on it."""
        at = self.own_tile((x, y), self.world.kinds[kind].size or 1)
        thing = stage(self.side, kind, at, health, centred=True)
        self.added.append(thing)
        return thing

    def dummy(self, kind, x, y, health=100):
        """One that neither moves nor shoots."""
        thing = self.add(kind, x, y, health)
        thing.stunned_until = 10**6
        return thing

    def order(self, do, *units, at=None, target=None, kind="", count=1, prefer=()):
        """Give a command for the next tick."""
        x, y = self.own_tile(at) if at else (-1, -1)
        number = 0 if target is None else target.contact.id if do == "attack" else target.id
        self.commands.append(Command(do, tuple(unit.id for unit in units), number, kind, count, x, y, prefer))

    def sees(self, thing):
        return any(contact.thing is thing for contact in self.side.visible)

    def all(self, kind):
        return [thing for thing in self.side.things.values() if thing.kind.name == kind]

    def news(self, what):
        return [event for event in self.events if event.what == what]
