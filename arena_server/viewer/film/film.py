"""The film of one battle, cut a reel at a time, and able to go on as its record grows."""

from collections.abc import Iterator
from typing import Any, Final

from arena_core.analysis.chronicle import Chronicler
from arena_core.analysis.review import Review
from arena_core.chance.model import why_uncalibrated
from arena_core.records.checkpoints import ending
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Record
from arena_core.sim.scale import BEAT
from arena_core.sim.world import World
from arena_server.viewer.film.fog import FogTrack
from arena_server.viewer.film.forces import ForcesTrack
from arena_server.viewer.film.ground import GroundTrack
from arena_server.viewer.film.header import header
from arena_server.viewer.film.reel import Reel
from arena_server.viewer.film.review import refusals, shown_review
from arena_server.viewer.film.things import ThingTrack
from arena_server.viewer.film.turns import Turns

REEL_TICKS: Final = 100


class Film:
    def __init__(self, record: Record, review: Review | None = None) -> None:
        self.record = record
        self.review = review
        self.reels: list[dict[str, Any]] = []
        self._replay = Replay(record)
        self._ticks: Iterator[World] | None = self._worlds()
        self._deployed = False
        self._chronicler = Chronicler(record)
        self._reel = reel = Reel(self._replay.world)
        self._things = [ThingTrack(reel, side) for side in (0, 1)]
        self._forces = [ForcesTrack(reel, side) for side in (0, 1)]
        self._fogs = [FogTrack(reel, side) for side in (0, 1)]
        self._ground = GroundTrack(reel)
        self._turns = Turns(reel)

    @property
    def diverged(self) -> int | None:
        """The tick by which the replay is known to differ from the record."""
        world = self._replay.world
        if self._replay.diverged is None and self._ticks is None and ending(world) != self.record.end:
            return world.tick
        return self._replay.diverged

    def roll(self) -> bool:
        """Cut the next reel. False if there was none to cut."""
        rolled = False
        for world in self._ticks or ():
            rolled = True
            self._see(world)
            if world.tick and world.tick % REEL_TICKS == 0 and world.tick < self.record.tick:
                break
        else:
            self._ticks = None
        if rolled:
            self.reels.append(self._reel.cut())
        return rolled

    def extend(self, record: Record) -> bool:
        """Go on with a later state of the same record. False, with nothing done, if it is another battle."""
        old = self.record
        same = all(getattr(old, name) == getattr(record, name) for name in ("id", "seed", "rules", "terrain"))
        if not same or record.tick < old.tick or record.hashes[: len(old.hashes)] != old.hashes:
            return False
        self.record = self._chronicler.record = self._replay.record = record
        if (record.tick, record.openers) != (old.tick, old.openers):
            self._ticks = self._worlds()
        return True

    def delivery(self, first: int = 0, most: int | None = None, with_header: bool = True) -> dict[str, Any]:
        """What a page needs that already has the reels before `first`."""
        reels = self.reels[first:][:most]
        caught_up = self._ticks is None and first + len(reels) >= len(self.reels)
        delivery: dict[str, Any] = {
            "stamp": "",
            "reels": reels,
            "diverged": self.diverged,
            "caughtUp": caught_up,
            "live": False,
            "thinking": [None, None],
        }
        if with_header:
            delivery["header"] = header(self.record)
            delivery["review"] = self.review and shown_review(self.review)
            delivery["refusals"] = refusals(self.record)
            delivery["uncalibrated"] = why_uncalibrated(self.record)
        if reels or with_header:
            delivery["chance"] = list(self._chronicler.chances())
            delivery["losses"] = [forces.losses() for forces in self._forces]
            delivery["chronicle"] = [
                {
                    "tick": it.tick,
                    "until": it.until,
                    "kind": it.kind,
                    "side": it.side and COLOURS.index(it.side),
                    "text": it.text,
                }
                for it in self._chronicler.moments()
            ]
        return delivery

    def _worlds(self) -> Iterator[World]:
        world = self._replay.world
        if not self.record.openers:
            yield world  # There are bases to look at while the players pick.
        elif self._deployed:
            self._turns.note(self.record)  # The orders given at the last tick came only with this record.
        for world in self._replay.ticks():
            self._deployed = True
            yield world

    def _see(self, world: World) -> None:
        self._chronicler.see(world)
        blue, red = self._things
        on_beat = world.tick % BEAT == 0 or bool(world.reason)
        changed = [side for side in (0, 1) if self._things[side].changed() or on_beat]
        for side in changed:
            self._things[side].note_arrivals()
            self._forces[side].note_arrivals()
        blue.note_shots(red)
        red.note_shots(blue)
        for side in changed:
            self._things[side].note_departures()
        self._ground.note_tick()
        self._turns.note(self.record)
        if on_beat:
            for things, forces, fog in zip(self._things, self._forces, self._fogs, strict=True):
                things.note_beat()
                things.note_glimpses()
                forces.note_beat()
                fog.note()
            self._ground.note_beat()
