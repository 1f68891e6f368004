"""A short battle with a planted blunder, and its review."""

from functools import cache

from arena_core.analysis.habits.rounds import RoundWatcher, seen_rounds
from arena_core.analysis.review import review
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.schema import other
from arena_core.text import TICKS_PER_SECOND
from support.watching import MARKUP, saved

SALE_ROUND, LAST_ROUND = 2, 4
NOTES = f"Cash is king \x1b[2J [bold]now[/bold] {MARKUP}"


def played(turn, rounds, **settings):
    """Two outside players. `turn(colour, round, view)` gives the arguments of `end_round`."""
    engine = Engine(new_record("seat:Ada", "seat:Bob", Settings(**{"map": "proving-grounds"} | settings)))
    while not engine.over and engine.round <= rounds:
        for colour in engine.waiting_for():
            seat = engine.seats[colour]
            seat.observation()
            seat.call("end_round", turn(colour, engine.round, seat.view()))
        engine.play_round()
    return engine.record


def scripted_battle(rounds, blue=None, red=None, **settings):
    """Each side's orders are given by round."""
    orders = {"blue": blue or {}, "red": red or {}}
    return played(lambda colour, round, _: {"orders": orders[colour].get(round, [])}, rounds, **settings)


@cache
def _sellout(seller):
    def turn(colour, round, view):
        if round == 0:
            return {"orders": [{"opener": "blitz"}]}
        if round == 1:
            return {"orders": [{"produce": "harvester", "count": 2}, {"produce": "stinger", "count": 3}]}
        if colour == other(seller):
            return {"orders": []}
        if round == SALE_ROUND:
            [factory] = [one.id for one in view.buildings if one.kind.name == "fab-plant"]
            return {"orders": [{"sell": f"#{factory}"}, {"produce": "teapot"}], "notes": NOTES}
        return {"orders": [{"resign": True}] * (round == LAST_ROUND)}

    return played(turn, LAST_ROUND)


def sellout(seller="red"):
    """Both sides open alike. Then one sells its only factory, and soon resigns."""
    return _sellout(seller).model_copy(deep=True)


@cache
def _review(seller):
    return review(sellout(seller))


def sellout_review(seller="red"):
    return _review(seller).model_copy(deep=True)


def the_sale(seller="red"):
    return next(mistake for mistake in sellout_review(seller).mistakes if mistake.kind == "sale")


def reviewed(path):
    """Saves the sellout there, with its review beside it."""
    saved(sellout_review(), path.with_suffix(".review"))
    return saved(sellout(), path)


def blue_rounds(scene, seconds, commands=None):
    """A staged scene from its start, as blue saw it. Its commands are given by the second."""
    record = new_record("seat", "seat", Settings())
    record.tick = seconds * TICKS_PER_SECOND
    record.turns = [(second * TICKS_PER_SECOND, "blue", given) for second, given in (commands or {}).items()]
    watcher = RoundWatcher(record)
    while scene.seconds < seconds:
        watcher.see(scene.world)
        scene.blue.commands += (commands or {}).get(scene.seconds, [])
        scene.tick()
    return watcher.rounds["blue"]


def rounds_of(orders, last=8):
    """Blue's, after it opens with blitz. `orders(round, view, stingers)` gives those of each round."""

    def turn(colour, round, view):
        if round == 0 or colour == "red":
            return {"orders": [{"opener": "blitz"}] * (round == 0)}
        return {"orders": orders(round, view, [f"#{u.id}" for u in view.units if u.kind.name == "stinger"])}

    return seen_rounds(played(turn, last, map="riverlands"))["blue"]
