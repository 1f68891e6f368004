"""Playing the benches that every card is shown beside."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

from arena_core.contests.balance.strategies import BOTS
from arena_core.contests.bench.baselines import as_baseline
from arena_core.contests.bench.board import board_of
from arena_core.contests.bench.card import ReportCard, card_of
from arena_core.contests.bench.plan import SEED, bench_plan
from arena_core.contests.bench.progress import Bench
from arena_core.contests.fitting.basis import chance_digest, current_basis
from arena_core.contests.folder import FolderIndex
from arena_core.errors import BadInput
from arena_core.fitted import fitted
from arena_core.records.identity import digest
from arena_core.records.schema import RecordHead
from arena_core.records.store import read_parts
from arena_core.text import one_line
from arena_server.cli.options import echo_skipped, warn
from arena_server.cli.refit.step import Refit
from arena_server.cli.terminal.bench import show_ranking

BATTLES: Final = 48
# Each seat, and what it is.
FREE: Final = {
    "cadet": "rule-based, not a language model",
    f"bot:{BOTS / 'example.py'}": "the example bot",
    "ai:any:easy": "a built-in commander",
    "ai:any:normal": "a built-in commander",
    "ai:any:hard": "a built-in commander",
}


def refit_baselines(refit: Refit) -> bool:
    """It has no target."""
    if not refit.into:
        return True
    folder = refit.out / f"baselines-{digest(current_basis(), chance_digest(), fitted('drills'))}"
    battles = min(refit.battles or BATTLES, BATTLES)
    given = [(_given_card(refit, path), label) for path, label in refit.cards]
    free = [(_free_card(refit, seat, folder, battles), label) for seat, label in FREE.items()]
    cards: dict[str, Any] = {}
    for card, label in [*free, *given]:
        if card.player in cards:
            raise BadInput(f"{card.player} would be a baseline twice.")
        cards[card.player] = as_baseline(card, one_line(label))
    refit.save("baselines", {"chance": chance_digest(), "cards": cards})
    stored = map(ReportCard.model_validate, cards.values())
    show_ranking(refit.screen, sorted(stored, key=lambda card: -card.par))
    return True


def _free_card(refit: Refit, seat: str, folder: Path, battles: int) -> ReportCard:
    """`cadet` belongs to the plugin, which the server may not import. So each is played by its command."""
    if not find_spec("llm_tools_battledrones"):
        raise BadInput("The baselines include cadet, so they need the llm plugin; run this from a checkout.")
    out = folder / digest(Path(seat).name)
    flags = [f"--battles={battles}", f"--out={out}", f"--parallel={refit.workers.room}", "--no-review"]
    command = [sys.executable, "-P", "-m", "llm", "battledrones", "bench", seat, *flags]
    if status := subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit(status)  # It has said why.
    _, first = next(iter(read_parts([out], echo_skipped, RecordHead)))
    card = card_of(Bench(first.seats["blue"], bench_plan(), FolderIndex(out)), refit.workers, most=battles)
    assert card
    return card


def _given_card(refit: Refit, folder: Path) -> ReportCard:
    """It is checked as a stranger's would be."""
    records = read_parts([folder], echo_skipped, RecordHead)
    board = board_of(records, refit.workers, lambda whose: warn(f"Checking {whose}."))
    if board.refused:
        raise BadInput(board.refused[0])
    if [card.seed for card in board.cards] != [SEED]:
        raise BadInput(f"{folder} must hold one player's bench, on the edition's seed.")
    return board.cards[0]
