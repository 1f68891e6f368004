"""The rating tables of any set of battles."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Final

from arena_core.analysis.bradley_terry import Pair, Rating, fit_ratings
from arena_core.analysis.figures import total_cost
from arena_core.analysis.pools import Pool, mirror_pairs, pools
from arena_core.build import version_numbers
from arena_core.records.identity import labels, unsealed_note
from arena_core.records.schema import COLOURS, Colour, SeatKind
from arena_core.records.summary import Summary
from arena_core.text import counted

ANCHOR: Final = "ai:balanced:normal"
CENTRE: Final = 1000

_LEFT_OUT = {
    "drill": "a drill has a score, and no winner",
    "stopped": "stopped early in a bench, which `ratings --bench` reads",
    "stoppable": "of a bench that would have stopped it if hopeless, so that its ending is no fair sample",
    "unfinished": "unfinished",
    "branched": "branched off another",
    "upgraded": "upgraded from older rules",
    "handicapped": "with a handicap changed during play",
    "changed": "played on after a change of prompt, commander or settings",
    "alone": "of a player against itself",
}


@dataclass(frozen=True, slots=True)
class Row:
    player: str
    kind: SeatKind
    games: int
    wins: int
    draws: int
    losses: int
    rating: float
    low: float
    high: float
    cost_per_battle: float | None  # None if a price is unknown, as an outside player's is


@dataclass(frozen=True, slots=True)
class Table:
    conditions: str
    anchor: str | None  # the player held at 1000; with none, the mean is
    edition: int | None  # that of all its battles, if they share one
    battles: int
    rows: list[Row]
    keys: dict[str, str]  # each player's, by its name here

    @property
    def setting(self) -> str:
        return f"edition {self.edition}, {self.conditions}" if self.edition else self.conditions


@dataclass(frozen=True, slots=True)
class Ratings:
    tables: list[Table]  # ratings in two tables cannot be compared
    notes: list[str]


def rate(battles: Iterable[Summary], progress: Callable[[float], object] = float) -> Ratings:
    """Rate the players. The order of the battles makes no difference.

    `progress` is told the share of the present table that is done.
    """
    rated: dict[str, Summary] = {}
    left_out: Counter[str] = Counter()
    repeats = 0
    for battle in sorted(battles, key=lambda battle: (battle.created, battle.id)):
        if battle.oddity:
            left_out[battle.oddity] += 1
        elif battle.players["blue"].key == battle.players["red"].key:
            left_out["alone"] += 1
        elif rated.setdefault(battle.content_hash, battle) is not battle:
            repeats += 1
    notes = [
        f"Left out {counted(left_out[why], 'battle')}: {words}."
        for why, words in _LEFT_OUT.items()
        if left_out[why]
    ]
    if repeats:
        notes.append(f"Left out {counted(repeats, 'duplicate')}: each battle counts once.")
    found = pools(rated.values())
    tables = [_table(pool, progress) for pool in found]
    notes += _kept_apart(found) + unsealed_note(row.kind for table in tables for row in table.rows)
    return Ratings(tables, notes)


def _table(pool: Pool, progress: Callable[[float], object]) -> Table:
    appearances: dict[str, list[tuple[Summary, Colour]]] = defaultdict(list)
    for battle in pool.battles:
        for colour in COLOURS:
            appearances[battle.players[colour].key].append((battle, colour))
    identities = {identity for battle in pool.battles for identity in battle.players.values()}
    names = labels(identities)
    numbers = {key: number for number, key in enumerate(sorted(names))}
    yardsticks = [identity for identity in identities if (identity.kind, identity.name) == ("ai", ANCHOR)]
    anchor = (
        max(yardsticks, key=lambda each: (version_numbers(each.version), each)).key if yardsticks else None
    )

    pairs = [_pair(twins, numbers) for twins in mirror_pairs(pool.battles)]
    fitted = fit_ratings(pairs, len(numbers), None if anchor is None else numbers[anchor], progress)
    rows = [_row(names[key], appearances[key], fitted[number]) for key, number in numbers.items()]
    rows.sort(key=lambda row: (-row.rating, row.player))

    conditions = pool.conditions.describe(min(battle.mutators for battle in pool.battles))
    edition, *others = {battle.edition for battle in pool.battles}
    keys = {name: key for key, name in names.items()}
    return Table(
        conditions, anchor and names[anchor], None if others else edition, len(pool.battles), rows, keys
    )


def _pair(twins: list[Summary], numbers: dict[str, int]) -> Pair:
    first, second = sorted(numbers[identity.key] for identity in twins[0].players.values())
    points = sum(
        battle.points(colour)
        for battle in twins
        for colour in COLOURS
        if numbers[battle.players[colour].key] == first
    )
    return Pair(first, second, points, len(twins))


def _row(name: str, appearances: list[tuple[Summary, Colour]], strength: Rating) -> Row:
    tally = Counter(battle.points(colour) for battle, colour in appearances)
    battle, colour = appearances[0]
    kind = battle.players[colour].kind
    total = total_cost(battle.cost[colour] for battle, colour in appearances)
    cost = None if total is None else total / len(appearances)
    rating, low, high = (round(CENTRE + elo, 1) for elo in strength)
    return Row(name, kind, len(appearances), tally[1], tally[0.5], tally[0], rating, low, high, cost)


def _kept_apart(found: list[Pool]) -> list[str]:
    """A line for each table after the first, saying what parts it from the earlier table most like it."""
    nearest: dict[int, tuple[int, list[str]]] = {}
    for (earlier, one), (later, another) in combinations(enumerate(found, 1), 2):
        ours, theirs = one.conditions.facts(), another.conditions.facts()
        unlike = [name for name in ours if ours[name] != theirs[name]]
        if not (one.conditions.prompt and another.conditions.prompt):
            unlike = [name for name in unlike if name not in ("prompt", "clock")]
        if later not in nearest or len(unlike) < len(nearest[later][1]):
            nearest[later] = earlier, unlike
    return [
        f"Table {later} is kept apart from table {earlier}: "
        + (f"they differ in {' and '.join(unlike)}." if unlike else "no battle links their players.")
        for later, (earlier, unlike) in sorted(nearest.items())
    ]
