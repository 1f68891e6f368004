"""A battle with outside seats, played through the six tools without a server."""

import json

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.store import parse_record
from arena_core.sim.reveal import reveal
from arena_core.sim.scale import METER, SCRAP
from arena_core.sim.staging import stage


class Table:
    """Opens at round 1 unless `opener` is None. Blue is the seat that the short methods speak for."""

    def __init__(self, opener="industry", red="scripted", **settings):
        self.seat(new_record("seat", red, Settings(**settings)))
        if opener:
            self.end([{"opener": opener}])

    def seat(self, record):
        self.engine, self.record = Engine(record), record
        self.blue, self.red = self.engine.seats.values()

    def stage(self, *kinds, at=(14, 40), side=0, scrap=None, meter=None):
        """Conjure things for a side, in its own frame, and start the turn afresh. This will not replay."""
        owner = self.engine.world.sides[side]
        made = [
            stage(owner, name, (at[0] + 4 * index * (name in self.record.rules.buildings), at[1]))
            for index, name in enumerate(kinds)
        ]
        if scrap is not None:
            owner.scrap = scrap * SCRAP
        if meter is not None:
            owner.meter = meter * METER
        reveal(self.engine.world)
        for seat in self.engine.seats.values():
            seat.turn.entry.wait = 0
            seat.begin(self.engine.round, "", can_wait=True)
        return [thing.id for thing in made]

    def say(self, tool, **arguments):
        return self.blue.call(tool, arguments).text

    def give(self, *orders):
        """The results of these orders."""
        self.say("orders", orders=list(orders))
        return self.blue.turn.entry.results[-len(orders) :]

    def end(self, orders=None, tool="end_round", **arguments):
        """End blue's round, and play until its next turn. Returns that observation."""
        self.say(tool, orders=orders, round=self.engine.round, **arguments)
        while not self.blue.open and not self.engine.over:
            self.engine.play_round()
        return self.blue.observation()

    def data(self):
        return json.loads(self.blue.observation("json"))

    def commands(self):
        return self.blue.turn.ledger.commands


def reread(record):
    """The record as another process would get it from disk."""
    return parse_record(record.model_dump_json(), "record")
