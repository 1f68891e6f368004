"""What `run`, `serve` and `resume` share: a battle followed to its end."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Final

import click

from arena_core.errors import Paused
from arena_core.players.python import NamedAgent
from arena_core.records.schema import Record
from arena_core.records.store import RecordFile
from arena_core.records.versions import describe
from arena_server import interrupts
from arena_server.cli.driver import Driver
from arena_server.cli.options import echo_json, warn
from arena_server.cli.terminal.ending import outcome, report, summary
from arena_server.cli.terminal.invitation import addresses, invitation
from arena_server.cli.terminal.live import Scoreboard
from arena_server.http.local import LocalBattle, outside_seats

# The server and the viewer are imported only when needed: that takes as long as a short battle.
if TYPE_CHECKING:
    from arena_server.http.host import Host

PATIENCE_SECONDS: Final = 45


def play(
    file: RecordFile,
    driver: Driver,
    as_json: bool,
    watch: bool,
    port: int = 0,
    patience: float = PATIENCE_SECONDS,
) -> None:
    """Play a battle until it ends, and report it however it stops."""
    if file.record.has("human"):
        from arena_server.http.host import Host

        with Host(port, patience if file.record.has("seat") else None) as host:
            serve(host, file, as_json, watch, driver, opens=True)
        return
    resume_flags = [*driver.prepare(file.record), *_agent_flags(file.record)]
    try:
        if outside_seats(file.record):
            _play_served(file, driver, watch, port, patience)
        else:
            battle = LocalBattle(file)
            with _followed(battle, watch):
                battle.play_out()
    except (KeyboardInterrupt, Paused) as stop:
        resume_flags += stop.flags if isinstance(stop, Paused) else ()
        report(file.path, file.as_saved(), as_json, resume_flags)
        raise
    report(file.path, file.record, as_json)


def _agent_flags(record: Record) -> list[str]:
    """What names a battle's `py:` seats again for `resume`."""
    agents = {colour: seat for colour, seat in record.seats.items() if isinstance(seat, NamedAgent)}
    return [word for colour, seat in agents.items() for word in (f"--{colour}", seat.spec)]


def _play_served(file: RecordFile, driver: Driver, watch: bool, port: int, patience: float) -> None:
    from arena_server.http.host import Host

    outsiders = file.record.has("seat")
    with Host(port, patience if outsiders else None) as host, host.hold(file) as battle:
        if outsiders:
            click.echo(invitation(battle, file.record), err=True)
        with _followed(battle, watch) as board:
            driver.play(battle, file, board.note)


def serve(
    host: "Host",
    file: RecordFile,
    as_json: bool,
    watch: bool = False,
    driver: Driver | None = None,
    opens: bool = False,
) -> None:
    """Play a battle, and go on answering its URLs until Ctrl-C. With `opens`, a person gets a browser."""
    from arena_server.cli.people import attended, review_for_people

    driver = driver or Driver()
    opening = outcome(file.path, file.record)
    resume_flags = [*driver.prepare(file.record), *_agent_flags(file.record)]
    resume_flags += ["--reasoning"] if host.tunnel and host.tunnel.with_reasoning else []
    try:
        with host.hold(file) as battle:
            battle.reviewing = bool(battle.humans) and not file.record.drill
            click.echo(invitation(battle, file.record), err=as_json)
            if as_json:
                echo_json({**opening, **addresses(battle)})
            with (
                _followed(battle, watch, fogged=bool(battle.humans)) as board,
                attended(host, battle, board, opens) as note,
            ):
                driver.play(battle, file, note)
            with suppress(KeyboardInterrupt):  # Once the battle is over, this is how serving should end.
                click.echo(summary(file.path, file.record), err=as_json)
                click.echo("\nThe URLs still answer. Press Ctrl-C to stop.", err=True)
                if battle.reviewing:
                    review_for_people(battle)
                interrupts.sleep_until_interrupted()
    except (KeyboardInterrupt, Paused) as stop:
        resume_flags += stop.flags if isinstance(stop, Paused) else ()
        click.echo(summary(file.path, file.as_saved(), resume_flags), err=as_json)
        raise


@contextmanager
def _followed(battle: LocalBattle, watch: bool, fogged: bool = False) -> Iterator[Scoreboard]:
    """Show a battle in the terminal, and in a browser with `watch` or if it was watched when it stopped."""
    for change in battle.changes:
        warn(describe(change))
    address = battle.path.with_suffix(".watch")
    with ExitStack() as stack:
        if watch or address.exists():
            from arena_server.viewer.live import watching

            page = watching(battle.path, address, lambda: battle.state.waiting_for(), opens=watch)
            url = stack.enter_context(page)
            click.echo(f"Watch at {url}", err=True)
        yield stack.enter_context(Scoreboard(battle, fogged=fogged))
