"""A review, and habits, in the terminal."""

from collections.abc import Mapping, Sequence
from typing import Final

from rich.console import Console
from rich.text import Text

from arena_core.analysis.habits import habit_rows, usual_habits
from arena_core.analysis.habits.words import USUAL, HabitFigures
from arena_core.analysis.review import Review, ReviewedMistake
from arena_core.analysis.review.words import facts, heading, own_words
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Record
from arena_core.text import clock, one_line
from arena_server.cli.terminal.formats import table_format
from arena_server.cli.terminal.tables import percent, say, table

MOST_COLUMNS: Final = 12  # times at which the chance is shown
SMALL_PRINT: Final = (
    "In each mistake, tiles and ids are that side's own, chances are the means of playouts by commanders, "
    "and the cost is given with two standard errors."
)


def show_review(screen: Console, record: Record, review: Review, reasoning: dict[int, list[str]]) -> None:
    players = " against ".join(f"{Identity.of(record.seats[colour]).name} ({colour})" for colour in COLOURS)
    say(screen, players)
    say(screen, review.verdict, "bold")
    if review.uncalibrated:
        say(screen, review.uncalibrated, "yellow")
    say(screen)
    _show_course(screen, record, review.chance)
    if review.mistakes:
        say(screen, SMALL_PRINT, "dim")
    if table_format():
        _tabulate(screen, review.mistakes)
    else:
        for number, mistake in enumerate(review.mistakes, 1):
            thought = reasoning.get(mistake.round, ["", ""])[COLOURS.index(mistake.side)]
            _show_mistake(screen, number, mistake, thought)
    sound = [colour for colour in COLOURS if review.worst(colour) is None]
    for colour in sound:
        say(screen, f"No alternative that was tried for {colour} did clearly better than what it did.")
    if sound:
        say(screen)
    show_habits(screen, {str(colour): figures for colour, figures in review.habits.items()})


def _show_course(screen: Console, record: Record, chance: Sequence[tuple[int, float]]) -> None:
    if not chance:
        return
    room = min(MOST_COLUMNS, max(2, (screen.width - 24) // 8))
    every = 300 * max(1, -(-chance[-1][0] // (300 * room)))
    shown = list({tick // every: (tick, blues) for tick, blues in reversed(chance)}.values())[::-1]
    rows = [["blue's win chance", *(percent(blues) for _, blues in shown)]]
    samples = [[sample for sample in record.timeline if sample.tick <= tick][-1] for tick, _ in shown]
    for figure, label in ("income", "income a minute"), ("army", "army, at cost"):
        for colour in COLOURS:
            figures = (getattr(getattr(sample, colour), figure) for sample in samples)
            rows.append([f"{colour}'s {label}", *(f"{figure:,}" for figure in figures)])
    data = [{"tick": tick, "chance": blues} for tick, blues in chance]
    screen.print(table(["", *(clock(tick) for tick, _ in shown)], rows, data=data))
    say(screen)


def _tabulate(screen: Console, mistakes: Sequence[ReviewedMistake]) -> None:
    rows = [[m.side, str(m.round), clock(m.tick), m.kind, f"{100 * m.cost:.0f}", m.text] for m in mistakes]
    data = [m.model_dump(include={"side", "round", "tick", "kind", "cost", "text"}) for m in mistakes]
    screen.print(table(["side", "round", "time", "kind", "points", "mistake"], rows, (0, 3, 5), data))


def _show_mistake(screen: Console, number: int, mistake: ReviewedMistake, reasoning: str) -> None:
    say(screen, f"{number}. {heading(mistake)}", f"bold {mistake.side}")
    say(screen, mistake.text)
    for label, text in [*own_words(mistake, reasoning), *facts(mistake)]:
        line = Text.assemble((f"  {label}: ", "dim"), one_line(text))
        screen.print(line, soft_wrap=not screen.is_terminal)
    say(screen)


def show_habits(screen: Console, players: Mapping[str, HabitFigures]) -> None:
    columns = {**players, USUAL: usual_habits()}
    data = [{"player": name, **figures} for name, figures in columns.items()]
    screen.print(table(["habit", *columns], habit_rows(*columns.values()), data=data))
