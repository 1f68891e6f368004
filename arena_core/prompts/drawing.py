"""The map in characters: all of it for the briefing, and a close-up for `look`."""

from collections import Counter
from typing import Final

from arena_core.errors import BadInput
from arena_core.maps.model import START_SIZE, UPLINK_SIZE, square
from arena_core.prompts.observation_text import doing
from arena_core.view.model import Enemy, Own, Tile, View

FULL_SIZE: Final = 64  # a larger map is drawn at half size
_KEPT: Final = "AEUH*$="  # when tiles share a character, the first of these among them is drawn


def _ruled(rows: list[str], left: int, top: int, step: int) -> list[str]:
    columns = [left + index * step for index in range(len(rows[0]))]
    rulers = [
        "".join(str(x // 10**digit % 10) if x >= 10**digit or not digit else " " for x in columns)
        for digit in (2, 1, 0)
    ]
    return [f"    {ruler}" for ruler in rulers if ruler.strip()] + [
        f"{top + index * step:>3} {row}" for index, row in enumerate(rows)
    ]


def _uplink_marks(view: View) -> dict[Tile, str]:
    return {tile: "U" for link in view.uplinks for tile in square(link.x, link.y, UPLINK_SIZE)}


def whole_map(view: View) -> str:
    gamemap = view.map
    marks = _uplink_marks(view)
    marks |= dict.fromkeys(square(*gamemap.start, START_SIZE), "A")
    marks |= dict.fromkeys(square(*gamemap.enemy_start, START_SIZE), "E")
    step = 1 if max(gamemap.width, gamemap.height) <= FULL_SIZE else 2

    def symbol(left: int, top: int) -> str:
        if step == 1:
            return marks.get((left, top), gamemap.rows[top][left])
        tiles = [(x, y) for x, y in square(left, top, step) if x < gamemap.width and y < gamemap.height]
        symbols = [marks.get((x, y), gamemap.rows[y][x]) for x, y in tiles]
        return next((kept for kept in _KEPT if kept in symbols), Counter(symbols).most_common(1)[0][0])

    rows = [
        "".join(symbol(x, y) for x in range(0, gamemap.width, step)) for y in range(0, gamemap.height, step)
    ]
    scale = " Each character is 2x2 tiles." if step == 2 else ""
    return "\n".join(
        [
            f"A your start, E the enemy's, U an Uplink. Read x down the top rows.{scale}",
            *_ruled(rows, 0, 0, step),
        ]
    )


def close_up(view: View, x: int, y: int, radius: int) -> str:
    gamemap, board = view.map, view.board
    if problem := gamemap.off_map(x, y):
        raise BadInput(problem)
    columns = range(max(0, x - radius), min(gamemap.width, x + radius + 1))
    lines = range(max(0, y - radius), min(gamemap.height, y + radius + 1))
    marks = {board.xy(tile): "-" for tile, left in view.ore.items() if not left} | _uplink_marks(view)
    marks |= {(drop.x, drop.y): "D" for drop in view.drops}
    listed = []
    layers: list[tuple[str, list[Own] | list[Enemy]]] = [
        ("A", view.buildings),
        ("E", view.enemy_buildings),
        ("a", view.units),
        ("e", view.enemies),
    ]
    for mark, things in layers:
        for thing in things:
            tiles = square(thing.x, thing.y, thing.kind.size or 1)
            if any(column in columns and line in lines for column, line in tiles):
                marks |= dict.fromkeys(tiles, mark)
                listed.append(_entry(thing))
    terrain = [
        "".join(marks.get((column, line), gamemap.rows[line][column]) for column in columns) for line in lines
    ]
    fog = ["".join("." if view.sight.covers(column, line) else "?" for column in columns) for line in lines]
    drawn = _ruled(terrain, columns[0], lines[0], 1)
    key = "A/a your buildings/units, E/e the enemy's, U Uplink, D drop, - mined out"
    if any("?" in row for row in fog):
        key += ". On the right, ? is out of sight"
        beside = _ruled(fog, columns[0], lines[0], 1)
        drawn = [f"{left}  {right}" for left, right in zip(drawn, beside, strict=True)]
    return "\n".join([f"LOOK {x},{y}. {key}.", *drawn, *listed])


def _entry(thing: Own | Enemy) -> str:
    start = f"#{thing.id} {thing.kind.name} {thing.x},{thing.y}"
    if isinstance(thing, Enemy):
        return f"enemy {start} {f'{thing.hp}%' if thing.in_sight else 'as last seen'}"
    return f"{start} {thing.hp}%" + ("" if thing.kind.size else f" {doing(thing)}")
