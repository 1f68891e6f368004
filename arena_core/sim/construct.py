"""Paying for buildings, and putting them up where a `place` command says."""

from arena_core.rules.model import Rules
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import SCRAP
from arena_core.sim.things import Site
from arena_core.sim.world import Side, World


def commission(side: Side, kind: Kind, at: int) -> str:
    """Pay for a building and queue it, or say why not."""
    standing = side.standing()
    if not kind.buildable:
        return "it cannot be built"
    if missing := kind.lacks(standing):
        return f"it needs {', '.join(missing)}"
    if len(side.sites) >= side.world.rules.economy.build_queue:
        return "the queue is full"
    if kind.limit and standing.count(kind.name) + sum(site.kind is kind for site in side.sites) >= kind.limit:
        return f"a side may have {kind.limit}"
    if side.scrap < kind.cost * SCRAP:
        return f"it costs {kind.cost}"
    side.scrap -= kind.cost * SCRAP
    side.sites.append(Site(kind, at))
    return ""


def abandon(side: Side, kind: Kind) -> None:
    """Cancel the last queued building of this kind."""
    for site in reversed(side.sites):
        if site.kind is kind:
            side.sites.remove(site)
            side.scrap += kind.cost * SCRAP
            return


def sale_price(rules: Rules, kind: Kind, health: int) -> int:
    """In scrap, for a building with this much health in percent."""
    return kind.cost * rules.economy.sell_refund * (health if rules.revision >= 2 else 100) // 10_000


def is_ready(side: Side) -> bool:
    """Whether the coming tick finishes a building, which then wants a `place` command."""
    return bool(side.sites) and side.sites[0].left <= 1


def construct(world: World, commands: list[list[Command]]) -> None:
    blue, red = world.sides
    if not blue.sites and not red.sites:
        return
    plots = _work(blue, commands[0]), _work(red, commands[1])
    if not plots[0] and not plots[1]:
        return
    # A spot that both reach for on one tick goes to neither.
    clash = any(world.board.last - tile in plots[1] for tile in plots[0])
    for index, side in enumerate(world.sides):
        if plots[index] and clash:
            side.sites[0].clashes.append(plots[index][0])
        elif plots[index]:
            site = side.sites.pop(0)
            why = (site.at >= 0 and obstacle(side, site.kind.size, site.at)) or "was in the way"
            building = side.add_building(site.kind, plots[index][0])
            side.report("made", building)
            if site.at >= 0 and site.at != building.tiles[0]:
                x, y = world.board.xy(site.at)
                side.report("notice", building, f"took the nearest legal spot, since {x},{y} {why}")


def _work(side: Side, commands: list[Command]) -> list[int]:
    """Do a tick's work. Returns the tiles that a finished building is to take."""
    if not side.sites:
        return []
    site = side.sites[0]
    site.left = site.left - 1 if site.left > 0 else 0
    for command in commands:
        if command.do == "place" and not site.left:
            if command.x < 0:
                side.sites.pop(0)
                side.scrap += site.kind.cost * SCRAP
                side.announce("notice", site.kind.name, 0, -1, "found no legal spot, and was refunded")
                return []
            corner = side.board.tile(command.x, command.y)
            tiles = side.board.footprint(corner, site.kind.size)
            if not obstacle(side, site.kind.size, corner) and not _built_on(side.foe, tiles):
                return tiles
            site.clashes.append(corner)
    return []


def _built_on(foe: Side, tiles: list[int]) -> bool:
    """The enemy may have built here since the last beat, and so not have been seen yet."""
    return any(foe.blocked[foe.board.last - tile] in foe.things for tile in tiles)


def obstacle(side: Side, size: int, corner: int) -> str:
    """What rules this spot out, as far as the side knows."""
    board = side.board
    x, y = board.xy(corner)
    if x + size > board.width or y + size > board.height:
        return "is off the map"
    tiles = board.footprint(corner, size)
    if not all(board.buildable[tile] for tile in tiles):
        return "is not buildable"
    if not all(side.sight.sees(tile) for tile in tiles):
        return "was out of sight"
    for base in side.bases:
        left, top = board.xy(base.tiles[0] if base.tiles else base.tile)
        if gap(x, y, size, left, top, base.kind.size or 1) <= base.kind.build_radius:
            break
    else:
        return "was too far from your buildings"
    return "was taken" if any(side.blocked[tile] for tile in tiles) else ""


def gap(x: int, y: int, size: int, other_x: int, other_y: int, other_size: int) -> int:
    """Steps from one square to another, across or diagonally: 1 if they touch, 0 or less if they overlap."""
    return max(x - other_x - other_size, other_x - x - size, y - other_y - other_size, other_y - y - size) + 1
