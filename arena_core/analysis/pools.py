"""Which battles may be compared with which."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from arena_core.records.summary import Conditions, Summary


class Pool(NamedTuple):
    """Battles under like conditions, in which every player is linked to every other."""

    conditions: Conditions
    battles: list[Summary]


def pools(battles: Iterable[Summary]) -> list[Pool]:
    """The pools, largest first. A battle with no prompt joins each one it links to under its rules."""
    alike: dict[Conditions, list[Summary]] = defaultdict(list)
    for battle in battles:
        alike[battle.conditions].append(battle)
    found = [
        Pool(conditions, group)
        for conditions, own in alike.items()
        if conditions.prompt
        for group in _linked(own + alike.get(conditions.unprompted(), []))
        if any(battle.conditions.prompt for battle in group)
    ]
    served = {battle.content_hash for pool in found for battle in pool.battles}
    found += [
        Pool(conditions, group)
        for conditions, own in alike.items()
        if not conditions.prompt
        for group in _linked(own)
        if group[0].content_hash not in served
    ]
    return sorted(
        found, key=lambda pool: (-len(pool.battles), pool.conditions, min(map(_keys, pool.battles)))
    )


def mirror_pairs(battles: Iterable[Summary]) -> list[list[Summary]]:
    """Each battle with its twin, which has the same map and seed and the sides swapped, if it has one."""
    meetings: dict[object, tuple[list[Summary], list[Summary]]] = defaultdict(lambda: ([], []))
    for battle in sorted(battles, key=lambda battle: (battle.created, battle.id, battle.content_hash)):
        blue, red = _keys(battle)
        meeting = (battle.conditions, battle.map, battle.seed, frozenset((blue, red)))
        meetings[meeting][blue > red].append(battle)
    return [
        [battle for battle in pair if battle]
        for home, away in meetings.values()
        for pair in zip_longest(home, away)
    ]


def _keys(battle: Summary) -> tuple[str, str]:
    return battle.players["blue"].key, battle.players["red"].key


def _linked(battles: list[Summary]) -> list[list[Summary]]:
    circles: dict[str, set[str]] = {}
    for blue, red in {_keys(battle) for battle in battles}:
        if red not in circles.setdefault(blue, {blue}):
            joined = circles[blue] | circles.get(red, {red})
            circles.update(dict.fromkeys(joined, joined))
    groups: dict[int, list[Summary]] = defaultdict(list)
    for battle in battles:
        groups[id(circles[battle.players["blue"].key])].append(battle)
    return list(groups.values())
