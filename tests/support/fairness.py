"""The promises of symmetry, fog and replay, each checked on one battle of random orders."""

from dataclasses import replace
from random import Random

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.checkpoints import ending
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Record
from arena_core.sim.scale import BEAT
from arena_core.sim.things import ABOARD
from support.random_orders import random_orders, rich_rules

SCOUTING = 4  # rounds before twin battles begin to differ, so that blue has memories to go stale
HOME = 22  # tiles round red's start that blue then keeps out of
OPEN_ORDERS = {
    "move",
    "attack_move",
    "attack",
    "stop",
    "hold",
    "calldown",
    "board",
    "unload",
    "lift",
    "anchor",
}
SECRET_ORDERS = {"produce", "cancel", "build", "sell"}


def rich_settings(folder, game_map="riverlands", mutators=(), seed=1, seconds=60):
    (folder / "rich.toml").write_text(rich_rules())
    return Settings(game_map, seed, mutators, max_seconds=seconds, rules_file=folder / "rich.toml")


def take_turn(seat, orders, rng, observing=True):
    """Give these orders and end the round. Returns all that the seat was told, by every tool."""
    game_map = seat.view().map
    anywhere = {"x": rng.randrange(game_map.width), "y": rng.randrange(game_map.height), "r": 20}
    over_there = dict(zip("xy", game_map.enemy_start, strict=True), r=10)
    looks = [("observe", {}), ("observe", {"format": "json"}), ("look", anywhere), ("look", over_there)]
    looks += [("briefing", {})] if seat.round % 5 == 0 else []
    ending = ("wait", {"rounds": 2}) if rng.random() < 0.1 else ("end_round", {})
    calls = [*(looks if observing else []), ("orders", {"orders": orders})]
    calls.append((ending[0], ending[1] | {"notes": str(rng.random()), "radio": str(rng.random())}))
    return [str(seat.status() | {"side": None})] + [seat.call(tool, given).text for tool, given in calls]


def play(settings, streams=(0, 1), observing=True):
    """The record, and what each side was told. A stream decides a side's orders."""
    engine = Engine(new_record("seat", "seat", settings))
    rngs = {
        colour: Random(f"{settings.seed} {stream}") for colour, stream in zip(COLOURS, streams, strict=True)
    }
    told = {colour: [] for colour in COLOURS}
    while not engine.over:
        for colour in engine.waiting_for():
            seat, rng = engine.seats[colour], rngs[colour]
            told[colour] += take_turn(seat, random_orders(seat.view(), rng, 12), rng, observing)
        engine.play_round()
    return engine.record, told


def check_symmetry(settings):
    """Swapping the players swaps the hashes and all that they are told, and the stored battle replays."""
    (record, told), (swapped, told_swapped) = play(settings), play(settings, (1, 0))
    assert [(tick, red, blue) for tick, blue, red in swapped.hashes] == record.hashes, "colours matter"
    assert (told_swapped["red"], told_swapped["blue"]) == (told["blue"], told["red"])
    assert record.hashes[-1][1] != record.hashes[-1][2], "like sides would prove nothing"
    stored = Record.model_validate_json(record.model_dump_json())
    plain, mirrored = Replay(stored), Replay(stored, mirror=True)
    for world, image in zip(plain.ticks(), mirrored.ticks(), strict=True):
        assert [side.events for side in world.sides] == [side.events for side in image.sides[::-1]]
    assert (plain.diverged, mirrored.diverged) == (None, None)
    assert ending(plain.world) == ending(mirrored.world, mirror=True) == record.end
    return record


def check_fog(settings):
    """While two battles look alike to blue, it is told the same. Counts the rounds that hid something."""
    records, told = play_twins(settings)
    alike_until = looks_alike_until(records)
    rounds = [number for number in told[0] if (number - 1) * records[0].round < alike_until]
    for number in rounds:
        assert told[1].get(number) == told[0][number], f"blue was told something hidden in round {number}"
    return sum(number > SCOUTING + 1 for number in rounds)


def play_twins(settings):
    """Blue and half of red's army get the same orders in both. What red does at home differs."""
    twins = [Engine(new_record("seat", "seat", settings)) for _ in range(2)]
    told = [{}, {}]
    first = twins[0].seats
    expedition = {
        unit.id for unit in first["red"].view().units if (unit.target or unit.id) % 4 and not unit.kind.mines
    }
    while not any(engine.over for engine in twins):
        number = twins[0].round
        rng = Random(f"{settings.seed} {number}")
        blue_orders = _blue_orders(first["blue"].view(), number, rng)
        red_orders = _open_orders(first["red"].view(), expedition, rng)
        for twin, engine in enumerate(twins):
            blue, red = engine.seats.values()
            secret = Random(f"{settings.seed} {number} twin {twin}")
            orders = red_orders + (
                _secret_orders(red.view(), expedition, secret) if number > SCOUTING else []
            )
            # Red has ended its round before blue looks in one battle, and not begun it in the other.
            for seat in (blue, red) if twin else (red, blue):
                if seat is red:
                    red.call("end_round", {"orders": orders, "round": number, "radio": f"{secret.random()}"})
                elif blue.open:
                    told[twin][number] = take_turn(blue, blue_orders, Random(number))
            engine.play_round()
    return [engine.record for engine in twins], told


def _blue_orders(view, number, rng):
    far_x, far_y = view.map.enemy_start

    def keeps_away(order):
        x, y = order.get("to") or order.get("at") or view.map.start
        return (x - far_x) ** 2 + (y - far_y) ** 2 > HOME**2 and "attack" not in order

    orders = list(filter(keeps_away, random_orders(view, rng, 10)))
    if 0 < number <= SCOUTING:
        spot = [far_x - 5, far_y + 6] if number <= SCOUTING // 2 else list(view.map.start)
        orders.append({"move": ["all scout"], "to": spot})
    # The first ids that either side gives out: dead, hidden, in sight and never issued.
    prober = [unit.id for unit in view.units if unit.kind.armed][:1]
    probes = [{"attack": prober, "target": target} for target in (*range(1, 30), *range(501, 550))]
    return [*probes, {"stop": prober}, *orders] if number else orders


def _open_orders(view, expedition, rng):
    view = replace(view, units=[unit for unit in view.units if unit.id in expedition])
    orders = random_orders(view, rng, 10)
    for order in orders:
        verb = next(iter(order))
        if isinstance(order[verb], list) and any(isinstance(unit, str) for unit in order[verb]):
            order[verb] = sorted(expedition)
    return [order for order in orders if OPEN_ORDERS.union({"opener"}).intersection(order)]


def _secret_orders(view, expedition, rng):
    x, y = view.map.start
    at_home = [unit.id for unit in view.units if unit.id not in expedition and not unit.kind.mines]
    orders = [order for order in random_orders(view, rng, 25) if SECRET_ORDERS.intersection(order)]
    orders = [
        order | {"at": [x + rng.randint(-3, 3), y + 4]} if "build" in order else order for order in orders
    ]
    return [*orders, {"move": at_home, "to": [x + rng.randint(-3, 1), y + rng.randint(0, 4)]}]


def looks_alike_until(records):
    """The first tick at which blue could tell the battles apart; worked out here, not by the sim's fog."""
    watched = [[], []]
    for worlds in zip(*(Replay(record).ticks() for record in records), strict=False):
        tick = worlds[0].tick
        if _felt(worlds[0]) != _felt(worlds[1]):
            return tick
        conduct = [[(unit.x, unit.y, unit.order) for unit in world.sides[0].units] for world in worlds]
        assert conduct[0] == conduct[1], f"blue's units acted on something hidden at tick {tick}"
        looks = [[_look(thing) for thing in things] for things in watched]
        if tick % BEAT == 0:
            for twin, world in enumerate(worlds):
                watched[twin], ore = _in_sight(world)
                looks[twin] += [*map(_look, watched[twin]), ore]
        if looks[0] != looks[1]:
            return tick
    return tick + 1


def _felt(world):
    """What happens to blue's own, and what is public."""
    blue, red = world.sides
    return (
        [(thing.id, thing.hp, thing.stunned_until) for thing in blue.things.values()],
        [(uplink.owner, uplink.taking, uplink.contested) for uplink in blue.uplinks],
        [crate.tile for crate in blue.crates],
        [(strike.kind, strike.tile) for strike in red.strikes],
        (red.opener, world.reason),
    )


def _in_sight(world):
    (blue, red), board = world.sides, world.board
    eyes = {(thing.tile, thing.kind.sight) for thing in blue.things.values() if thing.order != ABOARD}
    eyes |= {
        (board.under(link.x, link.y), world.rules.uplinks.sight) for link in blue.uplinks if link.owner == 1
    }
    circles = [(*board.xy(eye), radius * radius + radius) for eye, radius in eyes]

    def sees(tile):
        x, y = board.xy(tile)
        return not world.rules.fog.enabled or any((x - a) ** 2 + (y - b) ** 2 <= far for a, b, far in circles)

    things = [
        thing
        for thing in red.things.values()
        if thing.order != ABOARD
        and (
            thing.fired_at >= world.tick - 10 * world.rules.fog.firing_shows
            or any(sees(board.last - tile) for tile in thing.tiles or [thing.tile])
        )
    ]
    return things, [(tile, ore) for tile, ore in blue.ore.items() if ore != board.ore[tile] and sees(tile)]


def _look(thing):
    return thing.kind.name, thing.x, thing.y, thing.hp, thing.alive, thing.flying, thing.anchored
