"""The chronicle for the audience, which sees through the fog."""

from collections.abc import Iterator
from itertools import groupby, islice

from arena_core.analysis.chronicle.clashes import Clash, Loss, biggest_clashes, body, place
from arena_core.analysis.chronicle.moment import Moment, named, tally
from arena_core.analysis.chronicle.outcome import ending, turning_point
from arena_core.chance.model import sampled_chance
from arena_core.records.checkpoints import is_checkpoint
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Colour, Record, other
from arena_core.sim.events import Event
from arena_core.sim.world import World

MOST_CLASHES = 12
MOST_SALES = 4
ASSAULT = 1500  # scrap destroyed, from which it is more than a raid


class Chronicler:
    """Rides along on a replay. Set `record` anew if a live battle's record has grown."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.events: list[tuple[Colour, Event]] = []  # each in its side's frame
        self.diverged: int | None = None  # the tick at which the replay stopped being that battle
        self._tick = -1
        self._chances: list[tuple[int, float]] = []
        self.sales: list[tuple[int, Colour, str]] = []
        self._buildings: list[dict[int, str]] = [{}, {}]  # each side's, by id

    def see(self, world: World) -> None:
        """Take note of one tick."""
        if world.tick > self._tick:
            self._tick = world.tick
            for colour, side in zip(COLOURS, world.sides, strict=True):
                if side.events:
                    self.events += [(colour, event) for event in side.events]
            self._see_sales(world)
            if is_checkpoint(world) and not self.record.drill and stored_chances(self.record) is None:
                self._chances.append((world.tick, sampled_chance(world)))

    def _see_sales(self, world: World) -> None:
        """The world reports no sale, so one is known by a building that has gone unharmed."""
        for colour, side, before in zip(COLOURS, world.sides, self._buildings, strict=True):
            if side.events or len(side.buildings) != len(before):
                lost = {event.id for event in side.events if event.what == "lost"}
                gone = (kind for n, kind in before.items() if n not in side.things and n not in lost)
                self.sales += [(world.tick - 1, colour, kind) for kind in gone]
                before.clear()
                before.update((building.id, building.kind.name) for building in side.buildings)

    def chances(self) -> list[tuple[int, float]]:
        """Blue's win chance every ten seconds: as the record has it, or else as far as the replay has got."""
        return stored_chances(self.record) or self._chances

    def losses(self) -> list[Loss]:
        return [
            Loss.of(event, side, self.tile(side, event), self.record.rules)
            for side, event in self.events
            if event.what == "lost"
        ]

    def moments(self) -> list[Moment]:
        """The story so far."""
        clashes = map(self._clash, biggest_clashes(self.losses(), MOST_CLASHES))
        outcome = (
            turning_point(self.record, self.chances()) if self._tick >= self.record.tick else None,
            ending(self.record),
        )
        moments = [*self._contact(), *self._tech(), *self._sold(), *self._calldowns(), *clashes]
        moments += [moment for moment in outcome if moment and moment.tick <= self._tick]
        if self.diverged is not None:
            text = "The record does not replay from here, so the rest cannot be told."
            moments.append(Moment(self.diverged, self.diverged, "ending", None, None, text))
        return sorted(moments, key=lambda moment: moment.tick)

    def tile(self, side: Colour, event: Event) -> tuple[int, int]:
        """Where one side's event took place, in blue's frame."""
        if side == "blue":
            return event.x, event.y
        building = self.record.rules.buildings.get(event.kind)
        return self.record.terrain.flip(event.x, event.y, building.size if building else 1)

    def _place(self, at: tuple[int, int]) -> str:
        return place(self.record.terrain, at, "blue's", "red's")

    def _contact(self) -> Iterator[Moment]:
        for victim, event in self.events:
            if event.what in ("attacked", "lost"):
                at, attacker = self.tile(victim, event), other(victim)
                who = f"{attacker}'s {event.note}" if event.note else attacker
                text = f"First contact {self._place(at)}: {who} hit {victim}'s {event.kind}."
                yield Moment(event.tick, event.tick, "contact", attacker, at, text)
                return

    def _tech(self) -> Iterator[Moment]:
        """A side's first of each building that has to be unlocked, and of each unit."""
        rules, told = self.record.rules, set[tuple[Colour, str]]()
        for side, event in self.events:
            if event.what == "made" and (side, event.kind) not in told:
                told.add((side, event.kind))
                made, building = body(rules, event.kind), rules.buildings.get(event.kind)
                if building and (building.needs or building.needs_any):
                    text = f"{side.title()} finished {named(event.kind)}."
                elif made.needs or made.vital:
                    text = f"{side.title()} fielded its first {event.kind}."
                else:
                    continue
                yield Moment(event.tick, event.tick, "tech", side, self.tile(side, event), text)

    def _sold(self) -> Iterator[Moment]:
        """Sales that were close in time are told together, and only a side's first few."""
        for side in COLOURS:
            spells = groupby((sale for sale in self.sales if sale[1] == side), lambda sale: sale[0] // 300)
            for _, spell in islice(spells, MOST_SALES):
                ticks, _, kinds = zip(*spell, strict=True)
                yield Moment(ticks[0], ticks[-1], "sale", side, None, f"{side.title()} sold {tally(kinds)}.")

    def _calldowns(self) -> Iterator[Moment]:
        """A side's first of each, with a count of the rest, so that a long battle's story stays short."""
        called = [(side, event.kind, event) for side, event in self.events if event.what == "called"]
        for (side, kind), group in groupby(sorted(called), key=lambda call: call[:2]):
            first, *later = (event for _, _, event in group)
            at = self.tile(side, first)
            again = f", the first of {len(later) + 1}" if later else ""
            text = f"{side.title()} called down {named(kind)} {self._place(at)}{again}."
            yield Moment(first.tick, first.tick, "calldown", side, at, text)

    def _clash(self, clash: Clash) -> Moment:
        where, side = self._place(clash.at), clash.raider or clash.victor
        if side and clash.raider:
            deed = "assault" if clash.cost(other(side)) >= ASSAULT else "raid"
            price = f"for {tally(clash.kinds(side))}" if clash.kinds(side) else "without loss"
            text = f"{side.title()}'s {deed} {where} destroyed {tally(clash.kinds(other(side)))}, {price}."
            return Moment(clash.start, clash.end, "raid", side, clash.at, text)
        lost = "; ".join(
            f"{colour} lost {tally(clash.kinds(colour))}" + (f" ({cost:,} scrap)" if cost else "")
            for colour in COLOURS
            for cost in [clash.cost(colour)]
        )
        text = f"{side.title()} won a fight {where}: {lost}." if side else f"An even fight {where}: {lost}."
        return Moment(clash.start, clash.end, "fight", side, clash.at, text)


def stored_chances(record: Record) -> list[tuple[int, float]] | None:
    """None unless every sample has its chance."""
    chances = [(sample.tick, sample.chance) for sample in record.timeline if sample.chance is not None]
    return chances if len(chances) == len(record.timeline) else None


def chances_of(record: Record) -> list[tuple[int, float]]:
    """Blue's win chance every ten seconds. A record from before edition 2 has to be replayed for it."""
    return stored_chances(record) or follow(record).chances()


def follow(record: Record) -> Chronicler:
    """A chronicler that has seen the whole battle."""
    chronicler, replay = Chronicler(record), Replay(record)
    for world in replay.ticks():
        if replay.diverged is not None:
            chronicler.diverged = replay.diverged
            break
        chronicler.see(world)
    return chronicler


def chronicle(record: Record) -> list[Moment]:
    """Replay a battle and tell its story."""
    return follow(record).moments()
