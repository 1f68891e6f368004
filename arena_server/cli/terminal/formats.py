"""--markdown and --csv. A command takes `table_flags`, and prints its tables to `tables.console()`."""

import csv
import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any, Final

import click
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena_core.errors import BadInput
from arena_core.text import one_line, spreadsheet_text

_FORMAT: Final = "battledrones.table_format"
_MARKUP: Final = re.compile(
    r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-](?=[\s#])"
    r"|:(?=//)|(?<=www)\.",  # GitHub makes a link of a bare address.
    re.IGNORECASE,
)
_FIGURE: Final = re.compile(r"[-+]?[0-9,.%]*")


def table_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    @click.option("--markdown", is_flag=True, help="Print the tables as Markdown.")
    @click.option("--csv", is_flag=True, help="Print the tables as CSV; all else goes to standard error.")
    @functools.wraps(command)
    def with_format(**given: Any) -> Any:
        context = click.get_current_context()
        chosen = [name for name in CONSOLES if given.pop(name)]
        if len(chosen) + bool(context.params.get("as_json")) > 1:
            raise BadInput("Give only one of --json, --csv and --markdown.")
        context.meta[_FORMAT] = chosen[0] if chosen else None
        return command(**given)

    return with_format


def table_format() -> str | None:
    """`markdown` or `csv`, if the running command was given that flag."""
    context = click.get_current_context(silent=True)
    return context.meta.get(_FORMAT) if context else None


class ResultTable(Table):
    data: Sequence[Mapping[str, object]] | None = None

    def lines(self) -> list[list[str]]:
        """The headings, and then each row, as plain text."""
        columns = ([column.header, *column.cells] for column in self.columns)
        return [[one_line(str(cell)) for cell in line] for line in zip(*columns, strict=True)]


class _DocumentConsole(Console):
    """It has no edge, so no column is left out for want of room."""

    def __init__(self) -> None:
        super().__init__(width=10_000, force_terminal=False)


class MarkdownConsole(_DocumentConsole):
    """Each line of text becomes a paragraph."""

    def print(self, *objects: Any, **options: Any) -> None:
        for each in objects:
            if isinstance(each, ResultTable):
                self.file.write(_markdown_table(each) + "\n")
            elif line := _escaped(one_line(str(each))):
                bold = "**" if isinstance(each, Text) and each.style == "bold" else ""
                self.file.write(f"{bold}{line}{bold}\n\n")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _markdown_table(table: ResultTable) -> str:
    headings, *rows = [[_escaped(cell) for cell in line] for line in table.lines()]
    widths = [max(3, *map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    to_right = [column.justify == "right" for column in table.columns]
    rule = ["-" * (width - right) + ":" * right for width, right in zip(widths, to_right, strict=True)]

    def padded(cell: str, width: int, right: bool) -> str:
        gap = " " * (width - cell_len(cell))
        return gap + cell if right else cell + gap

    return "".join(
        f"| {' | '.join(map(padded, line, widths, to_right))} |\n" for line in [headings, rule, *rows]
    )


class CsvConsole(_DocumentConsole):
    """A blank line parts one table from the next."""

    _begun = False

    def print(self, *objects: Any, **options: Any) -> None:
        for each in objects:
            if isinstance(each, ResultTable):
                self.file.write("\n" * self._begun)
                self._begun = True
                if each.data is None:
                    _write_lines(self.file, each.lines())
                else:
                    write_csv(self.file, each.data)
            elif str(each):
                click.echo(str(each), err=True)


def write_csv(file: IO[str], rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        _write_lines(file, [list(rows[0]), *(list(row.values()) for row in rows)])


def _write_lines(file: IO[str], lines: Sequence[Sequence[object]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_csv_cell, line) for line in lines)


def _csv_cell(value: object) -> object:
    if isinstance(value, dict):
        value = "; ".join(f"{name} {number}" for name, number in value.items())
    return spreadsheet_text(value) if isinstance(value, str) and not _FIGURE.fullmatch(value) else value


CONSOLES: Final[dict[str, Callable[[], Console]]] = {"markdown": MarkdownConsole, "csv": CsvConsole}
