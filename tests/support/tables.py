"""A match with outside seats, played through the six tools without a server."""

import json

from arena_core.match.match import Match
from arena_core.match.setup import Setup, new_record
from arena_core.match.store import parse_record
from arena_core.sim.reveal import reveal
from arena_core.sim.scale import METER, SCRAP


class Table:
    """Opens at round 1 unless `opener` is None. Blue is the seat that the short methods speak for."""

    def __init__(self, opener="industry", red="scripted", **setup):
        self.seat(new_record(Setup("seat", red, **setup)))
        if opener:
            self.end([{"opener": opener}])

    def seat(self, record):
        self.match, self.record = Match(record), record
        self.blue, self.red = self.match.seats.values()

    def stage(self, *kinds, at=(14, 40), side=0, scrap=None, meter=None):
        """Conjure things for a side, in its own frame, and start the turn afresh. This will not replay."""
        world = self.match.world
        owner = world.sides[side]
        tile = world.board.tile(*at)
        made = [
            owner.add_building(kind, tile + 4 * index) if kind.size else owner.add_unit(kind, tile)
            for index, kind in enumerate(world.kinds[name] for name in kinds)
        ]
        if scrap is not None:
            owner.scrap = scrap * SCRAP
        if meter is not None:
            owner.meter = meter * METER
        reveal(world)
        for seat in self.match.seats.values():
            seat.turn.entry.wait = 0
            seat.begin(self.match.round, "", can_wait=True)
        return [thing.id for thing in made]

    def say(self, tool, **arguments):
        return self.blue.call(tool, arguments).text

    def give(self, *orders):
        """The results of these orders."""
        self.say("orders", orders=list(orders))
        return self.blue.turn.entry.results[-len(orders) :]

    def end(self, orders=None, tool="end_round", **arguments):
        """End blue's round, and play until its next turn. Returns that observation."""
        self.say(tool, orders=orders, round=self.match.round, **arguments)
        while not self.blue.open and not self.match.over:
            self.match.play_round()
        return self.blue.observation()

    def data(self):
        return json.loads(self.blue.observation("json"))

    def commands(self):
        return self.blue.turn.ledger.commands


def reread(record):
    """The record as another process would get it from disk."""
    return parse_record(record.model_dump_json(), "record")
