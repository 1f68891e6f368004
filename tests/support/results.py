"""Records with made-up endings, for whatever adds results up without replaying them."""

import itertools
from functools import cache

from arena_core.battle.new import new_record
from arena_core.records.schema import End, SeatInfo, Usage
from arena_core.records.summary import Summary

_numbers = itertools.count(1)


@cache
def _blank():
    return new_record("scripted", "scripted")


def seat(player):
    if isinstance(player, SeatInfo):
        return player
    if player.startswith("ai:"):
        return SeatInfo(kind="ai", player=player, versions={"commander": "1"})
    return SeatInfo(kind="model", player=player)


def ended(blue, red, winner="blue", **changes):
    """A record of its own seed, unless one is given. Any name but a commander's is a model's."""
    number = next(_numbers)
    seats = {"blue": seat(blue), "red": seat(red)}
    fields = {
        "id": f"battle-{number}",
        "seed": number,
        "seats": seats,
        "prompt": "wording" if any(info.kind == "model" for info in seats.values()) else None,
        "tick": 3000,
        "openers": {"blue": "industry", "red": "industry"},
        "end": End(tick=3000, winner=winner, reason="hq" if winner else "time"),
        "usage": {"blue": Usage(), "red": Usage()},
    }
    return _blank().model_copy(update=fields | changes)


def mirror_pairs(a, b, *scores, **changes):
    """Two records for each of a's scores out of two: 2, 1 or 0."""
    records = []
    for score in scores:
        seed = next(_numbers)
        records.append(ended(a, b, "blue" if score else "red", seed=seed, **changes))
        records.append(ended(b, a, "red" if score == 2 else "blue", seed=seed, **changes))
    return records


def battles(*groups):
    return [Summary.of(record) for records in groups for record in records]


def save(folder, records):
    folder.mkdir(exist_ok=True)
    for record in records:
        (folder / f"{record.id}.json").write_text(record.model_dump_json(), encoding="utf-8")
    return folder
