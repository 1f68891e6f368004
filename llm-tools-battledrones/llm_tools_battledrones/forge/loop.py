"""The forge's loop: ask for a version, practise it, and test the best."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import llm
from llm.logs import LogStore
from sqlite_utils import Database

from arena_core import files
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.players.bot import check_bot
from arena_core.records.schema import SeatInfo
from arena_core.text import counted
from arena_server import interrupts
from llm_tools_battledrones.driver.budget import OutOfMoney
from llm_tools_battledrones.driver.ledger import CostLedger
from llm_tools_battledrones.driver.retrying import RetryingClient
from llm_tools_battledrones.forge.battles import ForgeBattle, ForgePlan, ForgeResult, play_battle
from llm_tools_battledrones.forge.prompt import commission, revision
from llm_tools_battledrones.forge.versions import Practice, Version, best_of, save_versions, source_in
from llm_tools_battledrones.logs import tie_turn
from llm_tools_battledrones.logs.queueing import write_in_turn_async
from llm_tools_battledrones.providers.answer import Answer
from llm_tools_battledrones.providers.llm_log import log_answer

MOST_REPORTS = 6


@dataclass
class ForgeLoop:
    folder: Path
    plan: ForgePlan
    versions: list[Version]
    client: RetryingClient
    ledger: CostLedger
    db: Database
    workers: Workers
    say: Callable[[str], None]

    def improve(self, iterations: int) -> None:
        """Go on until there are this many versions, or the money has run out with a bot to show for it."""
        system = commission(self.plan)
        for number in range(1, max(iterations, len(self.versions)) + 1):
            if number > len(self.versions):
                try:
                    interrupts.run(self._draft(number, system))
                except OutOfMoney as reason:
                    if best_of(self.versions) is None:
                        raise
                    self.say(f"No more versions: {reason}")
                    return
            version = self.versions[number - 1]
            if version.practice is None:
                version.practice = self._practise(version)
                save_versions(self.folder, self.versions)
            self.say(f"v{number}: {version.practice}")

    def test(self, version: Version) -> list[ForgeResult]:
        files.replace(self.folder / "best.py", version.source.encode())
        battles = list(self.plan.test_battles(_seat(version), self.folder / f"v{version.number}-test"))
        self.say(f"Testing v{version.number} in {counted(len(battles), 'battle')} on maps it has not seen...")
        return self._play(battles)

    async def _draft(self, number: int, system: str) -> None:
        async def keep(answer: Answer) -> None:
            def write() -> None:
                log_answer(LogStore(self.db), answer)  # type: ignore[no-untyped-call]
                tie_turn(self.db, answer.turn, self.folder.name, number, "blue", answer.spend)

            await write_in_turn_async(self.db, write, lambda why: self.say(why) if why else None)

        if not self.ledger.reply(number, "blue"):
            self.say(f"v{number}: the model is writing...")
            messages = [llm.system(system), llm.user(revision(self.versions))]
            await self.client.ask(messages, keep=keep, round=number)
        bought = self.ledger.reply(number, "blue")
        assert bought and bought.spend and bought.reply is not None, "the client keeps replies in the ledger"
        source = source_in(bought.reply)
        self.versions.append(Version(number=number, source=source, capped=bought.capped, spend=bought.spend))
        save_versions(self.folder, self.versions)

    def _practise(self, version: Version) -> Practice:
        try:
            check_bot(version.source, version.file)
        except BadInput as problem:
            cut = "The answer was cut off at the token limit. " if version.capped else ""
            return Practice(refusal=f"{cut}{problem}")
        outcomes = self._play(
            self.plan.practice_battles(_seat(version), self.folder / f"v{version.number}-practice")
        )
        points = [outcome.battle.points(outcome.colour) for outcome in outcomes]
        ticks = [outcome.battle.end.tick if outcome.battle.end else 0 for outcome in outcomes]
        # There is most to learn from defeats.
        told = sorted(outcomes, key=lambda outcome: outcome.battle.points(outcome.colour))[:MOST_REPORTS]
        return Practice(
            wins=points.count(1),
            draws=points.count(0.5),
            losses=points.count(0),
            faults=sum(outcome.faults for outcome in outcomes),
            pace=sum((0.5 - point) * tick for point, tick in zip(points, ticks, strict=True)),
            report="\n\n".join(outcome.report for outcome in told),
        )

    def _play(self, battles: Iterable[ForgeBattle]) -> list[ForgeResult]:
        outcomes = [future.result() for _, future in self.workers.run(play_battle, battles)]
        return sorted(outcomes, key=lambda outcome: (outcome.battle.seed, outcome.colour))


def _seat(version: Version) -> SeatInfo:
    return SeatInfo(kind="bot", player=f"bot:v{version.number}", source=version.source)
