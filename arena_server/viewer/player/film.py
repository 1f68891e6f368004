"""The film of what one side sees, in its own frame and ids, with a reel for each round."""

from typing import Any, Final

from arena_core.records.schema import COLOURS, Colour
from arena_core.sim.scale import BEAT, TILE
from arena_core.sim.things import Contact, Shell
from arena_core.sim.world import World
from arena_core.view.look import uplink_view
from arena_server.viewer.film.fog import FogTrack
from arena_server.viewer.film.forces import ForcesTrack
from arena_server.viewer.film.ground import GroundTrack, funds_of
from arena_server.viewer.film.reel import Reel, key_of
from arena_server.viewer.film.things import ThingTrack
from arena_server.viewer.player.contacts import ContactTrack

_BAR_AT_REST: Final = {"ours": 100, "theirs": -100, None: 0}


class SideFilm:
    """The first reel is round 0, and the second the openers."""

    def __init__(self, colour: Colour) -> None:
        self.reels: list[dict[str, Any]] = []
        self._index = COLOURS.index(colour)

    def see(self, world: World) -> None:
        if not self.reels:
            self._set_up(world)
        on_beat = world.tick % BEAT == 0 or bool(world.reason)
        changed = self._own.changed() or on_beat
        if changed:
            self._own.note_arrivals()
        if on_beat:
            self._contacts.note_beat()
        self._contacts.note_shots(self._own)
        self._contacts.note_kills()
        if changed:
            self._own.note_departures()
        self._ground.note_tick()
        if on_beat:
            self._own.note_beat()
            self._forces.note_beat()
            self._fog.note()
            self._ground.note_beat()
        if world.tick % world.round_ticks == 0 or world.reason:
            reel = self._reel.cut()
            for table in ("shells", "blasts"):
                reel[table].sort()  # They come in the order in which the enemy made its guns.
            self.reels.append(reel)

    def _set_up(self, world: World) -> None:
        self._reel = reel = SideReel(world, self._index)
        self._own = ThingTrack(reel, self._index)
        self._contacts = ContactTrack(reel)
        self._forces = ForcesTrack(reel, self._index)
        self._fog = FogTrack(reel, self._index)
        self._ground = SideGroundTrack(reel)


class SideReel(Reel):
    def contact_key(self, side: int, contact: Contact) -> int:
        """From the side's own number for it, since the enemy's would tell how much the enemy has made."""
        return key_of(1 - side, contact)


class SideGroundTrack(GroundTrack):
    """Calldown warnings and drops are public. The enemy's shells and blasts have to be seen."""

    def _note_blast(self, index: int, cause: str, x: int, y: int, radius: int) -> None:
        world, own = self._reel.world, self._reel.frame
        tile = (world.span_x - x) // TILE, (world.span_y - y) // TILE
        if index == own or world.sides[own].sight.covers(*tile):
            super()._note_blast(index, cause, x, y, radius)

    def _note_shell(self, index: int, shell: Shell, start: tuple[int, int]) -> None:
        own, gunner = self._reel.frame, shell.gun.owner.contact
        if index == own:
            super()._note_shell(index, shell, start)
        elif gunner is not None and gunner.seen:
            super()._note_shell(index, shell, self._reel.place(own, gunner.x, gunner.y))

    def note_beat(self) -> None:
        own = self._reel.frame
        side = self._reel.world.sides[own]
        self._note_ore(own, side.known_ore)
        owners = {"ours": own, "theirs": 1 - own, None: None}
        uplinks = []
        for link in (uplink_view(side, uplink) for uplink in side.uplinks):
            bar = _BAR_AT_REST[link.owner] if link.bar is None else link.bar
            uplinks.append((owners[link.owner], -bar if own else bar, link.taking == "contested"))
        self._note_changes(uplinks, [funds_of(side) if index == own else None for index in (0, 1)])
