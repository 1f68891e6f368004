"""Counting a battle once, however many copies of its record there are."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from arena_core.records.summary import Summary
from arena_core.text import counted

Item = TypeVar("Item")


def originals_first(records: Iterable[Path]) -> list[Path]:
    """Of copies, the one to keep has a log beside it, or else the shortest name: copying adds to it."""
    return sorted(records, key=lambda path: (not path.with_suffix(".logs.db").exists(), len(path.name)))


def each_once(
    found: Iterable[tuple[Summary, Item]], on_copy: Callable[[Summary], object] = lambda copy: None
) -> Iterator[tuple[Summary, Item]]:
    """The first copy of each battle. One that was made during play gives way to any that got further."""
    finished: dict[object, set[str]] = {}
    unfinished: dict[object, tuple[Summary, Item]] = {}
    for battle, item in found:
        origin = battle.origin
        if battle.end is None:
            furthest, _ = unfinished.setdefault(origin, (battle, item))
            if battle.tick > furthest.tick:
                unfinished[origin] = battle, item
                on_copy(furthest)
            elif battle is not furthest:
                on_copy(battle)
        elif battle.content_hash in finished.setdefault(origin, set()):
            on_copy(battle)
        else:
            finished[origin].add(battle.content_hash)
            yield battle, item
    for origin, (battle, item) in unfinished.items():
        if origin in finished:
            on_copy(battle)
        else:
            yield battle, item


def copies_note(copies: int) -> list[str]:
    return [f"Left out {counted(copies, 'duplicate')}."] if copies else []
