"""`ratings --bench`."""

from collections.abc import Sequence
from pathlib import Path

from arena_core.contests.bench.baselines import baselines
from arena_core.contests.bench.board import board_of, with_baselines
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.records.schema import RecordHead
from arena_core.records.store import read_parts
from arena_server.cli import exits
from arena_server.cli.options import command_line, echo_skipped, warn
from arena_server.cli.terminal.bench import show_board


def rate_benches(records: Sequence[Path], as_json: bool) -> None:
    """Exits with 1 if a bench fails its check."""
    with Workers() as workers:
        found = read_parts(records, echo_skipped, RecordHead)
        board = board_of(found, workers, lambda whose: warn(f"Checking {whose}."))
    if not any(board):
        if not baselines():
            raise BadInput(f"There is no bench there; make one with `{command_line('bench')}`.")
        warn(f"There is no bench there, so these are the baselines; make one with `{command_line('bench')}`.")
    show_board(with_baselines(board), as_json)
    if board.refused:
        raise SystemExit(exits.CHECK_FAILED)
