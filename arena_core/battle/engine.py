"""Plays a battle in rounds. It starts from a record, new or unfinished, and keeps that record up to date."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from arena_core.battle.agent import Agent
from arena_core.battle.copying import copy_of, copy_record
from arena_core.battle.seat import EngineSeat
from arena_core.chance.adjudication import Adjudicator, checked
from arena_core.chance.model import sampled_chance
from arena_core.errors import BadInput
from arena_core.orders.placement import place
from arena_core.players.player import Player
from arena_core.players.python import NamedAgent
from arena_core.players.specs import handicap_of, player_for
from arena_core.records.checkpoints import impose, is_checkpoint, mark, standing
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Colour, Entry, Record, Spend, Standing, Usage, other
from arena_core.records.versions import relabel
from arena_core.sim.commands import Command
from arena_core.sim.construct import is_ready
from arena_core.sim.start import deploy
from arena_core.sim.step import step
from arena_core.sim.world import World
from arena_core.staged.points import scored
from arena_core.text import clock, one_line, printable

OUTPUT_KEPT = 2000  # characters of what a bot prints in a round


@contextmanager
def _whole_rounds(record: Record) -> Iterator[None]:
    """A round that breaks off leaves no trace, so that the record can still be saved and resumed."""
    before = record.tick, record.end, record.openers
    trails: list[list[Any]] = [record.turns, record.hashes, record.radio, record.log, record.timeline]
    lengths = [len(trail) for trail in trails]
    try:
        yield
    except BaseException:
        record.tick, record.end, record.openers = before
        for trail, length in zip(trails, lengths, strict=True):
            del trail[length:]
        raise


def note_checkpoint(record: Record, world: World) -> None:
    """At a checkpoint, bring the record up to this tick."""
    if is_checkpoint(world):
        mark(record, world)
        record.timeline[-1].chance = None if record.drill else sampled_chance(world)


def _player_of(record: Record, colour: Colour) -> Player | None:
    """None for a seat that is played from outside."""
    info = record.seats[colour]
    if record.end and info.kind in ("ai", "bot", "py"):
        return Player()  # It will be asked nothing, so it need remember nothing.
    if info.kind != "py":
        return player_for(record, colour)
    if not isinstance(info, NamedAgent):
        raise BadInput(f"{one_line(info.player)} plays {colour}, and must be named again to go on.")
    return Agent(info, colour)


class Engine:
    def __init__(
        self,
        record: Record,
        stand_ins: Mapping[Colour, Player] | None = None,
        observers: Sequence[Callable[[World], None]] = (),
    ) -> None:
        """A stand-in plays in place of the player that the record names.

        Observers see the world in round 0, with the openers, and after each tick, past ones included.
        """
        replay = Replay(record)
        self.record = record
        self.changes = [] if record.end else relabel(record)  # since it was last played
        self.world = replay.world
        self.round = 0
        self.seats = {colour: EngineSeat(record, self.world, colour) for colour in COLOURS}
        self._players: dict[Colour, Player] = {}
        self._forfeits: set[Colour] = set()
        self._adjudicator = Adjudicator() if record.adjudicate and not record.end else None
        self._observers = list(observers)
        for observe in observers:
            observe(self.world)
        try:
            for colour in COLOURS:
                if player := (stand_ins or {}).get(colour) or _player_of(record, colour):
                    self._players[colour] = player
            self._recall(replay)
        except BaseException:
            self.close()
            raise

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def over(self) -> bool:
        return self.record.end is not None

    @property
    def outside(self) -> list[Colour]:
        """The sides that the arena does not play itself."""
        return [colour for colour in COLOURS if colour not in self._players]

    @property
    def agents(self) -> dict[Colour, Agent]:
        return {colour: player for colour, player in self._players.items() if isinstance(player, Agent)}

    def waiting_for(self) -> list[Colour]:
        return [colour for colour in self.outside if self.seats[colour].open]

    def copy(self) -> "Engine":
        agents = {id(agent): agent.copy() for agent in self.agents.values()}
        return copy_of(self, {id(self.record): copy_record(self.record), **agents})

    def standing(self, colour: Colour) -> Standing:
        return standing(self.world.sides[COLOURS.index(colour)])

    def spend(self, colour: Colour, number: int, spend: Spend) -> None:
        self.seats[colour].spend(number, spend)

    def fault(self, colour: Colour, fault: str) -> None:
        self.seats[colour].turn.entry.faults.append(fault)

    def forfeit(self, colour: Colour) -> None:
        self._forfeits.add(colour)
        self.seats[colour].turn.ended = True

    def play_out(self) -> None:
        while not self.over:
            self.play_round()

    def close(self) -> None:
        for player in self._players.values():
            player.close()

    def play_round(self) -> None:
        """Close the round, whoever is still thinking, run its ticks, and open the next."""
        if self.over:
            return
        with _whole_rounds(self.record):
            self._play_round()

    def _play_round(self) -> None:
        record, world = self.record, self.world
        for colour, player in self._players.items():
            self._let_play(self.seats[colour], player)
        commands = [self._close_turn(seat) for seat in self.seats.values()]
        if self.round == 0:
            self._deploy()
            # Round 0 takes no time, unless a side gives up in it.
            last = 1 if any(commands) else 0
        else:
            last = world.tick + record.round
            for index, colour in enumerate(() if record.drill else COLOURS):
                if world.sides[index].handicap != (income := handicap_of(record.seats[colour])):
                    commands[index].insert(0, Command("handicap", count=income))
        while world.tick < last and not world.reason:
            self._play_tick(commands)
            commands = [[], []]
        record.tick = world.tick
        if record.drill and world.reason:
            record.drill = scored(record.drill, world.sides[0])
            impose(record, world, "drill", None)
        if not self.over:
            self._judge()
            if self.over:
                record.timeline[-1].chance = sampled_chance(world)
        if not self.over:
            self._open_round()

    def _judge(self) -> None:
        """Between two rounds: end the battle, if its record asks for an ending that is now due."""
        if self._adjudicator and (winner := self._adjudicator.see(self.world)):
            impose(self.record, self.world, "adjudicated", winner)
        elif self.record.bench:
            self.record.bench = bench = checked(self.record.bench, self.world)
            if bench.hopeless and not bench.whole:
                impose(self.record, self.world, "stopped", None)

    def _let_play(self, seat: EngineSeat, player: Player) -> None:
        if isinstance(player, Agent):
            if seat.open:
                player.play(seat)
            return
        turn = player.take_turn(seat.turn.observation)
        entry = seat.turn.entry
        entry.faults += turn.faults
        entry.output = printable(turn.output)[:OUTPUT_KEPT]
        try:
            seat.turn.give(turn.orders)
        except BadInput as error:
            entry.faults.append("rubbish")
            entry.output += str(error)
        seat.turn.end(turn.notes, turn.radio)

    def _close_turn(self, seat: EngineSeat) -> list[Command]:
        record, turn, entry = self.record, seat.turn, seat.turn.entry
        commands = [Command("forfeit")] if seat.colour in self._forfeits else []
        if entry.round != self.round:
            return commands
        turn.ended = True
        entry.missed = bool(record.clock) and not turn.seen and seat.colour not in self._players
        entry.usage = None
        # Only a side's own spends are in order: under a clock, the other's may come rounds late.
        for number, colour, spend in reversed(record.spends if record.usage[seat.colour].responses else []):
            if colour == seat.colour:
                if number < self.round:
                    break
                entry.usage = (entry.usage or Usage()).add(spend)
        record.log.append(entry)
        if entry.radio:
            record.radio.append((self.tick, seat.colour, entry.radio))
        return (turn.ledger.commands if entry.results else []) + commands

    def _deploy(self) -> None:
        record = self.record
        record.openers = {
            colour: record.dealt.get(colour) or seat.turn.ledger.opener or record.rules.start.opener
            for colour, seat in self.seats.items()
        }
        deploy(self.world, [record.openers[c] for c in COLOURS], [record.income[c] for c in COLOURS])
        note_checkpoint(record, self.world)
        self._hear()

    def _play_tick(self, commands: list[list[Command]]) -> None:
        world, tick = self.world, self.world.tick
        for index, colour in enumerate(COLOURS):
            player = self._players.get(colour)
            if player is not None and player.every and tick % player.every == 0 and self.round:
                commands[index] += player.act(self.seats[colour].view())
            if is_ready(world.sides[index]):
                commands[index].append(place(self.seats[colour].view()))
            if commands[index]:
                self.record.turns.append((tick, colour, commands[index]))
        step(world, commands)
        self._hear()
        note_checkpoint(self.record, world)

    def _hear(self) -> None:
        for observe in self._observers:
            observe(self.world)
        blue, red = self.world.sides
        if blue.events or red.events:
            self.seats["blue"].events += blue.events
            self.seats["red"].events += red.events

    def _open_round(self) -> None:
        self.round += 1
        for colour, seat in self.seats.items():
            can_wait = self.record.seats[colour].kind not in ("ai", "scripted", "bot")
            seat.begin(self.round, self._last_line(other(colour)), can_wait)

    def _last_line(self, colour: Colour) -> str:
        """What the enemy hears of this side: under open radio, its last line from an earlier round."""
        if self.record.open_radio:
            for entry in reversed(self.record.log):
                if entry.side == colour and entry.round < self.round and entry.radio:
                    return entry.radio
        return ""

    def _recall(self, replay: Replay) -> None:
        """Rebuild the world from the commands, and what seats and players remember from its views."""
        record = self.record
        # A branch's players start at the branch: the notes and plans before it were someone else's.
        first = record.round_at(record.branch.tick) if record.branch else 0
        entries = {(entry.round, entry.side): entry for entry in record.log if entry.round >= first}
        if record.openers:
            self._recall_turns(entries)
        for world in replay.ticks():
            if replay.diverged is not None:
                raise BadInput(
                    f"This record diverges at {clock(replay.diverged)}, so it cannot be played on."
                )
            self._hear()
            past = world.tick < record.tick
            if world.tick % record.round == 0 and not world.reason:
                if self._adjudicator:
                    self._adjudicator.see(world)
                self._open_round()
                if past:
                    self._recall_turns(entries)
            for colour, player in self._players.items():
                if past and self.round >= first and player.every and world.tick % player.every == 0:
                    player.act(self.seats[colour].view())
        if not self.over and (self.world.reason or self.world.tick % record.round):
            raise BadInput("This record stops in the middle of a round, so it cannot be played on.")

    def _recall_turns(self, entries: dict[tuple[int, Colour], Entry]) -> None:
        for colour, seat in self.seats.items():
            entry = entries.get((self.round, colour))
            if entry is not None:
                if colour in self._players:
                    self._players[colour].recall_turn(seat.turn.observation, entry.faults)
                seat.turn.entry = entry
            seat.turn.ended = True
