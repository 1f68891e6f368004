"""Rating tables for a terminal."""

from typing import Final

from rich.console import Console
from rich.text import Text

from arena_core.analysis.ratings import CENTRE, Table
from arena_core.records.identity import marked
from arena_core.text import counted
from arena_server.cli.terminal.formats import table_format
from arena_server.cli.terminal.tables import Cell, natural_width, price, say, table, tally, whiskers

# The chart stops this far beyond the ratings, or one unbeaten player's interval would squash all the others.
MOST_OVERHANG: Final = 400


def show_ratings(screen: Console, tables: list[Table]) -> None:
    for number, ratings in enumerate(tables, 1):
        title = f"Table {number}" if len(tables) > 1 else "Ratings"
        say(screen, f"{title}: {counted(ratings.battles, 'battle')}", "bold")
        say(screen, ratings.setting, "dim")
        say(screen)
        _show_table(screen, ratings)
        say(screen)
        zero = f"{ratings.anchor} is held at {CENTRE}" if ratings.anchor else f"The mean is held at {CENTRE}"
        say(screen, f"{zero}. A lead of 200 is a score of 76%.", "dim")
        if number < len(tables):
            say(screen)


def _show_table(screen: Console, ratings: Table) -> None:
    paid = any(row.cost_per_battle for row in ratings.rows)
    headings = ["#", "player", "rating", "95% interval", "games", "W-D-L", *["cost/battle"] * paid]
    rows: list[list[Cell]] = [
        [
            str(place),
            marked(row.player, row.kind),
            Text(f"{row.rating:.0f}", "bold"),
            "fixed" if row.player == ratings.anchor else f"{row.low:.0f} to {row.high:>4.0f}",
            str(row.games),
            tally(row.wins, row.draws, row.losses),
            *[price(row.cost_per_battle)] * paid,
        ]
        for place, row in enumerate(ratings.rows, 1)
    ]
    width = min(40, screen.width - natural_width(headings, rows) - 3)
    if width >= 10 and not table_format():
        left = max(min(row.low for row in ratings.rows), ratings.rows[-1].rating - MOST_OVERHANG)
        right = min(max(row.high for row in ratings.rows), ratings.rows[0].rating + MOST_OVERHANG)
        headings.append(f"{left:<{width // 2}.0f}{right:>{width - width // 2}.0f}")
        for cells, row in zip(rows, ratings.rows, strict=True):
            low, middle, high = ((value - left) / (right - left) for value in (row.low, row.rating, row.high))
            cells.append(whiskers(low, middle, high, width, screen.options.ascii_only))
    screen.print(table(headings, rows, words=(1, 6 + paid)))
