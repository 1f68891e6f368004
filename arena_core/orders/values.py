"""Reading ids, tiles, counts and names, in any spelling that has one meaning."""

import json
import math
import re
from collections.abc import Collection
from typing import Any, Final

from arena_core.errors import unknown
from arena_core.maps.model import GameMap
from arena_core.orders.refusal import Refusal
from arena_core.text import one_line, slug
from arena_core.view.model import Tile

LARGEST: Final = 10**9
LONGEST: Final = 2000  # characters in a name or a list of ids
_NUMBER: Final = r"-?\d{1,9}(?:\.\d{1,20})?"
_TILE: Final = re.compile(rf"[\[(]?\s*({_NUMBER})\s*[,\s]\s*({_NUMBER})\s*[\])]?", re.ASCII)
_ID: Final = re.compile(r"#?\s*(\d{1,9})(?:\.0)?", re.ASCII)


def shown(value: Any) -> str:
    """What the player wrote, short enough to repeat."""
    text = one_line(json.dumps(value, ensure_ascii=False)[:61])
    return text if len(text) <= 60 else text[:57] + "..."


def number(value: Any) -> float | None:
    if isinstance(value, str) and re.fullmatch(_NUMBER, value.strip(), re.ASCII):
        return float(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST:
        return value
    return None


def alone(value: Any) -> Any:
    """A list of one thing means that thing."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def maybe_id(value: Any) -> int | None:
    if isinstance(value, str):
        found = _ID.fullmatch(value.strip())
        return int(found[1]) if found else None
    whole = number(value)
    return int(whole) if whole is not None and whole >= 0 and whole == int(whole) else None


def read_id(value: Any, key: str) -> int:
    found = maybe_id(alone(value))
    if found is None:
        raise Refusal("syntax", f'"{key}" takes one id, such as "#23", not {shown(value)}.')
    return found


def maybe_tile(value: Any) -> Tile | None:
    value = alone(value)
    if isinstance(value, str) and len(value) < LONGEST and (found := _TILE.fullmatch(value.strip())):
        value = list(found.groups())
    if isinstance(value, dict):
        named = {key.lower(): part for key, part in value.items()}
        value = [named["x"], named["y"]] if named.keys() == {"x", "y"} else None
    if isinstance(value, list) and len(value) == 2:
        x, y = number(value[0]), number(value[1])
        if x is not None and y is not None:
            return math.floor(x), math.floor(y)
    return None


def read_tile(value: Any, key: str, gamemap: GameMap) -> Tile:
    tile = maybe_tile(value)
    if tile is None:
        raise Refusal("syntax", f'"{key}" takes a tile, such as [30, 25], not {shown(value)}.')
    if problem := gamemap.off_map(*tile):
        raise Refusal("rule", problem)
    return tile


def read_count(value: Any) -> int:
    count = 1 if value is None else number(value)
    if count is None or count < 1 or count != int(count):
        raise Refusal("syntax", f'"count" takes a whole number from 1 up, not {shown(value)}.')
    return int(count)


def maybe_name(text: str, names: Collection[str]) -> str | None:
    """Whatever its case, spacing or number."""
    wanted = slug(text[:LONGEST]).replace("-", "")
    plain = {name.replace("-", ""): name for name in names}
    return plain.get(wanted) or plain.get(wanted.removesuffix("s"))


def read_name(value: Any, what: str, names: Collection[str]) -> str:
    value = alone(value)
    if not isinstance(value, str):
        raise Refusal("syntax", f"Name one {what}, not {shown(value)}.")
    name = maybe_name(value, names)
    if name is None:
        raise Refusal("syntax", str(unknown(what, value, names)))
    return name


def read_names(value: Any, what: str, names: Collection[str]) -> tuple[str, ...]:
    """A list of names, or one text with commas between them; each once, in the order written."""
    items = value[:LONGEST].split(",") if isinstance(value, str) else value
    items = items if isinstance(items, list) else [items]
    return tuple(dict.fromkeys(read_name(item, what, names) for item in items if str(item).strip()))


def read_flag(value: Any, key: str) -> bool:
    """False if it is left out."""
    word = str(value).strip().lower()
    if word not in ("true", "1", "false", "0", "none"):
        raise Refusal("syntax", f'"{key}" takes true or false, not {shown(value)}.')
    return word in ("true", "1")
