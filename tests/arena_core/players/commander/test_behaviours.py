from dataclasses import replace
from random import Random

import pytest

from arena_core.orders.placement import place
from arena_core.players.commander import PERSONALITIES, Commander
from arena_core.players.commander.odds import Odds
from arena_core.players.commander.roles import role_of
from arena_core.sim.construct import is_ready
from arena_core.sim.kinds import kinds_of
from arena_core.sim.things import IDLE
from arena_core.view.look import view_of
from support.staging import RULES, Scene, block

KINDS = kinds_of(RULES)
BROKE = "start.scrap = 0\nbuildings.hq.income = 0\n" + "".join(
    f"openers.{name}.scrap = 0\n" for name in RULES.openers
)
HOME_FIELD = block(9, 42, 11, 44)


class Led:
    """Blue under a commander, in a staged scene."""

    def __init__(self, scene, personality="balanced", difficulty="normal"):
        self.scene = scene
        self.commander = Commander(personality, difficulty, Random(1))
        self.given = []

    def tick(self):
        scene = self.scene
        if scene.world.tick % self.commander.every == 0:
            commands = self.commander.act(view_of(scene.world, 0))
            self.given += commands
            scene.blue.commands += commands
        if is_ready(scene.blue.side):
            scene.blue.commands.append(place(view_of(scene.world, 0)))
        scene.tick()

    def run(self, seconds):
        for _ in range(seconds * 10):
            self.tick()

    def until(self, happened, within=60):
        for _ in range(within * 10):
            if happened():
                return
            self.tick()
        pytest.fail(f"nothing came of it in {within} s")

    def made(self):
        return [command.kind for command in self.given if command.do == "produce"]


def crowd(team, kind, count, x, y):
    return [team.add(kind, x + number % 6, y + number // 6) for number in range(count)]


def test_every_standard_unit_has_a_role_of_its_own():
    roles = [role_of(KINDS[name]) for name in RULES.units]
    assert len(set(roles)) == len(roles)


@pytest.mark.parametrize(
    ("winner", "loser"), [("flak-crawler", "wasp"), ("wasp", "stinger"), ("mastodon", "stinger")]
)
def test_the_odds_favour_a_counter_at_equal_cost(winner, loser):
    ours, theirs = ({KINDS[name]: 300_000 // KINDS[name].cost} for name in (winner, loser))
    assert Odds(KINDS).of(ours, theirs) > 100 > Odds(KINDS).of(theirs, ours)


@pytest.mark.parametrize(("seen", "flak"), [("wasp", True), ("stinger", False)])
def test_it_builds_flak_only_once_it_has_seen_aircraft(seen, flak):
    scene = Scene(rules="start.scrap = 5000\nfog.enabled = false")
    scene.blue.add("fab-plant", 9, 38)
    for number in range(12):
        scene.red.dummy(seen, 30 + number, 12)
    led = Led(scene)
    led.run(30)
    assert ("flak-crawler" in led.made()) is flak


def test_it_fields_a_unit_of_the_users_own():
    jackal = """
        start.scrap = 3000
        [units.jackal]
        cost = 120
        hp = 300
        armour = "medium"
        speed = 3
        sight = 5
        moves = "tracks"
        built_at = "fab-plant"
        seconds = 5
        weapons.gun = { hits = ["ground"], dps = 25, range = 3, every = 1, damage = "kinetic" }
    """
    scene = Scene(rules=jackal)
    scene.blue.add("fab-plant", 9, 38)
    led = Led(scene, "rush")
    led.until(lambda: scene.blue.all("jackal"), within=30)


def test_it_comes_to_the_rescue_of_a_far_harvester():
    scene = Scene({"$": block(22, 43, 23, 44)}, rules=BROKE)
    harvester = scene.blue.add("harvester", 22, 43)
    crowd(scene.blue, "stinger", 3, 10, 38)
    raider = scene.red.add("trooper", 25, 43)
    Led(scene, "boom").until(lambda: not raider.alive, within=20)
    assert harvester.alive


def test_it_takes_an_uplink_and_a_supply_drop():
    scene = Scene(uplinks=[(23, 23)], rules=BROKE + "start.units = []")
    crowd(scene.blue, "trooper", 2, 10, 38)
    Led(scene, "boom").until(lambda: scene.blue.news("uplink_won"))
    scene = Scene(rules=BROKE + "drops.first = 15")
    scene.blue.add("stinger", 10, 38)
    Led(scene, "boom").until(lambda: scene.blue.news("crate"))


@pytest.mark.parametrize(("kind", "goes"), [("stinger", True), ("lancer", False)])
def test_it_keeps_its_costlier_kinds_out_of_sight(kind, goes):
    scene = Scene(uplinks=[(23, 23)], rules=BROKE + "start.units = []")
    led = Led(scene, "boom")
    led.run(1)
    crowd(scene.blue, kind, 2, 10, 38)
    led.run(40)
    assert bool(scene.blue.news("uplink_won")) == goes


def test_it_flies_infantry_to_an_island_uplink():
    sea = [tile for tile in block(12, 20, 21, 29) if tile not in block(15, 23, 18, 26)]
    scene = Scene({"_": sea}, uplinks=[(16, 24)], rules=BROKE)
    crowd(scene.blue, "trooper", 2, 10, 38)
    scene.blue.add("condor", 8, 38)
    Led(scene).until(lambda: len(scene.blue.news("uplink_won")) == 2, within=90)


def test_it_turns_back_from_a_fight_that_it_would_lose():
    scene = Scene(rules=BROKE)
    army = crowd(scene.blue, "stinger", 14, 10, 36)
    crowd(scene.red, "mastodon", 12, 32, 12)
    led = Led(scene, "rush")
    led.until(lambda: any(unit.x > 24_000 for unit in army))
    led.run(35)
    survivors = [unit for unit in army if unit.alive]
    assert len(survivors) >= 7
    assert sum(scene.apart(unit, scene.blue.hq) < 16 for unit in survivors) >= 7


def test_it_hunts_down_a_goliath_that_hides_in_a_corner():
    scene = Scene(rules=BROKE)
    scene.red.dummy("goliath", 44, 44, health=10)
    scene.red.side.remove(scene.red.hq)
    crowd(scene.blue, "stinger", 14, 10, 36)
    Led(scene, "rush").until(lambda: scene.world.winner == 0, within=300)


def test_it_builds_toward_the_next_field_before_its_own_runs_dry():
    far = block(9, 22, 11, 24)
    scene = Scene({"$": [(9, 42), *far]}, rules="start.scrap = 3000")
    crowd(scene.blue, "harvester", 6, 8, 44)
    Led(scene).until(lambda: any(scene.apart(depot, (10, 23)) < 6 for depot in scene.blue.all("depot")), 150)


@pytest.mark.parametrize(("difficulty", "hurt"), [("normal", False), ("easy", True)])
def test_only_easy_stands_under_a_barrage(difficulty, hurt):
    scene = Scene(rules=BROKE)
    army = crowd(scene.blue, "rocket-squad", 2, 10, 38)
    led = Led(scene, "boom", difficulty)
    led.run(15)
    scene.red.meter = 100
    scene.red.order("calldown", kind="barrage", at=tuple(round(part) for part in scene.at(army[0])))
    led.run(10)
    assert any(unit.hp < unit.kind.hp for unit in army) is hurt


def test_a_crowd_is_out_from_under_a_barrage_before_a_stun_can_pin_it():
    scene = Scene(rules=BROKE + "drops.first = 7200")
    army = crowd(scene.blue, "rocket-squad", 12, 10, 38)
    led = Led(scene, replace(PERSONALITIES["boom"], first_wave=10**6))
    led.run(15)
    assert all(unit.order == IDLE for unit in army), "It must stand still to be a target."
    scene.red.meter = 100
    middle = tuple(round(part) for part in scene.at(army[0]))
    scene.red.order("calldown", kind="barrage", at=middle)
    led.run(5)
    scene.red.order("calldown", kind="emp", at=middle)
    led.run(5)
    assert sum(unit.hp < unit.kind.hp for unit in army) == 0


def test_it_drops_the_hammer_on_what_it_has_seen():
    scene = Scene(rules=BROKE + "calldowns.hammer.unlocks = 0\nfog.enabled = false")
    lab = scene.red.add("tech-lab", 30, 10)
    Led(scene).until(lambda: lab.hp < lab.kind.hp, within=15)


def test_a_waiting_army_is_not_ordered_again():
    scene = Scene({"$": HOME_FIELD}, rules=BROKE + "fog.enabled = false")
    crowd(scene.blue, "rocket-squad", 6, 10, 36)
    led = Led(scene, "boom")
    led.run(60)
    assert [command.do for command in led.given] == ["attack_move"]


@pytest.mark.parametrize(("opener", "flak"), [("airwing", True), ("blitz", False)])
def test_it_answers_the_enemys_opener_before_it_has_seen_a_unit(opener, flak):
    scene = Scene(rules="start.scrap = 2000")
    scene.red.side.opener = opener
    scene.blue.add("fab-plant", 9, 38)
    led = Led(scene, "ironclad")
    led.run(20)
    assert ("flak-crawler" in led.made()) is flak


def test_its_scout_watches_flak_from_beyond_its_range():
    scene = Scene(rules=BROKE)
    scout = scene.blue.add("scout", 10, 38)
    flak = crowd(scene.red, "flak-crawler", 6, 30, 14)
    Led(scene).run(60)
    assert scout.alive
    assert all(unit.contact for unit in flak)


def test_it_drops_the_hammer_on_an_army_that_stands_still():
    scene = Scene(rules=BROKE + "calldowns.hammer.unlocks = 10\nfog.enabled = false")
    army = crowd(scene.red, "stinger", 18, 28, 16)
    Led(scene).until(lambda: sum(not unit.alive for unit in army) >= 6, within=25)


def test_it_leaves_a_fleeing_harvester_to_find_shelter():
    scene = Scene({"$": HOME_FIELD}, rules=BROKE + "buildings.hq.weapons = false")
    harvester = scene.blue.add("harvester", 10, 43)
    led = Led(scene)
    led.run(5)
    scene.red.add("trooper", 12, 44)
    led.until(lambda: harvester.in_shelter, within=15)
    led.given.clear()
    led.run(6)
    assert not any(harvester.id in command.units for command in led.given)


@pytest.mark.parametrize(("past", "races"), [(16, False), (36, True)])
def test_it_races_for_the_hq_only_when_it_is_too_late_to_turn_back(past, races):
    scene = Scene(rules=BROKE + "drops.first = 7200")
    army = crowd(scene.blue, "stinger", 24, 10, 34)
    led = Led(scene, "rush")
    led.until(lambda: army[0].x > past * 1000)
    crowd(scene.red, "hornet", 4, 2, 44)
    led.until(lambda: scene.world.reason or scene.apart(army[0], (5, 41)) < 12)
    assert (scene.world.winner == 0) is races
