"""Units and buildings on film: when they come and go, where they are, and what they shoot at."""

from dataclasses import dataclass
from typing import Final

from arena_core.sim.scale import TILE
from arena_core.sim.things import ABOARD, HARVEST, ORDERS, Thing
from arena_server.viewer.film.reel import Reel, key_of

FLYING, ANCHORED, STUNNED, MINING, LADEN = 1, 2, 4, 8, 16
REPAIR: Final = "repair"


@dataclass(slots=True)
class FilmedThing:
    """A thing on the field, as the film last had it."""

    thing: Thing
    place: tuple[int, int]
    state: tuple[int, int, int] = (100, 0, 0)
    doing: str = ""
    seen: bool = False


class ThingTrack:
    """One side's things."""

    def __init__(self, reel: Reel, index: int) -> None:
        self._reel = reel
        self._index = index
        self._side = reel.world.sides[index]
        self._kinds = {name: number for number, name in enumerate(reel.world.kinds)}
        self._counts = (0, 0)
        self.filmed: dict[int, FilmedThing] = {}

    def changed(self) -> bool:
        """Whether anything was made or lost since the last call: a cheap test, for every tick."""
        before, self._counts = self._counts, (self._side.made, len(self._side.things))
        return before != self._counts

    def note_arrivals(self) -> None:
        for number, thing in self._side.things.items():
            if number not in self.filmed and thing.order != ABOARD:
                filmed = self.filmed[number] = FilmedThing(
                    thing, self._reel.place(self._index, thing.x, thing.y)
                )
                self._reel.add("born", self._key(thing), number, self._kinds[thing.kind.name], *filmed.place)
                self._note_state(filmed, moved=False)

    def note_departures(self) -> None:
        gone = [
            filmed.thing
            for filmed in self.filmed.values()
            if not filmed.thing.alive or filmed.thing.order == ABOARD
        ]
        for thing in gone:
            del self.filmed[thing.id]
            place = self._reel.place(self._index, thing.x, thing.y)
            self._reel.add("gone", self._key(thing), *place, int(thing.hp <= 0))

    def note_shots(self, foe: "ThingTrack") -> None:
        for shooter, weapon, victim in self._side.shots:
            if not weapon.shell_speed and shooter.id in self.filmed and victim.id in foe.filmed:
                self._reel.add("shots", self._key(shooter), foe._key(victim), weapon.damage)

    def note_beat(self) -> None:
        """Note what has changed since the last beat."""
        steps: list[int] = []
        for filmed in self.filmed.values():
            thing, (old_x, old_y) = filmed.thing, filmed.place
            x, y = filmed.place = self._reel.place(self._index, thing.x, thing.y)
            moved = x != old_x or y != old_y
            if moved:
                steps += self._key(thing), x - old_x, y - old_y
            if thing.kind.repair and not moved:
                self._note_repair(thing)
            self._note_state(filmed, moved)
        if steps:
            self._reel.add("moves", *steps)

    def note_glimpses(self) -> None:
        """Note what the enemy has gained or lost sight of."""
        glimpsed: list[int] = []
        for filmed in self.filmed.values():
            thing = filmed.thing
            if filmed.seen != (thing.contact is not None and thing.contact.seen):
                filmed.seen = not filmed.seen
                glimpsed.append(self._key(thing))
                if thing.contact and self._reel.changed(("aliases", self._key(thing)), thing.contact.id):
                    self._reel.add("aliases", self._key(thing), thing.contact.id)
        if glimpsed:
            self._reel.add("seen", *glimpsed)

    def _note_state(self, filmed: FilmedThing, moved: bool) -> None:
        thing = filmed.thing
        flags = FLYING * thing.flying + ANCHORED * thing.anchored
        if thing.stunned_until > self._reel.world.tick:
            flags += STUNNED
        elif thing.order == HARVEST and thing.load and thing.depot is None and not moved:
            flags += MINING
        if thing.load or (thing.cargo and any(rider.order == ABOARD for rider in thing.cargo)):
            flags += LADEN
        if (state := (thing.health(), thing.rank, flags)) != filmed.state:
            filmed.state = state
            self._reel.add("states", self._key(thing), *state)
        if thing.queue:
            doing = "making " + ", ".join(job.kind.name for job in thing.queue)
        else:
            doing = "" if thing.kind.size else ORDERS[thing.order]
        if doing != filmed.doing:
            filmed.doing = doing
            self._reel.add("doing", self._key(thing), doing.replace("_", " "))

    def _note_repair(self, mender: Thing) -> None:
        patient = mender.partner
        if patient is not None and patient.id in self.filmed and patient.hp < patient.kind.hp:
            reach = mender.kind.repair_range + patient.kind.radius + TILE // 2
            if (patient.x - mender.x) ** 2 + (patient.y - mender.y) ** 2 <= reach * reach:
                self._reel.add("shots", self._key(mender), self._key(patient), REPAIR)

    def _key(self, thing: Thing) -> int:
        return key_of(self._index, thing)
