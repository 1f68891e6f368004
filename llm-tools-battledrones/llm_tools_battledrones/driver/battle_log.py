"""A battle's two logs: every response in `.logs.db`, and every tool call and its result in `.tools.jsonl`."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, Final, Self

import llm
from llm.logs import LogStore
from llm.parts import ToolCallPart, ToolResultPart

from arena_core.prompts.reminders import REMINDERS
from arena_core.records.schema import Colour, Record, Spend
from arena_core.records.store import RecordFile
from llm_tools_battledrones.logs import SUFFIX, copy_record, open_logs, tie_turn
from llm_tools_battledrones.logs.queueing import (
    ONE_TRY_MILLISECONDS,
    when_unlocked,
    write_in_turn_async,
)
from llm_tools_battledrones.providers.answer import Answer
from llm_tools_battledrones.providers.llm_log import log_answer

# On the message that holds an observation, so that a logged conversation can be cut into rounds again.
MARK: Final = "battledrones"

SideNote = Callable[[Colour | None, str | None], None]  # shows what holds up a side, or the whole battle


def observation_message(text: str, round: int) -> llm.Message:
    return llm.user(text, provider_metadata={MARK: {"round": round}})


class BattleLog(ExitStack):
    """While another program has the database locked, writes wait for it, and `note` says so."""

    @classmethod
    async def open(cls, file: RecordFile, note: SideNote) -> Self:
        return await when_unlocked(lambda: cls(file, note), partial(note, None))

    def __init__(self, file: RecordFile, note: SideNote) -> None:
        super().__init__()
        self._note = note
        self._battle = file.record.id
        with ExitStack() as opened:
            self.db = opened.enter_context(closing(open_logs(file.beside(SUFFIX), ONE_TRY_MILLISECONDS)))
            # With a write-ahead log, a reader such as Datasette never makes the battle wait.
            self.db.enable_wal()
            self.db.execute("pragma synchronous = normal")
            self._store = LogStore(self.db)  # type: ignore[no-untyped-call]
            self._calls = opened.enter_context(file.beside(".tools.jsonl").open("a+b"))
            self._calls.seek(0)
            # A kill or a full disk may have left half a line.
            self._calls.truncate(self._calls.read().rfind(b"\n") + 1)
            self.push(opened.pop_all())

    def seal(self) -> None:
        """Leave one plain file, which can be read from a folder that cannot be written to."""
        self.db.execute("pragma busy_timeout = 0")
        with suppress(sqlite3.OperationalError):  # Another program has it open.
            self.db.disable_wal()

    async def answered(
        self, answer: Answer, round: int, side: Colour, thread: str, lesson: bool = False
    ) -> None:
        def write() -> None:
            self._store.ensure_thread(thread, f"{side}, lesson" if lesson else f"{side}, round {round}")
            log_answer(self._store, answer, thread)
            tie_turn(self.db, answer.turn, self._battle, round, side, answer.spend, lesson)

        await write_in_turn_async(self.db, write, partial(self._note, side))

    async def conclude(self, side: Colour, thread: str, results: llm.Message) -> None:
        """Log the results of a round's last calls, which no response follows."""
        await write_in_turn_async(
            self.db, lambda: self._store.append(thread, [results]), partial(self._note, side)
        )

    async def copy(self, record: Record) -> None:
        """Only a finished battle waits for a lock: one that is stopping is copied again when it goes on."""
        if record.end:
            await write_in_turn_async(
                self.db, lambda: copy_record(self.db, record), partial(self._note, None)
            )
        else:
            with suppress(sqlite3.OperationalError):
                copy_record(self.db, record)

    def called(self, round: int, side: Colour, turn: str | None, call: llm.ToolCall, result: str) -> None:
        """`turn` is the response that made the call, or None if the driver did."""
        line = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "round": round,
            "side": side,
            "turn": turn,
            "tool": call.name,
            "arguments": call.arguments,
            "result": result,
        }
        self._calls.write(json.dumps(line).encode() + b"\n")
        self._calls.flush()

    def unrecorded(self, side: Colour, record: Record) -> list[tuple[int, Spend]]:
        """The round and spend of each of this side's responses that the record lacks, oldest first."""
        rows = self.db.query(
            """
            select round, input, cached, output, cost, duration_ms / 1000.0 as seconds,
                coalesce(json_extract(token_details, '$.cache_creation_input_tokens'), 0) as cache_write
            from battle_turns join turns on turns.id = turn_id
            where battle = ? and side = ? order by battle_turns.rowid
            """,
            [self._battle, side],
        )
        recorded = sum(colour == side for _, colour, _ in record.spends)
        return [(row.pop("round"), Spend(**row)) for row in rows][recorded:]

    def history(self, side: Colour, before: int) -> list[list[llm.Message]]:
        """The conversation in which this side played its last round before that one, cut into rounds."""
        last: Any = self.db.execute(
            """
            select thread_id from battle_turns join turns on turns.id = turn_id
            where battle = ? and side = ? and round < ? and not lesson
            order by battle_turns.rowid desc limit 1
            """,
            [self._battle, side, before],
        ).fetchone()
        rounds: list[list[llm.Message]] = []
        for message in self._store.thread_messages(last[0])[1:] if last else []:
            if MARK in (message.provider_metadata or {}):
                rounds.append([])
            rounds[-1].append(message)
        # Killed between ending the round and logging that: a provider refuses a call with no result.
        if rounds and (calls := [part for part in rounds[-1][-1].parts if isinstance(part, ToolCallPart)]):
            results = [ToolResultPart(call.name, REMINDERS["ended"], call.tool_call_id) for call in calls]
            rounds[-1].append(llm.tool_message(results))
        return rounds
