"""What one side sees and remembers, on film. It is read from the world, so it is that side's fog exactly."""

import re
from typing import Final

from arena_server.viewer.film.reel import Reel

_RUN: Final = re.compile("0+|1+")


class FogTrack:
    def __init__(self, reel: Reel, index: int) -> None:
        self._reel = reel
        self._index = index
        self._kinds = {name: number for number, name in enumerate(reel.world.kinds)}
        self._bits = 0

    def note(self) -> None:
        self._note_sight()
        side = self._reel.world.sides[self._index]
        memories = [
            (
                self._reel.contact_key(self._index, contact),
                contact.id,
                self._kinds[contact.kind.name],
                *self._reel.place(self._index, contact.x, contact.y),
                contact.health,
            )
            for contact in side.landmarks
            if not contact.seen and not contact.dead
        ]
        if self._reel.changed(("memories", self._index), memories):
            self._reel.add("memories", self._index, memories)

    def _note_sight(self) -> None:
        world = self._reel.world
        bits = int.from_bytes(world.sides[self._index].sight.bits, "little")
        turned, self._bits = bits ^ self._bits, bits
        if not turned:
            return
        optics = world.optics
        padded = f"{turned:0{optics.bit[-1] + 1}b}"[::-1]
        tiles = "".join(padded[start : start + optics.width] for start in optics.bit[:: optics.width])
        tiles = (tiles[::-1] if self._index != self._reel.frame else tiles).rstrip("0")
        skipped = [0] if tiles.startswith("1") else []
        self._reel.add("sight", self._index, *skipped, *map(len, _RUN.findall(tiles)))
