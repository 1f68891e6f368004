"""Scenes that between them show every line that a player can read."""

import json
from itertools import chain
from random import Random
from typing import get_args

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.drills import all_drills, drill_record
from arena_core.errors import BadInput
from arena_core.orders.placement import Plots
from arena_core.players.specs import read_seat
from arena_core.prompts import replies
from arena_core.prompts.drill import drill_facts, drill_over, points_text
from arena_core.prompts.endings import ENDINGS, how, why
from arena_core.prompts.playbook import playbook_request
from arena_core.prompts.reminders import REMINDERS, TEXT_REMINDERS
from arena_core.prompts.system import system_prompt
from arena_core.prompts.tools import TOOLS
from arena_core.rules.load import load_rules
from arena_core.sim.events import Event, What
from arena_core.staged.model import Scoring
from arena_core.staged.points import earnings_of
from arena_core.view.model import Enemy
from support.phrases import phrases
from support.random_orders import random_orders, rich_rules
from support.staging import block, tuned
from support.tables import Table

SCENES = {}


def scene(*overlays, **settings):
    """Registers a scene, with the TOML that it lays over the standard rules and its other settings."""

    def start():
        record = new_record("seat", "seat", Settings(**settings))
        record.rules = tuned(load_rules(record.mutators), *overlays)
        return record

    return lambda play: SCENES.setdefault(play.__name__, (start, play))


def transcript(name, start):
    """All that blue reads in a scene, from this first record."""
    table = Listener(start.model_copy(deep=True))
    SCENES[name][1](table)
    return "\n".join(table.heard) + "\n"


class Listener(Table):
    def __init__(self, record):
        self.heard = []
        self.seat(record)

    def say(self, tool, /, **arguments):
        self.call(tool, arguments)

    def call(self, tool, arguments):
        try:
            text = self.blue.call(tool, arguments).text
        except BadInput as refusal:
            text = str(refusal)
        self.heard.append(f"> {tool} {json.dumps(arguments)[:200]}\n{text}")

    def order(self, *orders):
        self.say("orders", orders=list(orders))

    def play(self, orders=None, red=None, tool="end_round", **arguments):
        """End the round for both sides, and read blue's next observation."""
        self.say(tool, orders=orders, round=self.engine.round, **arguments)
        while not self.blue.open and not self.engine.over:
            self.red.call("end_round", {"orders": red, "round": self.engine.round, "radio": "Red here."})
            self.engine.play_round()
            red = None
        self.say("observe")

    def begin(self):
        self.play([{"opener": "industry"}])


@scene()
def fixed_words(table):
    table.heard += [json.dumps([tool.name, tool.description, tool.schema]) for tool in TOOLS.values()]
    table.heard += [system_prompt("(briefing)"), playbook_request("", "(account)"), *REMINDERS.values()]
    table.heard += [
        system_prompt("(briefing)", calls="text", playbook="(playbook)"),
        *TEXT_REMINDERS.values(),
    ]
    table.heard.append(replies.round_lost(replies.NO_JSON))
    table.say("briefing")
    table.say("observe")
    table.say("observe", format="json")


@scene()
def waits_and_endings(table):
    table.heard += [replies.NOT_WAITING, replies.STILL_WAITING, replies.seat_help(TOOLS)]
    table.heard += [replies.GO_ON, replies.NEW_BRIEFING, replies.NOT_OPEN_YET, replies.BENCH_OVER]
    table.heard.append(replies.battle_over(3600, None, "stopped", "blue"))
    table.heard += [*map(how, ENDINGS), why("hq", "red", has_hq=False), *chain(*ENDINGS.values())]


@scene(map="archipelago", mutators=("nomads", "veterans", "clear-skies"), clock=30, open_radio=True)
def unusual_rules(table):
    table.say("briefing")
    table.say("observe")
    table.order({"opener": "blitz"})
    table.play()
    table.order({"build": "turret"}, {"produce": "harvester"}, {"rally": "goliath", "to": [5, 5]})
    table.say("observe", format="json")


@scene(rich_rules(), map="proving-grounds", seed=3, max_seconds=70)
def random_play(table):
    rng = Random(1)
    while not table.engine.over:
        blue, red = (random_orders(seat.view(), rng, 25) for seat in table.engine.seats.values())
        table.order(*blue)
        if table.engine.round % 4 == 3:
            unit = rng.choice(table.blue.view().enemies or table.blue.view().units)
            table.say("look", x=unit.x, y=unit.y, r=12)
            table.say("observe", format="json")
        table.play(red=red)
    table.say("observe", format="json")


@scene()
def bad_calls(table):
    table.order({"produce": "harvester"})
    table.begin()
    table.say("dance")
    table.say("look", x=1, y=1, radius=3)
    table.say("look", x=1, y=1, zzzzzz=3)
    table.say("look", x=1)
    table.say("look", x=-1, y=1)
    table.say("orders", orders=[], round=9)
    table.say("orders", orders=[], round=0)
    table.say("end_round", orders=[{"produce": "harvester"}], round=0)
    table.say("orders", orders=[{}] * 101)
    table.call("look", [])
    for _ in range(3):
        table.blue.call("orders", {"orders": [{}] * 100})
    table.order({})
    table.say("end_round", notes="n" * 2100, radio="r" * 130)
    table.say("observe")
    table.order({})
    table.red.call("end_round", {"round": 1})
    table.engine.play_round()
    table.say("end_round")
    table.say("observe")
    table.play([{"resign": True}], red=[{"resign": True}])
    table.say("briefing")


@scene()
def badly_written_orders(table):
    table.begin()
    hq = table.blue.view().buildings[0].id
    table.order(
        "charge",
        {"move": ["army"], "stop": ["army"]},
        {"move": []},
        {"moove": ["army"]},
        {"zzzz": 1},
        {"move": ["army"], "Move": ["army"]},
        {"move": ["army"]},
        {"move": ["army"], "to": "there"},
        {"move": ["army"], "to": [999, 1]},
        {"move": ["army"], "to": [9, 9], "too": 1},
        {"move": ["army"], "to": [9, 9], "zzzz": 1},
        {"move": [30, 25]},
        {"move": ["armee"], "to": [9, 9]},
        {"move": [{}], "to": [9, 9]},
        {"move": [1] * 1001, "to": [9, 9]},
        {"move": [hq, 401, 402, 403, 404], "to": [9, 9]},
        {"stop": [300, 301]},
        {"attack": ["army"], "target": [30, 25]},
        {"attack": ["army"], "target": "it"},
        {"attack": ["army"], "target": hq},
        {"attack": ["army"], "target": table.blue.view().uplinks[0].id},
        {"produce": "harvester", "count": -1},
        {"produce": "harvester", "count": 2**60},
        {"produce": 7},
        {"produce": "harvestor"},
        {"produce": "zzzz"},
        {"produce": "harvester", "producer": [1, 2]},
        {"produce": "harvester", "producer": "nobody"},
        {"produce": "harvester", "producer": "airpad"},
        {"opener": "blitz"},
        {"resign": "maybe"},
    )


@scene("buildings.radar.limit = 1\neconomy.unit_cap = 16")
def impossible_orders(table):
    table.begin()
    hq, plant = (building.id for building in table.blue.view().buildings)
    trooper, tank, titan = table.stage("trooper", "lancer", "goliath", scrap=9000)
    table.order(
        {"build": "turret", "at": [30, 2]},
        {"build": "radar", "count": 2},
        {"sell": hq},
        {"stop": [hq, "all wasp"]},
        {"harvest": [tank]},
        {"harvest": ["all harvester"]},
        {"rally": titan, "to": [9, 9]},
        {"produce": "wasp", "producer": plant},
        {"produce": "stinger", "count": 20},
        {"produce": "trooper", "count": 20},
        {"produce": "harvester", "count": 20},
        {"board": [trooper], "condor": tank},
        {"unload": [tank]},
        {"anchor": [tank]},
        {"lift": [tank], "goliath": tank},
    )
    table.play([{"anchor": [titan]}], notes="n" * 2100, radio="r" * 130)
    table.play(tool="wait", rounds=1)
    table.stage(scrap=0)
    table.order({"anchor": [titan]}, {"move": [titan], "to": [9, 9]}, {"build": "turret"}, {"resign": True})
    table.play()


@scene()
def carriers(table):
    table.begin()
    titan, other, tank = table.stage("goliath", "goliath", "lancer")
    condors = table.stage("condor", "condor", "condor", at=(40, 40))
    (spare,) = table.stage("condor")
    troopers = table.stage(*["trooper"] * 9)
    table.play(
        [
            {"board": [tank, *troopers], "condor": condors[2]},
            {"unload": [condors[2]]},
            {"lift": [tank], "goliath": titan},
            {"lift": condors[:2], "goliath": titan},
            {"lift": [titan], "goliath": other},
            {"lift": condors[2:], "goliath": other},
            {"lift": [spare], "goliath": other},
            {"board": troopers[-1:], "condor": condors[0]},
            {"unload": [titan], "at": [0, 3]},
            {"anchor": [other]},
            {"pack_up": [other]},
            {"stop": ["all wasp", tank]},
        ]
    )


@scene("economy.build_radius = 30", map="archipelago", mutators=("clear-skies",))
def islands(table):
    table.begin()
    view = table.blue.view()
    island = next(link for link in view.uplinks if link.island and link.x < view.map.width // 2)
    miner, castaway = table.stage("harvester", "trooper", at=(island.x, island.y), scrap=9000)
    table.order(
        {"attack": [castaway], "target": view.enemy_buildings[0].id},
        {"attack": [*table.stage("raptor")], "target": view.enemy_buildings[0].id},
        {"move": [castaway], "to": [*view.map.start]},
        {"harvest": [miner], "at": [island.x, island.y]},
        *({"build": "turret", "at": [link.x + 2, link.y]} for link in view.uplinks),
    )


@scene("calldowns.emp.warning = 5\ncalldowns.emp.stun = 20", max_seconds=60)
def raid(table):
    table.begin()
    x, y = table.record.terrain.start
    far = table.record.terrain.flip(x + 6, y - 5, 1)
    (raider,) = table.stage("wasp", at=far, side=1, meter=100)
    table.play(
        red=[{"calldown": "emp", "at": table.record.terrain.flip(x + 1, y + 1, 1)}], tool="wait", rounds=9
    )
    table.play(
        [{"produce": "harvester"}], red=[{"attack_move": [raider], "to": table.record.terrain.enemy_start}]
    )
    (hunter,) = table.stage("flak-crawler", at=(x + 22, y), meter=100)
    target = table.blue.view().enemies[0].id
    blind_drop = {"calldown": "droppod", "at": table.record.terrain.enemy_start}
    table.play([{"attack": [hunter], "target": target}, blind_drop], red=[{"move": [raider], "to": [x, y]}])
    table.play(tool="wait", rounds=30)


@scene()
def standing_orders(table):
    table.begin()
    plant = table.blue.view().buildings[1].id
    table.stage(scrap=9000)
    table.order(
        {"cancel": "stinger", "repeat": True},
        {"produce": "stinger", "repeat": "often"},
        {"produce": "stinger", "count": 2, "repeat": True},
        {"cancel": "stinger"},
        {"produce": "flak-crawler", "repeat": True, "producer": plant},
        {"hold": ["army"], "prefer": ["wasp", "stinger"]},
    )
    table.play()
    table.stage(scrap=0)
    table.play([{"build": "turret"}, {"produce": "harvester", "count": 9}])
    table.play([{"cancel": "harvester", "count": 9}, {"cancel": "flak-crawler", "repeat": True}])
    table.stage(scrap=9000)
    table.play([{"build": "airpad"}], tool="wait", rounds=60)
    table.stage(scrap=0)
    table.play(tool="wait", rounds=60)
    table.stage("fab-plant", scrap=0)
    table.order(
        {"produce": "stinger", "count": 2, "repeat": True},
        {"cancel": "stinger", "repeat": True, "producer": plant},
    )


@scene("buildings.hq.hp = 1500\nbuildings.fab-plant.hp = 50")
def overrun(table):
    table.begin()
    table.say("wait", rounds=9, round=1)
    table.blue.events += [Event(0, "lost", "harvester", number, 9, 9, "wasp") for number in (90, 91)]
    table.play()
    miner = next(unit for unit in table.blue.view().units if unit.kind.mines)
    table.stage(*["stinger"] * 6, at=table.record.terrain.flip(miner.x + 1, miner.y, 1), side=1)
    charge = {"attack_move": ["army"], "to": table.record.terrain.enemy_start, "prefer": ["fab-plant"]}
    while not table.engine.over:
        table.play(red=[charge], tool="wait", rounds=9)


@scene("economy.build_radius = 30")
def building_in_the_fog(table):
    table.begin()
    table.order({"build": "turret", "at": [20, 36]})


@scene()
def hurt_harvester(table):
    table.begin()
    next(unit for unit in table.engine.world.sides[0].units if unit.kind.mines).hp //= 2
    link = table.blue.view().uplinks[0]
    table.stage("trooper", at=(link.x, link.y))
    table.play()


@scene("revision = 1")
def first_revision(table):
    table.say("briefing")
    table.begin()
    table.order({"hold": ["army"]}, {"produce": "harvester", "repeat": True})


@scene()
def rare_news(table):
    table.begin()
    for what in get_args(What):
        table.blue.events += [Event(0, what, "trooper", 2, 9, 9, "(why)")] * 9
    table.play()
    table.heard += phrases("sim/*.py")  # the notices that the sim words itself
    for side in table.engine.world.sides:
        side.known_ore = dict.fromkeys(side.known_ore, 0)
    table.stage()
    table.order({"harvest": ["all harvester"]})
    table.engine.forfeit("red")
    table.play()


@scene(mutators=("armada",))
def no_base(table):
    table.say("briefing")
    table.say("observe")
    table.play([{"opener": "blitz"}])
    table.order({"build": "turret"})


@scene("buildings.hq.hp = 1", max_seconds=60)
def defeat(table):
    table.begin()
    table.stage(scrap=9000)
    table.order({"build": "depot", "at": [table.record.terrain.width - 1, 1]})
    x, y = table.record.terrain.start
    (scout,) = table.stage("condor", at=table.record.terrain.flip(x + 3, y - 20, 1), side=1)
    table.play(red=[{"move": [scout], "to": table.record.terrain.enemy_start}], tool="wait", rounds=30)
    table.stage("lancer", at=table.record.terrain.flip(x, y, 1), side=1)
    table.play(tool="wait", rounds=30)


@scene("economy.build_radius = 1")
def hemmed_in(table):
    table.begin()
    table.stage(scrap=9000)
    view = table.blue.view()
    view.enemy_buildings += [
        Enemy(500, view.kinds["turret"], x, y, 100, True, False, False) for x, y in block(0, 30, 20, 55)
    ]
    table.order({"build": "turret", "at": [9, 9]})


@scene("economy.build_radius = 30", mutators=("clear-skies",))
def building_sites(table):
    table.begin()
    table.stage(scrap=9000)
    table.order({"build": "tech-lab"}, {"produce": "mortar"})
    view = table.blue.view()
    plots = Plots(view, view.buildings)
    spot = next(tile for tile in block(0, 0, 54, 54) if "close" in plots.obstacle(*tile, 2))
    table.order({"build": "depot", "at": list(spot)}, {"build": "hq"})


def drill_scene(table):
    """Every drill's own words, around one position, so that only a change of words shows."""
    table.say("briefing")
    table.order({"sell": "#1"})
    table.say("observe", format="json")
    while not table.engine.over:
        table.say("end_round", round=table.engine.round)
        table.engine.play_round()
        table.say("observe")
    for drill in all_drills().values():
        table.heard += [drill.name, drill.goal, points_text(drill.scoring, 2.5), ", ".join(drill.verbs)]
    blue, last = table.engine.world.sides[0], table.blue.turn.observation
    for change in (
        {"points": None},
        {"scoring": Scoring(destroyed="whole", lost="whole", uplinks=100)},
        {"scoring": Scoring(destroyed="health", lost="health")},
    ):
        changed = table.record.drill.model_copy(update=change)
        table.heard += drill_over(changed, earnings_of(blue, changed), last).split("\n")[:2]
    table.heard.append(drill_facts(table.record.drill, table.blue.view(), earns=False)["terms"])
    elsewhere = Table()  # whose map has Uplinks to miss
    elsewhere.end()
    by_uplinks = table.record.drill.model_copy(update={"scoring": Scoring(uplinks=100)})
    earnings = earnings_of(elsewhere.engine.world.sides[0], by_uplinks)
    ending = drill_over(by_uplinks, earnings, elsewhere.blue.turn.observation)
    table.heard.append(ending.split("\n")[1])


SCENES["drills"] = lambda: drill_record("expansion", 1, read_seat("seat")), drill_scene
