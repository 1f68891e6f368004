"""Trying a plan on a world that is built from one view, and so holds only what the player knows."""

from collections.abc import Sequence

from arena_core.drills.kit.plans import EnemyOrder, Plan, at
from arena_core.maps.model import GameMap
from arena_core.orders.placement import place
from arena_core.orders.registry import take_legal
from arena_core.sim.commands import Command
from arena_core.sim.construct import is_ready
from arena_core.sim.reveal import reveal
from arena_core.sim.scale import SCRAP
from arena_core.sim.step import step
from arena_core.sim.world import World
from arena_core.staged.model import Holdings, Piece, Position, Scoring
from arena_core.staged.points import points_of
from arena_core.staged.setting_out import set_out
from arena_core.view.look import view_of
from arena_core.view.model import Enemy, Own, View


class Rehearsal:
    """The view must be round 1's, in which nothing has an order yet."""

    def __init__(self, view: View, scoring: Scoring, income: int, expected: Sequence[EnemyOrder]) -> None:
        self._view, self._scoring, self._income = view, scoring, income
        self._enemies = sorted(view.enemies + view.enemy_buildings, key=lambda enemy: (enemy.y, enemy.x))
        own = sorted(view.units + view.buildings, key=lambda own: own.id)
        strikes = [(due.kind, due.x, due.y, due.lands) for due in view.strikes]
        full = view.board.ore
        self._position = Position(
            blue=Holdings(pieces=list(map(_piece, own)), scrap=view.scrap, ready=view.calldowns),
            red=Holdings(pieces=list(map(_piece, self._enemies)), strikes=strikes),
            ore=[(*view.board.xy(t), left // SCRAP) for t, left in view.ore.items() if left != full[t]],
        )
        self._expected = enemy_commands(expected, self._position, view.map)

    def points(self, plan: Plan, only: frozenset[int] = frozenset()) -> int:
        """With `only`, just the HQs and the things with these ids take part."""
        world, absent = self._world(), 0
        if only:
            _keep(world, only)
            absent = self.points_in(world)
        return self.points_in(self._play(world, plan)) - absent

    def played(self, plan: Plan) -> World:
        return self._play(self._world(), plan)

    def points_in(self, world: World) -> int:
        return points_of(world.sides[0], self._position, self._scoring)

    def _play(self, world: World, plan: Plan) -> World:
        blue, rounds = world.sides[0], iter(plan)
        while not world.reason:
            commands: list[Command] = []
            if world.tick % world.round_ticks == 0 and (orders := next(rounds, None)):
                _, commands = take_legal(view_of(world, 0), orders)
            if is_ready(blue):
                commands.append(place(view_of(world, 0)))
            step(world, [commands, [] if world.tick else self._expected])
        return world

    def _world(self) -> World:
        view = self._view
        world = World(view.rules, view.map, 0, view.round_ticks, view.max_ticks)
        set_out(world, self._position)
        blue, red = world.sides
        blue.handicap = self._income
        for enemy, thing in zip(self._enemies, red.things.values(), strict=True):
            if thing.contact:
                thing.contact.id = enemy.id
        return world


def _keep(world: World, only: frozenset[int]) -> None:
    blue, red = world.sides
    for side in blue, red:
        for thing in list(side.things.values()):
            number = thing.contact.id if side is red and thing.contact else thing.id
            if number not in only and not thing.kind.vital:
                side.remove(thing)
    reveal(world)


def _piece(thing: Own | Enemy) -> Piece:
    return Piece(kind=thing.kind.name, x=thing.x, y=thing.y, health=thing.hp)


def enemy_commands(orders: Sequence[EnemyOrder], position: Position, terrain: GameMap) -> list[Command]:
    """In red's own frame and ids."""
    numbers = {at(piece): number for number, piece in enumerate(position.red.pieces, 1)}
    commands = []
    for verb, tiles, to in orders:
        x, y = (-1, -1) if verb == "hold" else terrain.flip(*to)
        commands.append(Command(verb, tuple(sorted(numbers[tile] for tile in tiles)), x=x, y=y))
    return commands
