"""A folder of static pages: the ratings, a gallery, and a page for each battle."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from arena_core import files
from arena_core.analysis.ratings import rate
from arena_core.contests.workers import Workers
from arena_core.records.store import read_record, read_records
from arena_core.records.summary import Summary
from arena_core.text import counted
from arena_server.viewer.cards import Card
from arena_server.viewer.export import export_page, without_tokens
from arena_server.viewer.pages import gallery_page, script
from arena_server.viewer.reasoning import read_reasoning
from arena_server.viewer.standings import Standings

INDEX: Final = "index.html"
SCRIPT: Final = "viewer.js"


class PageJob(NamedTuple):
    record: Path
    page: Path
    with_reasoning: bool


def write_site(records: list[Path], out: Path, with_reasoning: bool, warn: Callable[[str], None]) -> int:
    """Write the site, and say how many battles it shows."""
    battles: list[Summary] = []
    cards: dict[str, Card] = {}
    jobs: list[PageJob] = []
    for path, record in read_records(records, warn):
        address = _free_address(path.stem, cards)
        battles.append(Summary.of(record, path))
        cards[address] = Card.of(record)
        jobs.append(PageJob(path, out / address, with_reasoning))

    (out / "battles").mkdir(parents=True, exist_ok=True)
    with Workers() as workers:
        for _, done in workers.run(_write_battle, jobs):
            for warning in done.result():
                warn(warning)

    ratings = rate(battles)
    newest_first = sorted(cards.items(), key=lambda item: item[1].created, reverse=True)
    index = gallery_page(
        f"{counted(len(cards), 'battle')} of a real-time strategy game, with both minds in view.",
        [("Battles", newest_first)],
        pools=[Standings(table) for table in ratings.tables],
        notes=ratings.notes,
    )
    files.replace(out / SCRIPT, script().encode())
    files.replace(out / INDEX, without_tokens(index).encode())
    return len(cards)


def _free_address(name: str, taken: dict[str, Card]) -> str:
    """Lower case and plain, so that it is one file on every system and needs no escaping in a link."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:100]
    address, number = f"battles/{stem}.html", 1
    while address in taken:
        number += 1
        address = f"battles/{stem}-{number}.html"
    return address


def _write_battle(job: PageJob) -> list[str]:
    warnings: list[str] = []
    reasoning = read_reasoning(job.record) if job.with_reasoning else {}
    page = export_page(read_record(job.record), reasoning, warnings.append, f"../{SCRIPT}", f"../{INDEX}")
    files.replace(job.page, page.encode())
    return warnings
