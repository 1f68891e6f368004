"""The battles that a forged bot plays: practice that its author hears of, and a test that it never does."""

import errno
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from arena_core.analysis.chronicle import chronicle, chronicle_text
from arena_core.analysis.review.own_side import own_review
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play, play_saving
from arena_core.maps.load import MAP_NAMES
from arena_core.records.schema import COLOURS, Colour, Record, SeatInfo, other
from arena_core.records.store import RecordFile, read_record
from arena_core.records.summary import Summary
from arena_core.rules.model import Rules


class ForgeBattle(NamedTuple):
    """One battle of the bot, which plays `colour`."""

    colour: Colour
    bot: SeatInfo
    opponent: SeatInfo
    settings: Settings
    rules: Rules
    folder: Path
    told: bool  # whether the bot's author is to hear the story


class ForgeResult(NamedTuple):
    colour: Colour
    battle: Summary
    faults: int
    report: str


@dataclass(frozen=True)
class ForgePlan:
    opponents: tuple[SeatInfo, ...]
    practice: int  # battles against each opponent
    pairs: int  # mirror pairs against each opponent, in the test
    settings: Settings  # its map is not used, and its seed is the first
    rules: Rules  # read once, so that editing their file meanwhile has no effect

    def practice_battles(self, bot: SeatInfo, folder: Path) -> Iterator[ForgeBattle]:
        """The same for every version, so that their scores compare. One map in two is random."""
        for number, opponent in enumerate(self.opponents * self.practice):
            lap, place = divmod(number, len(self.opponents))
            terrain = "random" if (lap + place) % 2 else MAP_NAMES[number // 2 % len(MAP_NAMES)]
            # Colours never matter, and a chronicle gives tiles as blue sees them.
            yield ForgeBattle(
                "blue", bot, opponent, self._settings(terrain, number), self.rules, folder, told=True
            )

    def test_battles(self, bot: SeatInfo, folder: Path) -> Iterator[ForgeBattle]:
        """Its seeds begin where those of practice end, and each makes a map of its own."""
        for number, opponent in enumerate(self.opponents * self.pairs, len(self.opponents) * self.practice):
            for colour in COLOURS:
                yield ForgeBattle(
                    colour, bot, opponent, self._settings("random", number), self.rules, folder, told=False
                )

    def _settings(self, terrain: str, number: int) -> Settings:
        return replace(self.settings, map=terrain, seed=self.settings.seed + number)


def play_battle(planned: ForgeBattle) -> ForgeResult:
    """Play it and keep its record, unless an earlier run did. This is a worker's job."""
    name = f"{planned.settings.map}-{planned.settings.seed}-{planned.colour}"
    path = planned.folder / f"{name}.json"
    record = read_record(path) if path.exists() else None
    if not (record and record.end):
        record = _play(planned, path)
    faults = sum(bool(entry.faults) for entry in record.log if entry.side == planned.colour)
    report = "\n".join(_report(record, planned.colour)) if planned.told else ""
    return ForgeResult(planned.colour, Summary.of(record, path if path.exists() else None), faults, report)


def _play(planned: ForgeBattle, path: Path) -> Record:
    seats = {planned.colour: planned.bot, other(planned.colour): planned.opponent}
    record = new_record(seats["blue"], seats["red"], planned.settings, planned.rules)
    record.id = path.stem
    if record.has("py"):
        return read_record(play_saving(record, planned.folder, path if path.exists() else None))
    play(record)
    try:
        RecordFile.create(record, planned.folder).close()
    except OSError as error:
        if error.errno != errno.EFBIG:  # A wordy bot's battle still counts, though it cannot be kept.
            raise
    return record


def _report(record: Record, colour: Colour) -> Iterator[str]:
    yield f"Your bot as {colour} against {record.seats[other(colour)].player}, on the map {record.map}:"
    # The turning point rests on the win chance, which no player is shown.
    yield chronicle_text(moment for moment in chronicle(record) if moment.kind != "turning_point")
    yield own_review(record, colour)
    for sample in record.timeline[12:73:12]:
        ours, theirs = getattr(sample, colour), getattr(sample, other(colour))
        yield (
            f"Minute {sample.tick // 600}: army {ours.army} against {theirs.army}, "
            f"income {ours.income} against {theirs.income}, {ours.scrap} scrap unspent."
        )
    entries = [entry for entry in record.log if entry.side == colour]
    yield from _commonest("Error", ((e.round, e.output.rpartition("\n")[2]) for e in entries if e.faults))
    yield from _commonest("Refused", ((e.round, r.message) for e in entries for r in e.results if not r.ok))
    if printed := "\n".join(entry.output for entry in entries if entry.output and not entry.faults):
        yield f"The end of what it printed:\n{printed[-500:]}"


def _commonest(title: str, said: Iterable[tuple[int, str]]) -> Iterator[str]:
    rounds: dict[str, int] = {}
    times: Counter[str] = Counter()
    for round, text in said:
        rounds.setdefault(text, round)
        times[text] += 1
    for text, count in times.most_common(3):
        yield f"{title} x{count}, first in round {rounds[text]}: {text[:400]}"
