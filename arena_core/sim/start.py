"""Setting out what each side starts with."""

from arena_core.maps.model import START_SIZE, GameMap
from arena_core.rules.model import Rules
from arena_core.sim import transport
from arena_core.sim.construct import gap
from arena_core.sim.groups import free_tile
from arena_core.sim.kinds import Kind
from arena_core.sim.paths import room
from arena_core.sim.reveal import reveal
from arena_core.sim.scale import SCRAP
from arena_core.sim.world import Side, World


def new_world(rules: Rules, gamemap: GameMap, seed: int, round_ticks: int, max_ticks: int) -> World:
    """The world of round 0, before the openers."""
    world = World(rules, gamemap, seed, round_ticks, max_ticks)
    start, kinds = rules.start, world.kinds
    for side in world.sides:
        _add_buildings(side, start.buildings)
        for name in start.anchored:
            transport.anchor(
                side, side.add_unit(kinds[name], free_tile(side, kinds[name].moves, side.board.start))
            )
        taken: set[int] = set()
        for name in start.lifted:
            _add_lifted(side, kinds[name], kinds[start.carrier or ""], taken)
        _add_units(side, start.units + [name for name in gamemap.units if name in rules.units])
    reveal(world)
    return world


def deploy(world: World, openers: list[str | None], handicaps: list[int]) -> None:
    """End round 0: each side gets its opener, and its income in percent."""
    for index, side in enumerate(world.sides):
        side.handicap = handicaps[index]
        side.opener = openers[index]
        opener = world.rules.openers.get(side.opener or "")
        if opener is not None:
            side.scrap = max(0, side.scrap + opener.scrap * SCRAP)
            _add_buildings(side, opener.buildings)
            _add_units(side, opener.units)
    reveal(world)


def _add_units(side: Side, names: list[str]) -> None:
    board = side.board
    x, y = board.xy(board.start)
    for name in names:
        kind = side.world.kinds[name]
        side.add_unit(
            kind, free_tile(side, kind.moves, board.start if kind.mines else board.tile(x + 2, y - 2))
        )


def _add_lifted(side: Side, kind: Kind, carrier: Kind, taken: set[int]) -> None:
    board = side.board
    tile = room(side, board.gaits[kind.moves], board.start, 1, taken)[0]
    taken.update(far for near in board.sky.links[tile] for far in board.sky.links[near])
    load = side.add_unit(kind, tile)
    transport.harness(load, [side.add_unit(carrier, tile) for _ in range(kind.lifted_by)])
    transport.take_off(side, load)


def _add_buildings(side: Side, names: list[str]) -> None:
    for name in names:
        kind = side.world.kinds[name]
        x, y = side.world.map.start
        corner = _plot(side, kind.size) if side.bases else side.board.tile(x, y)
        if corner >= 0:
            side.add_building(kind, corner)


def _plot(side: Side, size: int) -> int:
    """The nearest spot in front of the start with a free lane all round, or else just a free one."""
    board = side.board
    start_x, start_y = side.world.map.start
    tracks = board.gaits["tracks"]
    near = board.tile(start_x + 2, start_y - 2)
    corners = [tile for tile in room(side, tracks, tracks.nearest(near), 300, set()) if tile != board.start]
    for lane in (1, 0):
        for corner in corners:
            x, y = board.xy(corner)
            around = [
                (x + dx, y + dy) for dy in range(-lane, size + lane) for dx in range(-lane, size + lane)
            ]
            if gap(x, y, size, start_x, start_y, START_SIZE) > lane and all(
                0 <= column < board.width
                and 0 <= row < board.height
                and board.buildable[board.tile(column, row)]
                and not side.blocked[board.tile(column, row)]
                # Its own half, so that the two sides' buildings cannot overlap.
                and board.apart(board.tile(column, row), board.start)
                < board.apart(board.tile(column, row), board.last - board.start)
                for column, row in around
            ):
                return corner
    return -1
