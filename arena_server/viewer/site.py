"""A folder of static pages: the ratings, a gallery, and a page for each battle."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from itertools import starmap
from pathlib import Path
from typing import Final, NamedTuple

from arena_core.analysis.copies import copies_note, each_once, originals_first
from arena_core.analysis.ratings import rate
from arena_core.analysis.review.store import REVIEW_SUFFIX, stored_review
from arena_core.build import commit, version
from arena_core.contests.bench.board import board_of, with_baselines
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.records.identity import digest
from arena_core.records.schema import RecordHead
from arena_core.records.store import find_records, read_parts, read_record
from arena_core.records.summary import Summary
from arena_core.text import counted
from arena_server.viewer.bench import SiteBoard
from arena_server.viewer.cards import Card, Listing
from arena_server.viewer.export import export_page, without_tokens
from arena_server.viewer.pages import battle_page, gallery_page, script
from arena_server.viewer.reasoning import read_reasoning
from arena_server.viewer.site_folder import INDEX, SCRIPT, SiteFolder, write_sealed
from arena_server.viewer.standings import Standings

ABOUT: Final = "{} of a real-time strategy game, with both minds in view."


class PageJob(NamedTuple):
    record: Path
    folder: Path
    address: str
    with_reasoning: bool
    stamp: str


class SiteCounts(NamedTuple):
    battles: int
    written: int  # the others' pages were up to date
    removed: int


def write_site(
    records: Iterable[Path],
    out: Path,
    title: str | None,
    with_reasoning: bool,
    warn: Callable[[str], None],
    progress: Callable[[int], AbstractContextManager[Callable[[], None]]],
) -> SiteCounts:
    """Make `out` show these battles and no others. `progress` is told how many pages are due."""
    folder, code = SiteFolder(out), script()
    found = read_parts(originals_first(find_records(records)), warn, Listing)
    copies: list[Summary] = []
    cards: dict[str, Card] = {}
    jobs: list[PageJob] = []
    viewer = digest(version(), commit(), code, battle_page(None, script_at=SCRIPT))
    benched: list[tuple[Path, RecordHead]] = []

    def card_for(path: Path, record: Listing) -> Card:
        benched.extend([(path, record)] if record.bench else [])
        return Card.of(record, path)

    every_card = starmap(card_for, found)
    for battle, card in each_once(((card.battle, card) for card in every_card), copies.append):
        assert battle.path
        address = folder.claim(battle.path.stem)
        cards[address] = card
        jobs.append(
            PageJob(battle.path, out, address, with_reasoning, _stamp(battle.path, with_reasoning, viewer))
        )

    # First, so that what was withdrawn is gone even if the rest is cut short.
    removed = folder.keep_only({job.address: job.stamp for job in jobs})
    due = [job for job in jobs if folder.stamps.get(job.address) != job.stamp]
    unreadable = 0
    with Workers() as workers, progress(len(due)) as advance:
        for job, done in workers.run(_write_battle, due):
            advance()
            try:
                warnings = done.result()
            except BadInput as problem:
                if len(cards) == 1:
                    raise
                warnings, unreadable = [str(problem)], unreadable + 1
                del cards[job.address]
            for warning in warnings:
                warn(warning)
        found_benches = board_of(benched, workers, lambda whose: None)
    for refusal in found_benches.refused:
        warn(refusal)
    addresses = {card.battle.path: address for address, card in cards.items()}
    board = SiteBoard(with_baselines(found_benches), addresses) if found_benches.cards else None

    ratings = rate(card.battle for card in cards.values())
    index = gallery_page(
        ABOUT.format(counted(len(cards), "battle")),
        [("Battles", list(cards.items()))],
        title=title,
        pools=[Standings(table) for table in ratings.tables],
        notes=ratings.notes,
        board=board,
        remarks=copies_note(len(copies)),
    )
    write_sealed(out / SCRIPT, code)
    write_sealed(out / INDEX, without_tokens(index))
    return SiteCounts(len(cards), len(due) - unreadable, removed)


def _stamp(record: Path, with_reasoning: bool, viewer: str) -> str:
    """It changes whenever the battle's page would."""
    logs = [record.with_suffix(suffix) for suffix in (".logs.db", ".logs.db-wal")] if with_reasoning else []
    beside = filter(Path.exists, [*logs, record.with_suffix(REVIEW_SUFFIX)])
    states = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, beside)]
    return digest(viewer, hashlib.sha256(record.read_bytes()).hexdigest(), states)


def _write_battle(job: PageJob) -> list[str]:
    warnings: list[str] = []
    reasoning = read_reasoning(job.record) if job.with_reasoning else {}
    record = read_record(job.record)
    review = stored_review(job.record, record)
    page = export_page(record, reasoning, warnings.append, f"../{SCRIPT}", f"../{INDEX}", review)
    write_sealed(job.folder / job.address, page, job.stamp)
    return warnings
