"""How a series or a tournament stands, for a terminal."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from statistics import median

from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena_core.analysis.bradley_terry import ELO
from arena_core.analysis.sequential import ERROR, MARGIN
from arena_core.contests.series import Series
from arena_core.contests.tournament import Place, Tally, Tournament
from arena_core.records.identity import is_sealed
from arena_core.records.schema import SeatInfo
from arena_core.text import TICKS_PER_SECOND, counted, one_line
from arena_server.cli.terminal.tables import Cell, length, natural_width, percent, price, say, table, tally


def series_table(series: Series) -> Table:
    """Player a's results on each map."""
    by_map = defaultdict(list)
    for outcome in series.finished():
        if (battle := outcome.battle) and battle.end:
            by_map[one_line(battle.map)].append((outcome.points, battle.end.tick / TICKS_PER_SECOND))
    groups = list(by_map.items())
    if len(groups) > 1:
        groups.append(("all", [result for results in by_map.values() for result in results]))
    rows, data = [], []
    for number, (name, results) in enumerate(groups):
        points, seconds = zip(*results, strict=True)
        counts = {"wins": points.count(1), "draws": points.count(0.5), "losses": points.count(0)}
        score = sum(points) / len(points)
        data.append({"map": name, **counts, "score": score, "median_seconds": median(seconds)})
        cells = [name, tally(**counts), percent(score), length(median(seconds))]
        rows.append([Text(cell, "bold" if number == len(by_map) else "") for cell in cells])
    return table(["map", "W-D-L", "score", "median length"], rows, data=data)


def show_series(screen: Console, series: Series, until_decided: bool) -> None:
    a, b = series.names()
    score = series.score()
    say(screen, f"{a} against {b}: {counted(score.battles, 'battle')}", "bold")
    say(screen)
    screen.print(series_table(series))
    say(screen)
    elo = f", or {_elo(score.score)} Elo" if score.score not in (0, 0.5, 1) else ""
    interval = f"95% interval {percent(score.low)} to {percent(score.high)}"
    say(screen, f"{a} scored {percent(score.score)}{elo} ({interval}).")
    if until_decided:
        say(screen, _verdict(series), "bold")
    elif score.low > 0.5 or score.high < 0.5:
        say(screen, f"{a if score.low > 0.5 else b} looks the stronger: the interval leaves out 50%.", "bold")
    else:
        say(screen, "That does not tell them apart: the interval takes in 50%.", "bold")
    if any(costs := series.costs()):
        paid = (f"{name} {price(cost)}" for name, cost in zip((a, b), costs, strict=True) if cost != 0)
        say(screen, f"Cost of these battles: {', '.join(paid)}.")
    _name_the_unsealed(screen, {a: series.a, b: series.b})


def _name_the_unsealed(screen: Console, seats: dict[str, SeatInfo]) -> None:
    for name, seat in seats.items():
        if not is_sealed(seat.kind):
            say(screen, f"{name} is not sealed from the fog: it runs with no sandbox.", "dim")


def _elo(score: float) -> str:
    return f"{ELO * math.log(score / (1 - score)):+.0f}"


def _verdict(series: Series) -> str:
    if not (decided := series.verdict()):
        return "The sequential test has no verdict yet."
    verdict, pairs = decided
    a, b = series.names()
    finding = {
        "a": f"{a} is the stronger",
        "b": f"{b} is the stronger",
        "even": f"they are close, and neither would score {percent(0.5 + MARGIN)}",
    }
    return f"Decided after {counted(pairs, 'pair')}: {finding[verdict]} (error rate {percent(ERROR)})."


def cross_table(places: list[Place], width: int) -> Table:
    """The standings, with each row's results against each column in as much detail as fits."""
    headings = ["#", "player", "points", "W-D-L"]
    rows: list[list[Cell]] = [
        [str(number), place.player, Text(str(place.total.points), "bold"), _tally(place.total)]
        for number, place in enumerate(places, 1)
    ]
    data = [
        {"player": place.player, "points": place.total.points, **asdict(place.total)}
        | {
            f"points v {rival.player}": (met := place.against.get(rival.player)) and met.points
            for rival in places
        }
        for place in places
    ]
    opponents = [f"v {number}" for number in range(1, len(places) + 1)]
    for write in _tally, lambda results: str(results.points):
        crossed = [
            [*row, *(_meeting(place.against.get(rival.player), write) for rival in places)]
            for row, place in zip(rows, places, strict=True)
        ]
        if natural_width(headings + opponents, crossed) <= width:
            return table(headings + opponents, crossed, words=(1,), data=data)
    return table(headings, rows, words=(1,))


def _meeting(results: Tally | None, write: Callable[[Tally], str]) -> Text:
    if results is None:
        return Text(".", "dim")
    lead = results.wins - results.losses
    return Text(write(results), "green" if lead > 0 else "red" if lead < 0 else "")


def _tally(results: Tally) -> str:
    return tally(results.wins, results.draws, results.losses)


def show_tournament(screen: Console, tournament: Tournament) -> None:
    places = tournament.standings()
    battles = sum(place.total.games for place in places) // 2
    title = f"{tournament.format.capitalize()} of {len(places)} players: {counted(battles, 'battle')}"
    say(screen, title, "bold")
    say(screen)
    screen.print(cross_table(places, screen.width))
    say(screen)
    say(screen, "A win is 3 points and a draw 1. Each row gives that player's results.", "dim")
    _name_the_unsealed(screen, {tournament.name(seat): seat for seat in tournament.players})
    if tournament.format == "throne":
        *former, holder = map(tournament.name, tournament.reigns)
        after = f", after {', then '.join(former)}" if former else ""
        say(screen, f"{holder} holds the throne{after}.", "bold")
    elif tournament.format == "gauntlet":
        say(
            screen,
            f"Only {tournament.name(tournament.players[0])} met everyone, so points flatter it.",
            "dim",
        )
