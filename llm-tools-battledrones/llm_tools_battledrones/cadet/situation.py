"""What cadet takes from an observation, which reads the same to it as text and as JSON."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from llm_tools_battledrones.cadet.handbook import Tile

_HEADER = re.compile(r"^ROUND (\d+)/\d+ +T (\d+):(\d\d) +scrap (\d+) .*meter (\d+)", re.MULTILINE)
_JSON = re.compile(r'^\{"round": ?\d+, ?"rounds".*', re.MULTILINE)
_TILE = re.compile(r"(\d+),(\d+)")


@dataclass
class Listed:
    id: int
    kind: str
    at: Tile  # nowhere, for a harvester at work
    order: str = ""
    anchored: bool = False
    lifted: bool = False
    queue: list[str] = field(default_factory=list)


@dataclass
class Situation:
    round: int
    seconds: int
    scrap: int
    meter: int
    units: list[Listed]
    buildings: list[Listed]
    construction: list[str]
    enemies: list[Listed]
    enemy_buildings: list[Listed]
    open_uplinks: list[Tile]  # those that are not ours
    calldowns: list[str]  # that are ready
    notes: str


def read_observation(text: str) -> Situation | None:
    """None if the text holds no observation."""
    if found := _JSON.search(text):
        return _from_json(json.loads(found[0]))
    if header := _HEADER.search(text):
        return _from_text(header, text[header.start() :])
    return None


def _from_json(data: dict[str, Any]) -> Situation:
    def things(key: str) -> list[Listed]:
        return sorted(
            (
                Listed(
                    thing["id"],
                    thing["kind"],
                    (thing["x"], thing["y"]),
                    "anchored" if "order" in thing and "anchored" in thing else thing.get("order", ""),
                    "anchored" in thing,
                    "lifted" in thing,
                    thing.get("queue", []),
                )
                for thing in data[key]
            ),
            key=lambda thing: thing.id,
        )

    return Situation(
        round=data["round"],
        seconds=data["tick"] // 10,
        scrap=data["scrap"],
        meter=data["meter"],
        units=things("units"),
        buildings=things("buildings"),
        construction=data["construction_queue"],
        enemies=things("enemies"),
        enemy_buildings=things("enemy_buildings"),
        open_uplinks=[(link["x"], link["y"]) for link in data["uplinks"] if link["owner"] != "ours"],
        calldowns=[name for name, calldown in data["calldowns"].items() if calldown["ready"]],
        notes=data["notes"],
    )


def _from_text(header: re.Match[str], text: str) -> Situation:
    def section(title: str) -> str:
        """The rest of its line, and the indented lines after it."""
        found = re.search(rf"^{title}\b(.*(?:\n  .*)*)", text, re.MULTILINE)
        return found[1] if found else ""

    def things(title: str) -> list[Listed]:
        lines = section(title).splitlines()[1:]
        return sorted((thing for line in lines for thing in _things(line)), key=lambda thing: thing.id)

    number, minutes, seconds, scrap, meter = map(int, header.groups())
    links = re.findall(r"(\d+),(\d+) (?:free|theirs)", section("UPLINKS"))
    return Situation(
        round=number,
        seconds=minutes * 60 + seconds,
        scrap=scrap,
        meter=meter,
        units=things("UNITS"),
        buildings=things("BUILDINGS"),
        construction=[site.split()[0] for site in section("CONSTRUCTION").split(";") if site],
        enemies=things("ENEMY SEEN"),
        enemy_buildings=things("ENEMY BUILDINGS"),
        open_uplinks=[(int(x), int(y)) for x, y in links],
        calldowns=re.findall(r"(\S+) ready", section("CALLDOWNS")),
        notes="\n".join(line[2:] for line in section("NOTES").splitlines()[1:]),
    )


def _things(line: str) -> list[Listed]:
    """`#4 fab-plant 6,45 queue empty`, or `stinger x2 idle: #11 42,13; #29 12,47`."""
    if building := re.match(r" *#\d+ (\S+)", line):
        return [_thing(line.strip(), building[1], "")]
    group = re.match(r" *(\S+) x(\d+) ?(\w*)[^:]*(?:: (.*))?", line)
    if not group:
        return []
    kind, count, order, named = group.groups()
    members = named.split("; ") if named else []
    members += ["#0"] * (int(count) - len(members))  # Harvesters at work are only counted.
    return [_thing(member, kind, order) for member in members]


def _thing(text: str, kind: str, order: str) -> Listed:
    tile, queue = _TILE.search(text), re.search(r"queue (.*) \(", text)
    runs = re.findall(r"([a-z][a-z0-9-]*)(?: x(\d+))?", queue[1]) if queue else []
    return Listed(
        id=int(text.split()[0].lstrip("#")),
        kind=kind,
        at=(int(tile[1]), int(tile[2])) if tile else (-1, -1),
        order=order,
        anchored=order == "anchored" or " anchored" in text,
        lifted=" lifted" in text,
        queue=[name for name, count in runs for _ in range(int(count or 1))],
    )
