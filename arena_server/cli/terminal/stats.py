"""The tables of `stats` for a terminal."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena_core.analysis.chronicle import Moment
from arena_core.analysis.stats.tables import Row
from arena_core.prompts.endings import how
from arena_core.records.identity import marked
from arena_core.records.schema import Record
from arena_core.text import clock, counted, one_line
from arena_server.cli.terminal.board import STYLES
from arena_server.cli.terminal.ending import result
from arena_server.cli.terminal.tables import length, natural_width, percent, price, say, table, tally

Section = tuple[str, Table]

_SPLITS: Final = ("colours", "maps", "openers")
MOST_CURVES: Final = 2  # players whose minutes are shown unasked


def show_report(
    screen: Console,
    summary: Row,
    tables: dict[str, list[Row]],
    only: str | None,
    alone: Record | None,
    moments: list[Moment],
) -> None:
    """The table called `only`; or the story of the battle `alone`; or all that suits many battles."""
    curves = len(tables["players"]) <= MOST_CURVES
    if only:
        sections = list(_sections(only, tables[only], screen.width))
        if only in _SPLITS:
            sections = [(f"By player and {only[:-1]}", _split_in_full(only[:-1], tables[only]))]
        if not any(grid.row_count for _, grid in sections):
            say(screen, f"These battles have nothing for the table of {only}.")
    elif alone:
        _show_story(screen, alone, moments)
        sections = [*_minutes(tables["minutes"]), *_conduct(tables["players"])]
        sections += _sections("mistakes", tables["mistakes"], screen.width)
    else:
        _show_summary(screen, summary)
        names = ["players", "mistakes", *_SPLITS, *["minutes"] * curves]
        sections = [section for name in names for section in _sections(name, tables[name], screen.width)]
    for title, grid in sections:
        if grid.row_count:
            say(screen)
            say(screen, title, "bold")
            screen.print(grid)
    say(screen)
    if not (only or curves):
        say(screen, "More on each player: --table minutes, --table maps, --table openers.", "dim")


def _show_story(screen: Console, record: Record, moments: list[Moment]) -> None:
    say(screen, result(record), "bold")
    openers = [f"{colour} opened {opener}" for colour, opener in record.openers.items() if opener]
    say(screen, one_line(", ".join([record.map, *record.mutators, f"seed {record.seed}", *openers])), "dim")
    rows = (
        [
            Text(clock(moment.tick), STYLES.get(moment.side or "", "")),
            Text(moment.text, "bold" if moment.kind in ("turning_point", "ending") else ""),
        ]
        for moment in moments
    )
    story = table(["at", "what happened"], rows, words=(1,))
    story.show_header = False
    say(screen)
    screen.print(story)


def _show_summary(screen: Console, summary: Row) -> None:
    endings = ", ".join(f"{number} {how(reason)}" for reason, number in summary["reasons"].items())
    drawn = f"; {summary['draws']} drawn" if summary["draws"] else ""
    say(screen, counted(summary["battles"], "battle") + (f": {endings}{drawn}" if endings else ""), "bold")
    if summary["median_seconds"] is not None:
        shortest, middle, longest = (
            length(summary[f"{n}_seconds"]) for n in ("shortest", "median", "longest")
        )
        say(screen, f"Decided battles took {shortest} to {longest}, with a median of {middle}.")


def _sections(name: str, rows: list[Row], width: int) -> Iterator[Section]:
    match name:
        case "battles":
            yield "Battles", _battles(rows)
        case "players":
            yield "Results", _results(rows)
            yield from _conduct(rows)
        case "mistakes":
            cells = ([row["player"], str(row["times"]), row["class"], row["example"]] for row in rows)
            yield "Commonest mistakes", table(["player", "times", "class", "such as"], cells, words=(0, 3))
        case "minutes":
            yield from _minutes(rows)
        case _:
            yield f"By {name[:-1]}", _split(name[:-1], rows, width)


def _battles(rows: list[Row]) -> Table:
    outcomes = {"win": "blue", "loss": "red", "draw": "draw"}
    cells = (
        [
            *(str(row[name]) for name in ("player", "opponent", "map", "seed")),
            outcomes.get(row["result"]) or ("stopped" if row["reason"] == "stopped" else "unfinished"),
            length(row["length_seconds"]),
        ]
        for row in rows
        if row["colour"] == "blue"
    )
    return table(["blue", "red", "map", "seed", "winner", "at"], cells, words=(0, 1, 2))


def _results(rows: list[Row]) -> Table:
    cells = (
        [
            marked(row["player"], row["kind"]),
            str(row["games"]),
            _tally(row),
            percent(row["score"]),
            _interval(row),
        ]
        for row in rows
        if row["games"]
    )
    return table(["player", "games", "W-D-L", "score", "95% interval"], cells)


def _orders(rows: list[Row]) -> Table:
    cells = (
        [
            row["player"],
            *(f"{row[name]:,}" for name in ("orders", "syntax", "rule")),
            "-" if row["refusal_rate"] is None else f"{row['refusal_rate']:.1%}",
            f"{row['fog']:,}",
            ", ".join(f"{fault} {times:,}" for fault, times in row["faults"].items()) or "none",
        ]
        for row in rows
        if row["kind"] != "ai" and (row["orders"] or row["faults"])
    )
    return table(["player", "orders", "syntax", "rule", "mistakes", "fog", "faults"], cells, words=(0, 6))


def _conduct(rows: list[Row]) -> Iterator[Section]:
    yield "Orders and refusals (one that only fog explains is no mistake)", _orders(rows)
    models = [row for row in rows if row["kind"] == "model" or row["input"] or row["output"]]
    tokens = (
        [
            row["player"],
            f"{row['seconds_per_round'] or 0:.1f} s",
            f"{row['longest_round_seconds'] or 0:.1f} s",
            _tokens(row["input"]),
            percent(row["cached"] / row["input"] if row["input"] else None),
            _tokens(row["output"]),
        ]
        for row in models
    )
    yield "Thinking", table(["player", "a round", "longest", "tokens in", "cached", "tokens out"], tokens)
    doubt = any(row["possibly_spent"] != 0 for row in models)
    costs = (
        [
            row["player"],
            price(row["cost"]),
            price(row["cost_per_battle"]),
            price(row["cost_per_win"]) if row["wins"] else "no win",
            *[price(row["possibly_spent"])] * doubt,
        ]
        for row in models
        if row["cost"] != 0 or row["possibly_spent"] != 0
    )
    yield "Cost", table(["player", "in all", "a battle", "a win", *["possibly also"] * doubt], costs)


def _tokens(number: int | None) -> str:
    return "unknown" if number is None else f"{number:,}"


def _minutes(rows: list[Row]) -> Iterator[Section]:
    by_player = defaultdict(list)
    for row in rows:
        by_player[row["player"]].append(row)
    for player, minutes in by_player.items():
        means = minutes[0]["battles"] > 1
        cells = (
            [
                f"{row['minute']}:00",
                *[str(row["battles"])] * means,
                *(f"{row[name]:,.0f}" for name in ("army", "scrap", "income")),
                f"{row['uplinks']:.{int(means)}f}",
                _mix(row["units"]),
            ]
            for row in minutes
        )
        headings = ["at", *["battles"] * means, "army", "scrap", "income", "Uplinks", "commonest units"]
        title = f"{player}, minute by minute" + " (means of the battles still going)" * means
        yield title, table(headings, cells, words=(len(headings) - 1,))


def _mix(units: dict[str, float]) -> str:
    return ", ".join(f"{round(number, 1):g} {kind}" for kind, number in list(units.items())[:3])


def _split(heading: str, rows: list[Row], width: int) -> Table:
    """Everyone's results for each value, and beside them each player's, if there is room for all."""
    results = {(row[heading], row["player"]): row for row in rows}
    overall = [row for row in rows if row["player"] is None]
    if heading == "map":  # Every battle on a map has a winner and a loser, so only the pacing says anything.
        headings = [heading, "battles", "draws", "median"]
        cells = [
            [row[heading], str(row["games"] // 2), str(row["draws"] // 2), length(row["median_seconds"])]
            for row in overall
        ]
    else:
        headings = [heading, "W-D-L", "score"]
        cells = [[row[heading], _tally(row), percent(row["score"])] for row in overall]
    players = sorted({row["player"] for row in rows if row["player"]})
    each = [[*line, *(_tally(results.get((line[0], player))) for player in players)] for line in cells]
    if natural_width([*headings, *players], each) <= width:
        return table([*headings, *players], each)
    return table(headings, cells)


def _split_in_full(heading: str, rows: list[Row]) -> Table:
    cells = (
        [row["player"], row[heading], _tally(row), percent(row["score"]), length(row["median_seconds"])]
        for row in sorted(rows, key=lambda row: row["player"] or "")
        if row["player"]
    )
    return table(["player", heading, "W-D-L", "score", "median"], cells, words=(0, 1))


def _tally(row: Row | None) -> str:
    return tally(row["wins"], row["draws"], row["losses"]) if row else "-"


def _interval(row: Row) -> str:
    return f"{percent(row['low'])} to {percent(row['high']):>4}"
