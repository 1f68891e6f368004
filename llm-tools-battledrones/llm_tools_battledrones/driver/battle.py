"""Plays all the model seats of one battle at once, until it ends or has to pause."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import partial
from typing import Final

from arena_core.errors import Paused
from arena_core.records.schema import Record
from arena_core.records.store import RecordFile
from arena_server.cli.driver import Note
from arena_server.http.served import ServedBattle
from llm_tools_battledrones.client import ArenaGone, Client, connections
from llm_tools_battledrones.driver.battle_log import BattleLog
from llm_tools_battledrones.driver.budget import Budget
from llm_tools_battledrones.driver.flags import Limits, checked
from llm_tools_battledrones.driver.player import ModelPlayer
from llm_tools_battledrones.logs import copy_record

# A cap holds for one command only, so it is not among these.
KEPT_LIMITS: Final = {"retry_for", "request_timeout", "prices"}
# How long a pause waits for the other seat's response, to learn what it cost.
GRACE_SECONDS: Final = 3
# And the end of a battle, which under `--clock` can come while a model thinks.
LAST_RESPONSE_SECONDS: Final = 30


def prepare(record: Record, limits: Limits) -> None:
    """Keep in the record what `resume` goes on with."""
    record.driver |= limits.model_dump(mode="json", include=KEPT_LIMITS, exclude_unset=True)


def resumed_limits(record: Record, limits: Limits) -> Limits:
    """These limits, over those that the record kept."""
    kept = {name: value for name, value in record.driver.items() if name in KEPT_LIMITS}
    return checked(Limits, kept | limits.model_dump(exclude_unset=True))


async def play(battle: ServedBattle, file: RecordFile, budget: Budget, note: Note) -> None:
    """Play a held battle that has a model seat until it is over and saved, or raise Paused with the cause."""
    async with connections() as kept:
        control = Client(battle.urls.control, "control", kept)
        record = await _record(control)
        urls = {side: url for side, url in battle.urls.seats.items() if record.seats[side].kind == "model"}
        try:
            with BattleLog(file) as log:
                players = [
                    ModelPlayer(
                        record, side, Client(url, kept=kept), control, budget, log, partial(note, side)
                    )
                    for side, url in urls.items()
                ]
                try:
                    await _play_seats(players, battle)
                finally:
                    with suppress(ArenaGone):  # It could not save, and says so itself.
                        copy_record(log.db, await _record(control))
                log.seal()
        except (OSError, sqlite3.DatabaseError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Paused(f"Cannot write the logs of {file.path}: {cause}; mend that, then resume.") from None


async def _play_seats(players: list[ModelPlayer], battle: ServedBattle) -> None:
    finished = asyncio.wrap_future(battle.finished)
    tasks = [asyncio.create_task(player.play()) for player in players]
    try:
        done, _ = await asyncio.wait({*tasks, finished}, return_when=asyncio.FIRST_COMPLETED)
        if finished in done or not any(task.exception() for task in done):
            await asyncio.wait(tasks, timeout=LAST_RESPONSE_SECONDS)
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(GRACE_SECONDS):
                    await asyncio.gather(*(player.client.busy.acquire() for player in players))
        for task in filter(asyncio.Task.done, tasks):
            # If the arena has gone, `finished` has the cause. If the battle is over, nothing can pause it.
            with suppress(ArenaGone, *([Paused] if battle.state.end else [])):
                task.result()
        await finished
    finally:
        for future in (*tasks, finished):
            future.cancel()
        await asyncio.gather(*tasks, finished, return_exceptions=True)


async def _record(control: Client) -> Record:
    return Record.model_validate_json((await control.post("record")).content)
