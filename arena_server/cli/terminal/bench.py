"""Report cards and the board of benches, in the terminal and as JSON."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, Final

import click
from rich.console import Console

from arena_core.contests.bench import words
from arena_core.contests.bench.board import Board, with_baselines
from arena_core.contests.bench.card import ReportCard, stronger
from arena_core.contests.bench.plan import FIRST_CHECK
from arena_core.records.identity import unsealed_note
from arena_core.text import clock, printable
from arena_server.cli.options import command_line, echo_json, warn
from arena_server.cli.terminal.drills import print_skills, scores_json
from arena_server.cli.terminal.formats import table_format
from arena_server.cli.terminal.invitation import ways_in
from arena_server.cli.terminal.review import show_habits
from arena_server.cli.terminal.tables import Cell, console, price, say, table, whiskers
from arena_server.http.tokens import Urls

WHISKERS: Final = 24  # characters
SHORT_NAME: Final = 20  # characters; the remarks fold before such a name does
TASK: Final = (
    "Play Battle Drones, one battle or drill after another, until none is left. Start with the briefing."
)


def show_cards(cards: Sequence[ReportCard], page: Path | None, as_json: bool) -> None:
    screen = console(stderr=as_json)
    for card in cards:
        _show_card(screen, card)
    if cards:
        show_ranking(screen, with_baselines(Board(list(cards), [], [])).cards)
        say(screen)
    for one, other in combinations(sorted(cards, key=lambda card: -card.par), 2):
        say(screen, words.comparison(one, other))
    if page:
        click.echo(printable(f"The {'cards are' if cards[1:] else 'card is'} also a page: {page}"), err=True)
    if as_json:
        chances = stronger(cards)
        echo_json(
            [
                card_json(card)
                | {"page": page}
                | {"stronger_than": {o.player: p for o, p in zip(cards, row, strict=True) if o is not card}}
                for card, row in zip(cards, chances, strict=True)
            ]
        )


def show_board(board: Board, as_json: bool) -> None:
    screen = console(stderr=as_json)
    if as_json:
        echo_json(list(map(card_json, board.cards)))
    elif board.cards:
        show_ranking(screen, board.cards)
        for line in (words.WHAT_PAR_IS, *unsealed_note(card.kind for card in board.cards)):
            say(screen, line, "dim")
    if not all(card.baseline for card in board.cards):
        say(screen, words.CLAIMS, "dim")
    for line in (*board.notes, *board.refused):
        warn(line)


def card_json(card: ReportCard) -> dict[str, Any]:
    drills = card.drills and scores_json(card.drills)
    return card.model_dump(mode="json") | {"drills": drills, "cite": words.citation(card)}


def invite(player: str, log: Path, as_json: bool, urls: Urls) -> None:
    lines = [f"{player} plays them all at  {urls.seats['blue']}", f"  or over MCP at  {urls.mcp['blue']}"]
    lines += ways_in(urls, "blue", TASK, str(log.absolute()))
    click.echo(printable("\n".join(lines)), err=as_json or bool(table_format()))


def _show_card(screen: Console, card: ReportCard) -> None:
    say(screen)
    say(screen, words.headline(card), "bold")
    say(screen, words.meaning(card))
    for warning in words.warnings(card):
        say(screen, warning, "yellow")
    say(screen, words.spending(card))
    say(screen)
    rows = [[str(one.number), one.against, words.standing(one), words.ending(one)] for one in card.battles]
    data = [{"player": card.player, **one.model_dump(mode="json")} for one in card.battles]
    screen.print(
        table(["battle", "against", f"win chance at {clock(FIRST_CHECK)}", "ending"], rows, (1, 3), data)
    )
    say(screen)
    say(screen, words.skills(card))
    if card.drills:
        print_skills(screen, card.player, card.drills, "score", 0)
    say(screen)
    show_habits(screen, {card.player: card.habits})
    say(screen)
    if mistake := words.mistake(card):
        say(screen, mistake)
    for which, battle in words.to_watch(card):
        say(screen, f"To watch {which}: {command_line('watch', battle.record or '')}")
    say(screen, f"To cite: {words.citation(card)}")
    say(screen)


def show_ranking(screen: Console, cards: Sequence[ReportCard]) -> None:
    top = max(card.high for card in cards)
    rows: list[list[Cell]] = [
        [
            words.name(card),
            words.par(card),
            words.interval(card),
            whiskers(card.low / top, card.par / top, card.high / top, WHISKERS, screen.options.ascii_only),
            str(len(card.battles)),
            f"{card.drills.overall.score:.0f}" if card.drills else "-",
            price(card.cost_per_battle),
            words.remarks(card),
        ]
        for card in cards
    ]
    keys = {
        "player",
        "edition",
        "seed",
        "par",
        "low",
        "high",
        "beyond",
        "belied",
        "stalls",
        "turns",
        "cost",
        "baseline",
    }
    data = [
        card.model_dump(include=keys)
        | {"battles": len(card.battles), "drills": card.drills and card.drills.overall.score}
        for card in cards
    ]
    headings = ["player", "par", "95% interval", "", "battles", "drills", "cost a battle", ""]
    if screen.width < 110 or table_format():  # The picture is the first thing to go.
        grid = table([*headings[:3], *headings[4:]], [[*row[:3], *row[4:]] for row in rows], (0, 6), data)
    else:
        grid = table(headings, rows, (0, 3, 7), data)
        grid.columns[3].no_wrap = True
    grid.columns[0].no_wrap = all(len(words.name(card)) <= SHORT_NAME for card in cards)
    screen.print(grid)
