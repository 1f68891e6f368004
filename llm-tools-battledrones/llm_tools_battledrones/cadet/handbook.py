"""What cadet takes from the briefing. It knows no figure of its own, so it plays under any rules."""

import re
from dataclasses import dataclass
from functools import lru_cache

Tile = tuple[int, int]


@dataclass(frozen=True)
class HandbookEntry:
    name: str
    cost: int | None  # None if it cannot be bought
    maker: str  # of a unit
    needs: tuple[str, ...]
    hits_ground: bool
    hits_air: bool
    moves: str  # empty for a building
    mines: bool

    @property
    def armed(self) -> bool:
        return self.hits_ground or self.hits_air


@dataclass(frozen=True)
class Handbook:
    kinds: dict[str, HandbookEntry]
    openers: list[str]
    meter: dict[str, int]  # what each calldown takes
    anchored_makes: list[str]
    size: Tile
    start: Tile
    enemy_start: Tile
    fields: list[Tile]

    def worth(self, kind: str) -> int:
        return self.kinds[kind].cost or 0


@lru_cache(maxsize=8)
def read_briefing(text: str) -> Handbook | None:
    """None if the text holds no briefing."""
    units = _table(text, "unit")
    starts = re.search(r"start at (\d+),(\d+) and the enemy at (\d+),(\d+)", text)
    size = re.search(r"(\d+)x(\d+) tiles", text)
    if not units or not starts or not size:
        return None
    buildings = _table(text, "building")
    names = [row["building"] for row in buildings]
    anchored = re.search(r"Anchored,.* produces ([^.]*)", text)
    fields = re.search(r"^Fields.*", text, re.MULTILINE)
    return Handbook(
        kinds={kind.name: kind for kind in (_kind(row, names) for row in units + buildings)},
        openers=[row["opener"].split()[0] for row in _table(text, "opener")],
        meter={row["calldown"]: int(row["meter"].partition(",")[0]) for row in _table(text, "calldown")},
        anchored_makes=_words(anchored[1]) if anchored else [],
        size=(int(size[1]), int(size[2])),
        start=(int(starts[1]), int(starts[2])),
        enemy_start=(int(starts[3]), int(starts[4])),
        fields=[(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", fields[0] if fields else "")],
    )


def _table(text: str, heading: str) -> list[dict[str, str]]:
    found = re.search(rf"^{heading}\|.*(\n[^\n|]+\|.*)*", text, re.MULTILINE)
    columns, *rows = (line.split("|") for line in (found[0] if found else "|").splitlines())
    return [dict(zip(columns, row, strict=False)) for row in rows]


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z][a-z0-9-]*", text)


def _kind(row: dict[str, str], buildings: list[str]) -> HandbookEntry:
    maker, _, needs = row.get("built at", "").partition(",")
    does = row.get("does", "")
    targets = " ".join(re.findall(r"dps \S+ at (\S+)", does))
    # Of alternatives, any producer will do, and cadet builds one before anything that needs it.
    needs = needs or ("" if " or " in row.get("needs", "") else row.get("needs", ""))
    return HandbookEntry(
        name=row.get("unit") or row["building"],
        cost=int(row["cost"]) if row["cost"].isdigit() else None,
        maker=maker,
        needs=tuple(word for word in _words(needs) if word in buildings),
        hits_ground="ground" in targets,
        hits_air="air" in targets,
        moves=row.get("moves", ""),
        mines="mines" in _words(does),
    )
