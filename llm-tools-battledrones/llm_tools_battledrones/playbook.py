"""A learning series: between battles a model reads its own side's account, and rewrites its playbook."""

import asyncio
from contextlib import closing
from typing import Final

import llm

from arena_core.match.record import COLOURS, Colour, Record, other
from arena_core.match.store import RecordFile, read_record
from arena_core.study.chronicle import account
from arena_core.study.contest.plan import Fixture
from arena_core.study.contest.schedule import Outcome
from arena_core.tools.playbook import PLAYBOOK_LENGTH, playbook_request
from llm_tools_battledrones.driver.asking import Asker
from llm_tools_battledrones.driver.purse import Purse
from llm_tools_battledrones.driver.seating import PLAYBOOK, with_playbook
from llm_tools_battledrones.logbook import open_logbook

# In `Record.driver`: the colours that have yet to study. A pause between two lessons loses neither.
DUE: Final = "lessons_due"


def hand_down(record: Record, fixture: Fixture, previous: Outcome) -> None:
    """Give the learners of a new battle the playbooks that they had in the last."""
    if learners := [colour for colour in COLOURS if record.seats[colour].settings.get(PLAYBOOK)]:
        last = _record_of(previous)
        for colour in learners:
            old = last.seats[_was(colour, fixture, previous)].source
            record.seats[colour] = with_playbook(record.seats[colour], old or "")
        record.driver[DUE] = list(learners)


async def study(file: RecordFile, fixture: Fixture, previous: Outcome, purse: Purse) -> None:
    """Let each learner rewrite its playbook. That is logged and paid for as part of the coming battle."""
    record = file.record
    due = record.driver.get(DUE)
    if not isinstance(due, list) or record.log:
        return
    for colour in [colour for colour in COLOURS if colour in due]:
        seat = record.seats[colour]
        told = await asyncio.to_thread(account, _record_of(previous), _was(colour, fixture, previous))
        with closing(open_logbook(file.beside(".logs.db"))) as db:
            answer = await Asker(seat, purse, db).ask([llm.user(playbook_request(seat.source or "", told))])
        # A model that says nothing keeps what it had.
        record.seats[colour] = with_playbook(seat, answer.text.strip()[:PLAYBOOK_LENGTH] or seat.source or "")
        record.usage[colour].add(answer.spend)
        record.spends.append((0, colour, answer.spend))
        due.remove(colour)
        file.save()


def _was(colour: Colour, fixture: Fixture, previous: Outcome) -> Colour:
    """The colour that this seat's player had in the previous battle."""
    return colour if fixture.a_plays == previous.fixture.a_plays else other(colour)


def _record_of(outcome: Outcome) -> Record:
    assert outcome.battle and outcome.battle.path, "only a finished battle is learned from"
    return read_record(outcome.battle.path)
