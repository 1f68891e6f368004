"""The enemy on a side's own film: only its contacts, where and when it saw them."""

from dataclasses import dataclass

from arena_core.sim.things import Contact, Thing
from arena_server.viewer.film.reel import Reel, key_of
from arena_server.viewer.film.things import ANCHORED, FLYING, ThingTrack


@dataclass(slots=True)
class FilmedContact:
    key: int
    place: tuple[int, int]
    state: tuple[int, int, int] = (100, 0, 0)


class ContactTrack:
    def __init__(self, reel: Reel) -> None:
        self._reel = reel
        self._side = reel.world.sides[reel.frame]
        self._kinds = {name: number for number, name in enumerate(reel.world.kinds)}
        self._known: dict[int, FilmedContact] = {}
        self._in_sight: dict[int, FilmedContact] = {}

    def note_beat(self) -> None:
        reel, before = self._reel, self._in_sight
        self._in_sight = {}
        steps: list[int] = []
        for contact in self._side.visible:
            if not contact.seen:
                continue
            place = reel.place(reel.frame, contact.x, contact.y)
            filmed = self._in_sight[contact.id] = self._known.get(contact.id) or self._meet(contact, place)
            if place != filmed.place:
                steps += filmed.key, place[0] - filmed.place[0], place[1] - filmed.place[1]
                filmed.place = place
            state = (contact.health, 0, FLYING * contact.flying + ANCHORED * contact.anchored)
            if state != filmed.state:
                filmed.state = state
                reel.add("states", filmed.key, *state)
        if steps:
            reel.add("moves", *steps)
        killed = self._killed()
        self._in_sight |= {number: before[number] for number in killed if number in before}
        if glimpsed := sorted(before.keys() ^ self._in_sight.keys()):
            reel.add("seen", *(self._known[number].key for number in glimpsed))

    def _meet(self, contact: Contact, place: tuple[int, int]) -> FilmedContact:
        reel = self._reel
        filmed = self._known[contact.id] = FilmedContact(reel.contact_key(reel.frame, contact), place)
        reel.add("born", filmed.key, contact.id, self._kinds[contact.kind.name], *place)
        reel.add("aliases", filmed.key, contact.id)
        return filmed

    def note_shots(self, own: ThingTrack) -> None:
        """Those that pass between the side's things and enemies in its sight."""
        reel = self._reel
        for shooter, weapon, victim in self._side.shots:
            if not weapon.shell_speed and shooter.id in own.filmed and (enemy := self._filmed(victim)):
                reel.add("shots", key_of(reel.frame, shooter), enemy.key, weapon.damage)
        # Sorted, since the order in which the enemy fires is the order in which it made its units.
        for shot in sorted(
            (enemy.key, key_of(reel.frame, victim), weapon.damage)
            for shooter, weapon, victim in self._side.foe.shots
            if not weapon.shell_speed and victim.id in own.filmed and (enemy := self._filmed(shooter))
        ):
            reel.add("shots", *shot)

    def note_kills(self) -> None:
        for number in self._killed():
            if filmed := self._in_sight.pop(number, None):
                self._reel.add("gone", filmed.key, *filmed.place, 1)

    def _killed(self) -> list[int]:
        return [event.id for event in self._side.events if event.what == "killed"]

    def _filmed(self, enemy: Thing) -> FilmedContact | None:
        return self._in_sight.get(enemy.contact.id) if enemy.contact else None
