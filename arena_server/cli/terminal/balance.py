"""The results of `arena balance`, for a terminal."""

from rich.console import Console
from rich.text import Text

from arena_core.contests.balance.duels import Duel, Niche
from arena_core.contests.balance.measures import Measure
from arena_server.cli.terminal.tables import Cell, length, say, table


def show_measures(screen: Console, measures: list[Measure]) -> None:
    rows: list[list[Cell]] = [
        [
            each.name,
            _figure(each, each.value),
            " to ".join(_figure(each, end) for end in each.interval or ()),
            _target(each),
            str(each.battles),
            _verdict(each.met),
        ]
        for each in measures
    ]
    data = [
        {"measure": each.name, "unit": each.unit, "result": each.value}
        | dict(zip(("low", "high"), each.interval or (None, None), strict=True))
        | dict(zip(("target_low", "target_high"), each.target, strict=True))
        | {"battles": each.battles, "met": each.met}
        for each in measures
    ]
    headings = ["measure", "result", "95% interval", "target", "battles", ""]
    screen.print(table(headings, rows, words=(0, 5), data=data))
    say(screen)


def show_duels(screen: Console, duels: list[Duel], niches: list[Niche]) -> None:
    margins = {(duel.kind, duel.foe): duel.margin for duel in duels + [duel.reversed() for duel in duels]}
    names = [niche.kind for niche in niches]
    rows: list[list[Cell]] = [
        [name, *(f"{100 * margins[name, foe]:.0f}" if (name, foe) in margins else "" for foe in names)]
        for name in names
    ]
    say(
        screen, "Duels at equal cost: the health that the winner has left, in percent; minus if the row lost."
    )
    data = [dict(zip(["unit", *names], row, strict=True)) for row in rows]
    screen.print(table(["", *(name[:3] for name in names)], rows, data=data))
    say(screen)
    jobs: list[list[Cell]] = [
        [niche.kind, ", ".join(niche.best_against), str(len(niche.loses_to)), _verdict(niche.met)]
        for niche in niches
    ]
    screen.print(table(["unit", "the best against", "beaten by", "target"], jobs, words=(0, 1, 3)))
    say(screen)


def _figure(measure: Measure, value: float) -> str:
    if measure.unit == "share":
        return f"{value:.1%}".replace(".0%", "%")
    return length(value) if measure.unit == "seconds" else f"{value:.0f}"


def _target(measure: Measure) -> str:
    least, most = (_figure(measure, end) for end in measure.target)
    if least == most:
        return least
    if measure.target[0] == 0:
        return f"at most {most}"
    return f"at least {least}" if measure.target[1] == 1 else f"{least} to {most}"


def _verdict(met: bool) -> Text:
    return Text("met", "green") if met else Text("missed", "bold red")
