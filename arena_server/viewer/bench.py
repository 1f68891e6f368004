"""Report cards as one page, and the board of benches as part of a site."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Final

from arena_core import files
from arena_core.analysis.habits import habit_rows, usual_habits
from arena_core.analysis.habits.words import USUAL
from arena_core.contests.bench import words
from arena_core.contests.bench.board import Board, with_baselines
from arena_core.contests.bench.card import CardBattle, ReportCard
from arena_core.contests.bench.plan import FIRST_CHECK, SEED
from arena_core.records.identity import digest, unsealed_note
from arena_core.text import clock
from arena_server.viewer.pages import plain_page
from arena_server.viewer.standings import CostChart, Placing


class SiteBoard(CostChart):
    """What the templates are given."""

    words: Final = words
    first_check: Final = clock(FIRST_CHECK)
    usual: Final = USUAL

    def __init__(self, board: Board, addresses: Mapping[Path | None, str]) -> None:
        """`addresses` has the page of each record that has one."""
        rows = [Placing(c.player, c.kind, c.par, c.low, c.high, c.cost_per_battle) for c in board.cards]
        super().__init__(rows, (10, 20, 50, 100))
        self.cards = board.cards
        self.own = [card for card in board.cards if not card.baseline]
        self.notes = [*unsealed_note(card.kind for card in board.cards), *board.notes]
        self.refused = len(board.refused)
        self._addresses = addresses

    def address(self, battle: CardBattle) -> str | None:
        return self._addresses.get(battle.record)

    def comparisons(self) -> list[str]:
        return [words.comparison(one, other) for one, other in combinations(self.own, 2)]

    @staticmethod
    def habits(card: ReportCard) -> list[list[str]]:
        return habit_rows(card.habits, usual_habits())


def write_card_page(cards: Sequence[ReportCard], out: Path) -> Path:
    """The same players' page has the same name each time."""
    players = [card.player for card in cards]
    plain = re.sub(r"[^a-z0-9]+", "-", " ".join(players).lower())[:60].strip("-")
    seed = "" if cards[0].seed == SEED else f"-seed-{cards[0].seed}"
    path = out / f"bench-{plain}{seed}-{digest(players)[:4]}.html"
    board = SiteBoard(with_baselines(Board(list(cards), [], [])), {})
    title = f"{', '.join(players)} | Battle Drones bench"
    files.replace(path, plain_page("bench.html", title, words.citation(cards[0]), board=board).encode())
    return path
