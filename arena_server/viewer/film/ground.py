"""All on film that is not a unit or a building: ore, shells, blasts, strikes, drops, Uplinks and funds."""

from collections.abc import Sequence
from typing import Final

from arena_core.sim.harvest import income_of
from arena_core.sim.scale import FULL_BAR, METER, SCRAP, TILE, span, ticks
from arena_core.sim.things import Shell
from arena_core.sim.world import Side
from arena_server.viewer.film.reel import GRAIN, Reel

ORE_LEVELS: Final = 15
TRUTH: Final = 2  # whose ore, after the two sides' memories of it

_OWNERS: Final = {1: 0, -1: 1, 0: None}


class GroundTrack:
    def __init__(self, reel: Reel) -> None:
        self._reel = reel
        self._ore = [dict(reel.world.board.ore) for _ in range(TRUTH + 1)]
        self._falling: list[list[object]] = [[], []]

    def note_tick(self) -> None:
        reel, world = self._reel, self._reel.world
        for index, side in enumerate(world.sides):
            for name, x, y, radius in side.blasts:
                self._note_blast(index, name if name in world.rules.calldowns else "splash", x, y, radius)
            for shell in side.shells:
                if shell not in self._falling[index]:
                    self._note_shell(index, shell, reel.place(index, shell.gun.owner.x, shell.gun.owner.y))
            for strike in side.strikes:
                if strike not in self._falling[index]:
                    place = reel.place(index, *world.board.centre(strike.tile))
                    radius = span(world.rules.calldowns[strike.kind].radius) * GRAIN // TILE
                    reel.add("strikes", index, strike.lands + 1, strike.kind, *place, radius)
            self._falling[index] = [*side.shells, *side.strikes]

    def _note_blast(self, index: int, cause: str, x: int, y: int, radius: int) -> None:
        self._reel.add("blasts", index, cause, *self._reel.place(index, x, y), radius * GRAIN // TILE)

    def _note_shell(self, index: int, shell: Shell, start: tuple[int, int]) -> None:
        self._reel.add("shells", index, shell.lands + 1, *start, *self._reel.place(index, shell.x, shell.y))

    def note_beat(self) -> None:
        world = self._reel.world
        blue, red = world.sides
        for who, ore in enumerate((blue.known_ore, red.known_ore, blue.ore)):
            self._note_ore(who, ore)
        uplinks = [(_OWNERS[link.owner], link.bar * 100 // FULL_BAR, link.contested) for link in blue.uplinks]
        self._note_changes(uplinks, [funds_of(side) for side in world.sides])

    def _note_changes(self, uplinks: Sequence[object], funds: Sequence[object]) -> None:
        reel, world = self._reel, self._reel.world
        warning = ticks(world.rules.drops.warning)
        drops = [
            (
                *reel.place(reel.frame, *world.board.centre(crate.tile)),
                crate.prize,
                crate.lands - warning,
                crate.lands,
            )
            for crate in world.sides[reel.frame].crates
        ]
        for table, row in (("drops", [drops]), ("uplinks", [uplinks]), ("funds", funds)):
            if reel.changed(table, row):
                reel.add(table, *row)

    def _note_ore(self, who: int, ore: dict[int, int]) -> None:
        board, written = self._reel.world.board, self._ore[who]
        for tile, left in ore.items():
            if left != written[tile]:
                full = board.ore[tile]
                # Rounded up, so that only a dry tile looks dry.
                before, now = (-(-amount * ORE_LEVELS // full) for amount in (written[tile], left))
                written[tile] = left
                if now != before:
                    flipped = who not in (self._reel.frame, TRUTH)
                    self._reel.add(
                        "ore", who, board.last - tile if flipped else tile, now * 255 // ORE_LEVELS
                    )


def funds_of(side: Side) -> tuple[int, int, int]:
    return side.scrap // SCRAP, income_of(side), side.meter // METER
