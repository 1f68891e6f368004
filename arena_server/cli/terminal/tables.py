"""Tables of results. Every cell is `Text`, never a string, so that no player's name is read as markup."""

import os
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena_core.text import TICKS_PER_SECOND, clock, dollars, printable
from arena_server.cli.terminal.formats import CONSOLES, ResultTable, table_format

Cell = str | Text


def console(stderr: bool = False) -> Console:
    """On standard output, it writes tables as --markdown or --csv asked."""
    if not stderr and (format := table_format()):
        return CONSOLES[format]()
    screen = Console(stderr=stderr)
    if not screen.is_terminal and "COLUMNS" not in os.environ:
        screen.width = 120  # A file or a pipe has no edge at 80 to fold names for.
    return screen


def say(screen: Console, line: str = "", style: str = "") -> None:
    screen.print(Text(printable(line), style), soft_wrap=not screen.is_terminal)


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    words: Sequence[int] = (0,),
    data: Sequence[Mapping[str, object]] | None = None,
) -> Table:
    """The columns in `words` are set left and fold if they must. The others are figures, and stay whole.

    `data` is the same table with plain, unrounded values, which --csv writes in place of the cells.
    """
    grid = ResultTable(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim", padding=(0, 1, 0, 0)
    )
    grid.data = data
    for number, heading in enumerate(headings):
        if number in words:
            grid.add_column(Text(heading), overflow="fold")
        else:
            grid.add_column(Text(heading), justify="right", no_wrap=True)
    for row in rows:
        grid.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return grid


def natural_width(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> int:
    """How wide `table` would be with nothing folded."""
    columns = zip(headings, *rows, strict=True)
    return (
        sum(
            max(cell_len(line) for cell in column for line in str(cell).split("\n")) + 2 for column in columns
        )
        - 2
    )


def whiskers(low: float, middle: float, high: float, width: int, ascii_only: bool) -> Text:
    """An interval on a scale from 0 to 1. An arrow marks an end that lies beyond the scale."""
    line, left, right, dot = "-||o" if ascii_only else "─├┤●"

    def place(value: float) -> int:
        return round(min(1, max(0, value)) * (width - 1))

    cells = [line if place(low) <= at <= place(high) else " " for at in range(width)]
    cells[place(low)] = "<" if low < 0 else left
    cells[place(high)] = ">" if high > 1 else right
    cells[place(middle)] = dot
    drawn = Text("".join(cells), "cyan")
    drawn.stylize("bold", place(middle), place(middle) + 1)
    return drawn


def tally(wins: int, draws: int, losses: int) -> str:
    return f"{wins}-{draws}-{losses}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def price(amount: float | None) -> str:
    return "-" if amount == 0 else dollars(amount)


def length(seconds: float | None) -> str:
    return "-" if seconds is None else clock(round(seconds * TICKS_PER_SECOND))
