"""Plays all the model seats of one battle at once, until it ends or has to pause."""

import asyncio
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Final

from arena_core.errors import Paused
from arena_core.records.identity import digest
from arena_core.records.schema import Colour, Record, Spend
from arena_core.records.store import RecordFile
from arena_server.cli.driver import Note
from arena_server.cli.options import command_line
from arena_server.http.served import ServedBattle
from llm_tools_battledrones.client import ArenaGone, Client, connections
from llm_tools_battledrones.driver.battle_log import BattleLog
from llm_tools_battledrones.driver.budget import Budget, OutOfMoney, added
from llm_tools_battledrones.driver.ledger import LEDGER, Account, Charge, CostLedger
from llm_tools_battledrones.driver.player import ModelPlayer
from llm_tools_battledrones.driver.retrying import FullWindow, RetryingClient

# How long the end of a battle waits for a response. Under `--clock` it can come while a model thinks.
LAST_RESPONSE_SECONDS: Final = 30
# How long a pause waits for the other seat's response before it says why it is waiting.
QUIET_SECONDS: Final = 1
ONE_ROUND: Final = "one round could"


@asynccontextmanager
async def logs_of(file: RecordFile, note: Note) -> AsyncIterator[tuple[BattleLog, CostLedger]]:
    """A battle's log and ledger. Any failure to write them is a pause."""

    def tell(side: Colour | None, doing: str | None) -> None:
        if side:
            note(side, doing)
        elif doing:  # A live board makes room for what `sys.stderr` is sent.
            sys.stderr.write(f"{file.path.stem}: {doing}\n")

    try:
        with await BattleLog.open(file, tell) as log:
            yield log, CostLedger(file.beside(LEDGER))
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Paused(f"Cannot write the logs of {file.path}: {cause}; mend that, then resume.") from None


async def play(battle: ServedBattle, file: RecordFile, budget: Budget, note: Note) -> None:
    """Play a held battle that has a model seat until it is over and saved, or raise Paused with the cause."""
    async with connections() as kept, logs_of(file, note) as (log, ledger):
        control = Client(battle.urls.control, "control", kept)
        record = await _record(control)
        players = {}
        for side, url in battle.urls.seats.items():
            if record.seats[side].kind == "model":
                # The first release had no ledger, and a kill could leave its log ahead of the record.
                for round, spend in [] if ledger.path.exists() else log.unrecorded(side, record):
                    await _report(control, Charge(round=round, side=side, spend=spend))
                account = Account(ledger, side, partial(_report, control))
                client = RetryingClient(record.seats[side], budget, log.db, partial(note, side), account)
                players[side] = ModelPlayer(record, side, Client(url, kept=kept), control, client, log)
        ledger.adopt(await _catch_up(control, ledger))
        try:
            async with _needing_one_round(battle, record, budget, ledger):
                await _play_seats(players, battle, note)
        finally:
            with suppress(ArenaGone):  # It could not save, and says so itself.
                await log.copy(await _catch_up(control, ledger))
        log.seal()
        if not record.clock:  # Under a clock, the last response may have come after the last save.
            ledger.path.unlink(missing_ok=True)


@asynccontextmanager
async def _needing_one_round(
    battle: ServedBattle, record: Record, budget: Budget, ledger: CostLedger
) -> AsyncIterator[None]:
    """A cap that runs out within its first round would do so each time, so it is only tried once."""
    round, untouched = battle.state.round, budget.charged == Spend()
    terms = digest([seat.settings for seat in record.seats.values()], budget.limits.prices.model_dump())
    if needs := ledger.needs(round, terms):
        budget.insist(needs, ONE_ROUND)
    try:
        yield
    except OutOfMoney as pause:
        if untouched and battle.state.round == round and budget.spent.responses and not budget.unanswered:
            needs = added([budget.charged, pause.wanted])
            ledger.add(Charge(round=round, side="blue", needs=needs, terms=terms))
            budget.insist(needs, ONE_ROUND)
        raise


async def _play_seats(players: dict[Colour, ModelPlayer], battle: ServedBattle, note: Note) -> None:
    finished = asyncio.wrap_future(battle.finished)
    # Beside another model, the flag for both seats would change that one too.
    flags = {
        side: (f"--{side}-option", "context") if len(players) > 1 else ("--context",) for side in players
    }
    tasks = [asyncio.create_task(_play_seat(players[side], battle.path, flags[side])) for side in players]
    try:
        done, _ = await asyncio.wait({*tasks, finished}, return_when=asyncio.FIRST_COMPLETED)
        if battle.state.end or not any(future.exception() for future in done):
            await asyncio.wait(tasks, timeout=LAST_RESPONSE_SECONDS)
        else:
            await asyncio.gather(*(_hush(player, partial(note, side)) for side, player in players.items()))
        for task in filter(asyncio.Task.done, tasks):
            # If the arena has gone, `finished` has the cause. If the battle is over, nothing can pause it.
            with suppress(ArenaGone, *([Paused] if battle.state.end else [])):
                task.result()
        await finished
    finally:
        for future in (*tasks, finished):
            future.cancel()
        await asyncio.gather(*tasks, finished, return_exceptions=True)


async def _play_seat(player: ModelPlayer, path: Path, context_flag: tuple[str, ...]) -> None:
    try:
        await player.play()
    except FullWindow as full:
        flags = (*context_flag, full.context)
        command = command_line("resume", path, *flags, with_models=True)
        pause = Paused(f"{full} To finish the battle with fewer earlier rounds shown, use `{command}`.")
        pause.flags = flags
        raise pause from None


async def _hush(player: ModelPlayer, note: Callable[[str], None]) -> None:
    """Wait for the response that a player may have paid for, and let it ask for no more."""
    why = "the battle will pause once this reply has come, so that it is counted"
    telling = asyncio.get_running_loop().call_later(QUIET_SECONDS, note, why)
    try:
        await player.client.busy.acquire()
    finally:
        telling.cancel()


async def _catch_up(control: Client, ledger: CostLedger) -> Record:
    """The record, once it has been told of all that only the ledger held."""
    record = await _record(control)
    missing = ledger.unrecorded(record)
    for charge in missing:
        await _report(control, charge)
    return await _record(control) if missing else record


async def _report(control: Client, charge: Charge) -> None:
    with suppress(ArenaGone):  # The ledger has it, and the reply is still to be logged.
        for route, amount in (("spend", charge.spend), ("possibly-spent", charge.worst)):
            if amount:
                await control.post(f"{charge.side}/{route}", {"round": charge.round, **amount.model_dump()})


async def _record(control: Client) -> Record:
    return Record.model_validate_json((await control.post("record")).content)
