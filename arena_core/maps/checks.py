"""Whether a battle can be fought on a map under given rules."""

from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap, Tile, square
from arena_core.rules.model import Rules

BASE_MARGIN = 3  # tiles round a start, of which half must be buildable


def reachable(game_map: GameMap, rules: Rules) -> set[Tile]:
    """The tiles that a tracked vehicle can drive to from the start."""
    passable = {symbol for symbol, terrain in rules.terrain.items() if terrain.tracks}
    unvisited = {
        (x, y) for y, row in enumerate(game_map.rows) for x, symbol in enumerate(row) if symbol in passable
    }
    unvisited.difference_update(tile for x, y in game_map.uplinks for tile in square(x, y, UPLINK_SIZE))
    found = [game_map.start]
    for x, y in found:
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if step in unvisited:
                unvisited.remove(step)
                found.append(step)
    return set(found)


def check_playable(game_map: GameMap, rules: Rules) -> None:
    """Raise ValueError, with the reason, if a side could not build, mine or reach its enemy."""
    if strangers := set("".join(game_map.rows)).difference(rules.terrain):
        raise ValueError(f"the map has the tile {min(strangers)!r}, which the rules' terrain lacks")
    x, y = game_map.start
    land = reachable(game_map, rules)
    terrain = {(x, y): rules.terrain[game_map.rows[y][x]] for x, y in land}
    if not all(tile in land and terrain[tile].buildable for tile in square(x, y, START_SIZE)):
        raise ValueError(f"the start at {x},{y} must be on buildable ground")
    if game_map.enemy_start not in land:
        raise ValueError(
            f"no land route leads from the start at {x},{y} to the enemy's; "
            "join them with ground, road, bridge or shallows"
        )
    base = square(x - BASE_MARGIN, y - BASE_MARGIN, START_SIZE + 2 * BASE_MARGIN)
    room = sum(tile in land and terrain[tile].buildable for tile in base)
    if room < len(base) // 2:
        raise ValueError(
            f"only {room} tiles within {BASE_MARGIN} of the start at {x},{y} are buildable, "
            f"and a base needs {len(base) // 2}"
        )
    if not any(tile.ore for tile in terrain.values()):
        fields = " or ".join(symbol for symbol, tile in rules.terrain.items() if tile.ore)
        raise ValueError(
            f"a harvester can reach no scrap from the start at {x},{y}; draw a field of {fields}"
        )
