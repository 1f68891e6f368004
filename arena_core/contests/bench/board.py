"""The benches in any number of folders, checked, beside the baselines that ship with the edition."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from arena_core.contests.bench.baselines import baselines
from arena_core.contests.bench.card import ReportCard, card_of
from arena_core.contests.bench.checking import why_false
from arena_core.contests.bench.plan import bench_plan
from arena_core.contests.bench.progress import Bench
from arena_core.contests.folder import FolderIndex
from arena_core.contests.workers import Workers
from arena_core.editions import EDITION
from arena_core.errors import BadInput
from arena_core.records.identity import Identity
from arena_core.records.schema import Record, RecordHead
from arena_core.records.summary import Summary
from arena_core.text import counted, one_line


class Board(NamedTuple):
    cards: list[ReportCard]  # the highest par first
    refused: list[str]  # a sentence for each bench that failed its check
    notes: list[str]


def with_baselines(board: Board) -> Board:
    return board._replace(
        cards=sorted([*board.cards, *baselines()], key=lambda card: (-card.par, -card.high))
    )


def board_of(
    records: Iterable[tuple[Path, RecordHead]], workers: Workers, checking: Callable[[str], None]
) -> Board:
    """A bench is the battles of one player on one seed in one folder. `checking` is told of each in turn."""
    found: dict[tuple[Path, str, int], list[tuple[Path, RecordHead]]] = defaultdict(list)
    for path, record in records:
        if record.bench:
            found[path.parent, Identity.of(record.seats["blue"]).key, record.bench.seed].append(
                (path, record)
            )
    board, seen = Board([], [], []), set()
    for (folder, _, seed), own in found.items():
        player = own[0][1].seats["blue"]
        whose = one_line(f"the bench of {Identity.of(player).name} in {folder}")
        summaries = [Summary.of(record) for _, record in own]
        if (content := frozenset((one.origin, one.content_hash) for one in summaries)) in seen:
            board.notes.append(f"Left out {whose}, which is a copy of another.")
            continue
        checking(whose)
        try:
            bench = Bench(player, bench_plan(seed), FolderIndex(folder))
            _check(bench, own, workers)
            card = card_of(bench, workers)
        except BadInput as problem:
            board.refused.append(f"Refused {whose}: {one_line(str(problem)).rstrip('.')}.")
            continue
        seen.add(content)
        if card:
            board.cards.append(card)
        if later := len({one.content_hash for one in summaries if one.end}) - len(
            card.battles if card else []
        ):
            board.notes.append(
                f"Left out {counted(later, 'battle')} of {whose}, since an earlier one is unfinished."
            )
        elif not card:
            board.notes.append(f"Left out {whose}, which has no finished battle.")
    _tell_namesakes_apart(board.cards)
    return board


def _tell_namesakes_apart(cards: list[ReportCard]) -> None:
    names = Counter((card.player, card.seed) for card in cards)
    for card in cards:
        if names[card.player, card.seed] > 1:
            card.player += f" ({one_line(card.records[0].absolute().parent.name)})"


def _check(bench: Bench, own: list[tuple[Path, RecordHead]], workers: Workers) -> None:
    """Raises BadInput with the first thing that is wrong."""
    if all(Summary.of(record).edition != EDITION for _, record in own):
        raise BadInput(f"it was not played under edition {EDITION}'s rules, prompt and commanders")
    planned = {one.name: one for one in bench.battles()}
    last = max(record.bench.number for _, record in own if record.bench)
    if missing := [one.pair for one in planned.values() if one.pair < last and not bench.played(one)]:
        raise BadInput(f"battle {missing[0]} of the edition's plan is missing")
    went: dict[str | None, str] = {}
    for path, record in own:
        if record.series not in planned:
            raise BadInput(f"{path.name} is not in the edition's plan")
        content = Summary.of(record).content_hash
        if record.end and went.setdefault(record.series, content) != content:
            raise BadInput(f"{path.name} is a second try at a battle")
    for (path, _), future in workers.run(why_false, _jobs(bench, workers)):
        if why := future.result():
            raise BadInput(f"{path.name} {why}")


def _jobs(bench: Bench, workers: Workers) -> Iterator[tuple[Path, Record]]:
    """Each record that the card rests on, with the battle or drill that was planned."""
    for battle, played in zip(bench.battles(), bench.counted(), strict=False):
        yield played.path.absolute(), bench.plan.record(battle.a, battle.b, battle.pair)
    if not bench.owed_drills():
        bench.drill_plan.deal(workers, bench.drills)
        for drill, played in zip(bench.drills, bench.finished(bench.drills), strict=True):
            yield played.path.absolute(), bench.drill_plan.record(drill.a, drill.b, drill.pair)
