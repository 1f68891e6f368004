"""The text form of a map: a few `key: value` lines, then a symbol for each tile."""

import re
from statistics import mode

from pydantic import ValidationError

from arena_core.errors import BadInput, first_problem, unknown
from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap, Tile, check_size, square
from arena_core.rules.checks import BLUE, GROUND, MARKS, RED, UPLINK
from arena_core.rules.model import Rules
from arena_core.text import one_line, quote, slug

_MIRRORED = str.maketrans({BLUE: RED, RED: BLUE})
_SETTING = re.compile(r"([A-Za-z]+)\s*:(.*)")
_SETTINGS = ("about", "units")
_ABOUT_LENGTH = 200


def parse_map(text: str, name: str, source: str, rules: Rules) -> GameMap:
    """The map that `text` draws. Errors name `source` and the line."""
    settings, lines = _split(text, source)
    rows = _check_rows(lines, source, rules)
    starts = _find(BLUE, START_SIZE, lines, source)
    if len(starts) != 1:
        raise BadInput(
            f"{source}: the map needs one {START_SIZE}x{START_SIZE} block of {BLUE} for blue's start, "
            f"mirrored by one of {RED}, and has {len(starts)}."
        )
    unmarked = str.maketrans(dict.fromkeys(MARKS, GROUND))
    try:
        return GameMap(
            name=name,
            about=one_line(settings.get("about", ""))[:_ABOUT_LENGTH],
            rows=[row.translate(unmarked) for row in rows],
            start=starts[0],
            uplinks=_find(UPLINK, UPLINK_SIZE, lines, source),
            units=[slug(kind) for kind in settings.get("units", "").split(",") if kind.strip()],
        )
    except ValidationError as error:
        raise BadInput(f"{source}: {first_problem(error)}.") from None


def marked_rows(game_map: GameMap) -> list[str]:
    """The rows with the starts and Uplinks drawn in, as a map file has them."""
    tiles = [list(row) for row in game_map.rows]
    marks = [(BLUE, game_map.start, START_SIZE), (RED, game_map.enemy_start, START_SIZE)]
    for mark, corner, size in marks + [(UPLINK, corner, UPLINK_SIZE) for corner in game_map.uplinks]:
        for x, y in square(*corner, size):
            tiles[y][x] = mark
    return ["".join(row) for row in tiles]


def map_text(game_map: GameMap) -> str:
    """A file that `parse_map` reads back as this map."""
    settings = {"about": game_map.about, "units": ", ".join(game_map.units)}
    head = [f"{key}: {value}" for key, value in settings.items() if value]
    return "\n".join([*head, "", *marked_rows(game_map)]).lstrip() + "\n"


def _split(text: str, source: str) -> tuple[dict[str, str], dict[int, str]]:
    """The settings, and the rows by line number."""
    settings: dict[str, str] = {}
    rows: dict[int, str] = {}
    for number, line in enumerate((line.strip() for line in text.split("\n")), 1):
        found = _SETTING.fullmatch(line)
        key = found[1].lower() if found else ""
        # A row can begin like a setting (`TT::..`), but it has no spaces.
        if found and (key in _SETTINGS or " " in line):
            if key not in _SETTINGS:
                raise BadInput(f"{source}, line {number}: {unknown('setting', key, _SETTINGS)}")
            if key in settings:
                raise BadInput(f"{source}, line {number}: {key} is set twice; keep one.")
            settings[key] = found[2]
        elif line:
            rows[number] = line
    return settings, rows


def _check_rows(lines: dict[int, str], source: str, rules: Rules) -> list[str]:
    rows, numbers = list(lines.values()), list(lines)
    if not rows:
        raise BadInput(f"{source} has no rows of tiles; the command `maps riverlands --text` prints a map.")
    symbols = [*rules.terrain, *MARKS]
    for number, row in lines.items():
        if strangers := set(row).difference(symbols):
            x = min(map(row.index, strangers))
            raise BadInput(
                f"{source}, line {number}, column {x + 1}: {quote(row[x])} is not a tile; "
                f"use one of {' '.join(symbols)}"
            )
    width = mode(map(len, rows))
    for number, row in lines.items():
        if len(row) != width:
            raise BadInput(
                f"{source}, line {number}: this row has {len(row)} tiles, and the others have {width}."
            )
    try:
        check_size(width, len(rows))
    except ValueError as error:
        raise BadInput(f"{source}: {error}.") from None
    for y, row in enumerate(rows):
        for x, (symbol, opposite) in enumerate(zip(row, reversed(rows[-1 - y]), strict=True)):
            if symbol.translate(_MIRRORED) != opposite:
                raise BadInput(
                    f"{source}, line {numbers[y]}, column {x + 1}: the map is not point-symmetric, since "
                    f'"{symbol}" here needs "{symbol.translate(_MIRRORED)}" at line {numbers[-1 - y]}, '
                    f'column {width - x}, which has "{opposite}".'
                )
    return rows


def _find(mark: str, size: int, lines: dict[int, str], source: str) -> list[Tile]:
    """The top-left tile of each block of `mark`."""
    tiles = [(x, y) for y, row in enumerate(lines.values()) for x, symbol in enumerate(row) if symbol == mark]
    unclaimed = set(tiles)
    corners = []
    for x, y in tiles:
        if (x, y) in unclaimed:
            if not unclaimed.issuperset(square(x, y, size)):
                raise BadInput(
                    f"{source}, line {list(lines)[y]}, column {x + 1}: {mark} must fill {size}x{size} tiles."
                )
            unclaimed.difference_update(square(x, y, size))
            corners.append((x, y))
    return corners
