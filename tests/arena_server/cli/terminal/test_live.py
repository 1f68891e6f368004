import io

import pytest
from rich.console import Console

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.schema import SeatInfo
from arena_core.records.store import RecordFile
from arena_server.cli.terminal.board import board, waiting_line
from arena_server.cli.terminal.live import Scoreboard
from arena_server.http.local import LocalBattle
from support.serving import post

RADIO = "[bold]gg[/red] \x1b[2J 🛸"


def followed(battle, **console):
    """What the terminal got while a round was played and red was left thinking."""
    screen = io.StringIO()
    blue, red = battle.urls.seats.values()
    with Scoreboard(battle, Console(file=screen, color_system=None, **console)) as shown:
        post(battle.urls.control, "blue/spend", round=0, input=1200, output=34, cost=0.0123)
        post(battle.urls.control, "red/spend", round=0, input=5, cost=None)
        for _ in range(2):
            post(blue, "end_round", radio=RADIO, wait=False)
            post(red, "end_round")
            post(blue, "sync")
        post(blue, "end_round", wait=False)
        shown.note("red", "retrying in 8 s")
    return screen.getvalue()


@pytest.mark.parametrize("terminal", [True, False])
def test_the_clock_the_money_and_the_radio_are_shown_as_text(battle, terminal):
    shown = followed(battle, force_terminal=terminal, force_interactive=terminal, width=80)
    for expected in (
        "0:05/0:30",
        "1,234",
        "$0.0123",
        "unknown",
        "retrying in 8 s",
        r"[bold]gg[/red] \x1b[2J 🛸",
    ):
        assert expected in shown
    assert "\x1b[2J" not in shown
    assert terminal or "\x1b" not in shown


def test_a_seat_that_nobody_has_taken_is_not_said_to_be_thinking(battle):
    post(battle.urls.seats["blue"], "observe")
    assert "thinking" in waiting_line(battle.state, "blue", {})
    assert "not here yet" in waiting_line(battle.state, "red", {})


def test_a_terminal_shows_who_is_awaited_and_for_how_long(battle):
    last_frame = followed(battle, force_terminal=True, force_interactive=True).rpartition("scrap")[2]
    assert "Waiting for red (seat): retrying in 8 s, 0:" in last_frame
    assert "Waiting for blue" not in last_frame


def test_one_model_at_two_efforts_is_told_apart_by_its_settings(tmp_path):
    seats = [SeatInfo(kind="model", player="sol", settings={"effort": effort}) for effort in ("low", "high")]
    with RecordFile.create(new_record(*seats, Settings()), tmp_path) as file:
        state = LocalBattle(file).state
    screen = io.StringIO()
    Console(file=screen, width=80).print(board(state, {}))
    starts = [line.split()[:2] for line in screen.getvalue().splitlines()[2:6]]
    assert starts == [["blue", "sol"], ["effort=low"], ["red", "sol"], ["effort=high"]]
    assert "Waiting for red (sol,effort=high)" in screen.getvalue()
    assert state.as_json()["sides"]["red"]["player"] == "sol"
