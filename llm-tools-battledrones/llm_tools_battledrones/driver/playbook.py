"""A learning series: between battles a model reads its own side's account, and rewrites its playbook."""

import asyncio
from functools import partial
from typing import Final

import llm

from arena_core.analysis.chronicle import account
from arena_core.analysis.review.own_side import own_review
from arena_core.contests.plan import PairedBattle
from arena_core.contests.runner import Outcome
from arena_core.prompts.playbook import PLAYBOOK_LENGTH, playbook_request
from arena_core.records.schema import COLOURS, Colour, Record, other
from arena_core.records.store import RecordFile, read_record
from arena_server.cli.driver import Note
from llm_tools_battledrones.driver.battle import logs_of
from llm_tools_battledrones.driver.budget import Budget
from llm_tools_battledrones.driver.ledger import Account, CostLedger
from llm_tools_battledrones.driver.retrying import RetryingClient
from llm_tools_battledrones.driver.specs import PLAYBOOK, with_playbook

# In `Record.driver`: the colours that have yet to study. A pause between two lessons loses neither.
DUE: Final = "lessons_due"


def hand_down(record: Record, planned: PairedBattle, previous: Outcome) -> None:
    """Give the learners of a new battle the playbooks that they had in the last."""
    if learners := [colour for colour in COLOURS if record.seats[colour].settings.get(PLAYBOOK)]:
        last = _record_of(previous)
        for colour in learners:
            old = last.seats[_was(colour, planned, previous)].source
            record.seats[colour] = with_playbook(record.seats[colour], old or "")
        record.driver[DUE] = list(learners)


async def study(
    file: RecordFile, planned: PairedBattle, previous: Outcome, budget: Budget, note: Note
) -> None:
    """Let each learner rewrite its playbook. That is logged and paid for as part of the coming battle."""
    record = file.record
    due = record.driver.get(DUE)
    if not isinstance(due, list) or not due or record.log:
        return
    async with logs_of(file, note) as (log, ledger):
        ledger.adopt(record)
        for colour in [colour for colour in COLOURS if colour in due]:
            seat = record.seats[colour]
            try:
                if not ledger.reply(0, colour):
                    was = _was(colour, planned, previous)
                    told = await asyncio.to_thread(_told, _record_of(previous), was)
                    lessons = Account(ledger, colour, keeps_replies=True)
                    client = RetryingClient(seat, budget, log.db, partial(note, colour), lessons)
                    thread = client.configured.model.conversation().id
                    keep = partial(log.answered, round=0, side=colour, thread=thread, lesson=True)
                    await client.ask([llm.user(playbook_request(seat.source or "", told))], keep=keep)
                bought = ledger.reply(0, colour)
                text = (bought and bought.reply) or ""
                # A model that says nothing keeps what it had.
                record.seats[colour] = with_playbook(
                    seat, text.strip()[:PLAYBOOK_LENGTH] or seat.source or ""
                )
                due.remove(colour)
            finally:
                _count(ledger, record)
                file.save()


def _told(record: Record, colour: Colour) -> str:
    return f"{account(record, colour)}\n{own_review(record, colour)}"


def _count(ledger: CostLedger, record: Record) -> None:
    """Bring the record level with the ledger. No server holds it yet."""
    for charge in ledger.unrecorded(record):
        if charge.spend:
            record.usage[charge.side].add(charge.spend)
            record.spends.append((charge.round, charge.side, charge.spend))
        if charge.worst:
            record.possibly_spent.append((charge.round, charge.side, charge.worst))


def _was(colour: Colour, planned: PairedBattle, previous: Outcome) -> Colour:
    """The colour that this seat's player had in the previous battle."""
    return colour if planned.a_plays == previous.planned.a_plays else other(colour)


def _record_of(outcome: Outcome) -> Record:
    assert outcome.battle and outcome.battle.path, "only a finished battle is learned from"
    return read_record(outcome.battle.path)
