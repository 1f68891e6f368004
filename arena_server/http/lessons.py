"""The drills that a first-time player goes through beside a battle. They leave no record."""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.exceptions import HTTPException

from arena_core.players.specs import read_seat
from arena_core.records.store import RecordFile
from arena_server.http.served import ServedBattle
from arena_server.http.tokens import Tokens


class HeldLessons:
    """Each person has at most one of each, made when its page first asks for it."""

    def __init__(self) -> None:
        self._held: dict[tuple[str, str], tuple[ServedBattle, asyncio.Task[None]]] = {}
        self._dealing = asyncio.Lock()

    async def get(self, token: str, number: str, tokens: Tokens, again: bool = False) -> ServedBattle:
        """Lessons are numbered from 1. With `again`, one that is over starts afresh."""
        from arena_core.drills.lessons import LESSONS, lesson_record

        if number not in [str(index + 1) for index in range(len(LESSONS))]:
            raise HTTPException(404, f"The lessons are numbered from 1 to {len(LESSONS)}.")
        async with self._dealing:
            if held := self._held.get((token, number)):
                if not (again and held[0].state.end):
                    return held[0]
                held[0].stop()
                await held[1]
            record = await asyncio.to_thread(lesson_record, int(number) - 1, read_seat("human"))
            stack = ExitStack()
            folder = Path(stack.enter_context(TemporaryDirectory()))
            battle = ServedBattle(stack.enter_context(RecordFile.create(record, folder)), tokens)
            playing = asyncio.create_task(battle.play())
            playing.add_done_callback(lambda _: stack.close())
            self._held[token, number] = battle, playing
            return battle
