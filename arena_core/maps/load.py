"""Finds the map that a user names: one of ours, a file of theirs, or a random one."""

from importlib.resources import files
from pathlib import Path

from arena_core.errors import BadInput, unknown
from arena_core.files import read_text
from arena_core.maps.checks import check_playable
from arena_core.maps.mapfile import parse_map
from arena_core.maps.model import GameMap
from arena_core.maps.random_map import RANDOM, random_map
from arena_core.rules.load import load_rules
from arena_core.rules.model import Rules
from arena_core.text import one_line, slug

MAP_NAMES = ("proving-grounds", "riverlands", "dune-sea", "frostbite", "ashlands", "archipelago")


def load_map(choice: str, rules: Rules, seed: int) -> GameMap:
    """The map called `choice`, or in the file of that name. Only `random` depends on the seed."""
    name, path = slug(choice), Path(choice)
    if name == RANDOM:
        game_map = random_map(seed)
    elif name in MAP_NAMES:
        text = files(__package__).joinpath("built_in", f"{name}.txt").read_text(encoding="utf-8")
        game_map = parse_map(text, name, name, rules)
    elif path.suffix or len(path.parts) > 1 or path.is_file():
        game_map = parse_map(read_text(path, "map"), one_line(path.stem), choice, rules)
        _check_units(game_map, rules, choice)
    else:
        raise unknown("map", choice, [*MAP_NAMES, RANDOM])
    try:
        check_playable(game_map, rules)
    except ValueError as error:
        raise BadInput(f"{choice}: {error}.") from None
    return game_map


def _check_units(game_map: GameMap, rules: Rules, source: str) -> None:
    """A unit that these rules have removed is only left out of the start; one that never was is a slip."""
    kinds = [*(load_rules().units | rules.units)]
    for kind in game_map.units:
        if kind not in kinds:
            raise BadInput(f"{source}, units: {unknown('unit', kind, kinds)}")
