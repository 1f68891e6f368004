"""Which edition a battle belongs to, and what has changed under one that is played on by a later version."""

from collections.abc import Iterable
from functools import cache

from arena_core.editions import COMMANDER_VERSION, EDITION, PROMPT_VERSION, RELEASED, SIM_REVISION, Edition
from arena_core.records.schema import COLOURS, Change, Record
from arena_core.rules.load import load_rules
from arena_core.text import one_line


@cache
def editions() -> dict[int, Edition]:
    current = Edition(load_rules().fingerprint(), SIM_REVISION, PROMPT_VERSION, COMMANDER_VERSION)
    return RELEASED | {EDITION: current}


def edition_of(rules: str, prompt: str | None, commanders: Iterable[str]) -> int | None:
    """The latest edition with all of these; None for a battle under other rules, or one that mixes two."""
    versions = set(commanders)
    for number, edition in sorted(editions().items(), reverse=True):
        if edition.rules == rules and prompt in (None, edition.prompt) and versions <= {edition.commander}:
            return number
    return None


def relabel(record: Record) -> list[Change]:
    """Label an unfinished battle with the versions that will play the rest of it. Returns what changed."""
    changes = []
    number = record.round_at(record.tick) if record.openers else 0
    if record.prompt not in (None, PROMPT_VERSION):
        changes.append(Change(round=number, what="prompt", before=record.prompt, after=PROMPT_VERSION))
        record.prompt = PROMPT_VERSION
    for colour in COLOURS:
        versions = record.seats[colour].versions
        if (before := versions.get("commander", COMMANDER_VERSION)) != COMMANDER_VERSION:
            changes.append(
                Change(round=number, what="commander", side=colour, before=before, after=COMMANDER_VERSION)
            )
            versions["commander"] = COMMANDER_VERSION
    if not number:  # Nothing was played under the old ones.
        return []
    record.changes += changes
    return changes


def describe(change: Change) -> str:
    whose = f"{change.side}'s" if change.side else "the"
    return one_line(
        f"From round {change.round}, {whose} {change.what} is {change.after} instead of {change.before}, "
        "so ratings leave this battle out."
    )
