"""`arena maps`: lists, checks and draws maps."""

from collections.abc import Iterator
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from arena_core.errors import BadInput
from arena_core.maps.load import MAP_NAMES, load_map
from arena_core.maps.mapfile import map_text, marked_rows
from arena_core.maps.model import GameMap
from arena_core.maps.random_map import RANDOM
from arena_core.rules.checks import BLUE, RED, UPLINK
from arena_core.rules.load import load_rules
from arena_core.rules.model import Rules
from arena_server.cli.options import PATH, echo_json, json_flag
from arena_server.cli.terminal import tables
from arena_server.cli.terminal.formats import table_flags, table_format

_COLOURS = {
    ".": "#8fa866",
    "=": "#d2c39b",
    "H": "#8c5f32",
    ":": "#b08f5c",
    "T": "#2a6634",
    ",": "#82c3d7",
    "$": "#f5cd2d",
    "*": "#dc5ae6",
    "~": "#3278c8",
    "_": "#14326e",
    "#": "#4b4646",
    BLUE: "#1437ff",
    RED: "#ff1e1e",
    UPLINK: "#ffffff",
}
_OTHER_TERRAIN = "#969696"
_LAVA = {"ashlands": {"~": "#e65a14"}}
_MARKS = {BLUE: "blue-start", RED: "red-start", UPLINK: "uplink"}


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME|FILE|random]...")
@click.option("--list", "list_only", is_flag=True, help="One line a map, with no picture.")
@click.option("--text", is_flag=True, help="Print one map as a map file, to start your own from.")
@click.option("--seed", type=int, default=1, metavar="N", show_default=True, help="Which random map.")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="Check the maps under these rules.")
@json_flag
@table_flags
def maps(
    names: tuple[str, ...], list_only: bool, text: bool, seed: int, rules_file: Path | None, as_json: bool
) -> None:
    """List and draw the maps, or check and draw those named."""
    rules = load_rules(overlay=rules_file)
    game_maps = [load_map(name, rules, seed) for name in names or (*MAP_NAMES, RANDOM)]
    if as_json:
        echo_json([each.model_dump() | {"width": each.width, "height": each.height} for each in game_maps])
    elif table_format():
        rows = (
            [each.name, f"{each.width}x{each.height}", str(len(each.uplinks)), each.about]
            for each in game_maps
        )
        tables.console().print(tables.table(["map", "size", "Uplinks", "about"], rows, words=(0, 3)))
    elif text:
        if len(game_maps) != 1:
            raise BadInput("--text prints one map; name it, as in `maps riverlands --text`.")
        click.echo(map_text(game_maps[0]), nl=False)
    else:
        console = Console(soft_wrap=True)
        for game_map in game_maps:
            console.print(_heading(game_map))
            if not list_only:
                console.print(*_picture(game_map, rules, console), "", sep="\n")


def _heading(game_map: GameMap) -> Text:
    uplinks = f"{len(game_map.uplinks)} Uplink{'' if len(game_map.uplinks) == 1 else 's'}"
    size = f"{game_map.width}x{game_map.height}"
    return Text.assemble((f"{game_map.name:16}", "bold"), f" {size:8} {uplinks:10} {game_map.about}".rstrip())


def _picture(game_map: GameMap, rules: Rules, console: Console) -> Iterator[Text]:
    rows = marked_rows(game_map)
    names = {symbol: tile.name for symbol, tile in rules.terrain.items()} | _MARKS
    if game_map.name in _LAVA:
        names["~"] = "lava"
    legend = {symbol: name for symbol, name in names.items() if any(symbol in row for row in rows)}
    if console.color_system is None or console.no_color or console.options.ascii_only:
        yield from map(Text, rows)
        yield Text("  ".join(f"{symbol} {name}" for symbol, name in legend.items()))
        return
    colours = dict.fromkeys(names, _OTHER_TERRAIN) | _COLOURS | _LAVA.get(game_map.name, {})
    # A character is twice as tall as it is wide, so it shows two rows. Too wide a map skips tiles.
    step = -(-game_map.width // console.width)
    rows = [row[::step] for row in rows[::step]]
    for upper, lower in zip(rows[::2], [*rows[1::2], rows[-1]], strict=False):
        cells = zip(upper, lower, strict=True)
        yield Text.assemble(*(("▀", f"{colours[top]} on {colours[bottom]}") for top, bottom in cells))
    keys = [Text.assemble(("█", colours[symbol]), f" {name}") for symbol, name in legend.items()]
    for first in range(0, len(keys), 5):
        yield Text("  ").join(keys[first : first + 5])
