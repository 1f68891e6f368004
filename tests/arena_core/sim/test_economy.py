import pytest
from pytest import approx

from arena_core.sim.scale import SCRAP
from arena_core.sim.start import deploy
from arena_core.sim.things import IDLE
from support.staging import BUILDINGS, MOMENT, RULES, UNITS, Scene, block

ECONOMY = RULES.economy
NO_INCOME = "buildings.hq.income = 0\n"
HOME = block(10, 40, 11, 42)


def build(scene, kind, at):
    """Order a building, and offer it one spot, as the engine does when it is ready."""
    scene.blue.order("build", kind=kind)
    scene.run(scene.world.kinds[kind].build_ticks / 10 - 0.1)
    assert not scene.blue.news("made")
    scene.blue.order("place", at=at)
    scene.tick()
    return scene.blue.all(kind)


@pytest.mark.parametrize("name", RULES.openers)
def test_a_side_starts_with_the_start_and_its_opener(name):
    scene = Scene(rules=f"start.units = {RULES.start.units}")
    deploy(scene.world, [name, RULES.start.opener], [100, 100])
    start, opener = RULES.start, RULES.openers[name]
    owned = [thing.kind.name for thing in scene.blue.side.things.values()]
    assert sorted(owned) == sorted(start.buildings + start.units + opener.buildings + opener.units)
    assert scene.blue.scrap == start.scrap + opener.scrap


@pytest.mark.parametrize("handicap", [100, 75, 130])
def test_an_hq_earns_scrap_scaled_by_the_handicap(handicap):
    scene = Scene()
    scene.blue.order("handicap", count=handicap)
    scene.run(10)
    assert scene.blue.scrap - RULES.start.scrap == approx(10 * BUILDINGS["hq"].income * handicap / 100)


@pytest.mark.parametrize(("symbol", "mutators", "pay"), [("$", [], 1), ("*", [], 1), ("$", ["gold-rush"], 2)])
def test_a_harvester_mines_a_load_and_is_paid_for_it_at_the_drop_off(symbol, mutators, pay):
    scene = Scene({symbol: HOME}, rules=NO_INCOME, mutators=mutators)
    harvester = scene.blue.add("harvester", 8, 41)
    scene.until(lambda: harvester.load)
    mining = scene.until(lambda: harvester.load == ECONOMY.load * SCRAP)
    scene.until(lambda: scene.blue.scrap > RULES.start.scrap)
    unloading = scene.until(lambda: not harvester.load)
    assert mining == approx(ECONOMY.load / ECONOMY.mine_rate, abs=MOMENT)
    assert unloading == approx(ECONOMY.load / ECONOMY.unload_rate, abs=MOMENT)
    assert scene.blue.scrap - RULES.start.scrap == pay * ECONOMY.load * RULES.terrain[symbol].ore_value / 100


def test_harvesters_spread_over_a_field():
    scene = Scene({"$": HOME})
    harvesters = [scene.blue.add("harvester", 8, 41) for _ in range(4)]
    scene.until(lambda: all(harvester.load for harvester in harvesters))
    assert len({harvester.tile for harvester in harvesters}) == 4


def test_a_harvester_moves_to_the_nearest_field_when_its_own_runs_dry_and_rests_when_all_have():
    harmless = "buildings.hq.weapons.gun.hits = ['air']\n"  # or it would guard the enemy's fields
    scene = Scene({"$": [(10, 41), (5, 30)]}, rules=NO_INCOME + harmless + "terrain.'$'.ore = 130")
    harvester = scene.blue.add("harvester", 8, 41)
    scene.until(lambda: scene.blue.news("field_dry"))
    scene.until(lambda: scene.apart(harvester, (5, 30)) < 1, within=20)
    scene.until(lambda: harvester.order == IDLE, within=600)
    assert scene.blue.scrap - RULES.start.scrap == approx(4 * 130, abs=0.01)


def test_a_harvester_sent_to_a_field_unloads_at_the_depot_beside_it():
    scene = Scene({"$": HOME + block(10, 10, 11, 11)}, rules=NO_INCOME)
    depot, harvester = scene.blue.add("depot", 14, 10), scene.blue.add("harvester", 8, 30)
    scene.blue.order("harvest", harvester, at=(10, 10))
    scene.until(lambda: scene.blue.scrap > RULES.start.scrap)
    assert scene.apart(harvester, depot) < 3.5


@pytest.mark.parametrize("verb", ["move", "stop"])
def test_a_harvester_taken_off_work_stays_idle_until_told_to_harvest(verb):
    scene = Scene({"$": HOME})
    harvester = scene.blue.add("harvester", 8, 41)
    scene.blue.order(verb, harvester, at=(8, 38))
    scene.run(10)
    assert (harvester.order, harvester.load) == (IDLE, 0)
    scene.blue.order("harvest", harvester)
    scene.until(lambda: harvester.load, within=10)


def test_the_last_ore_is_split_between_the_sides():
    scene = Scene({"$": [(20, 20)]}, rules="terrain.'$'.ore = 30")
    harvesters = [team.add("harvester", 20, 20) for team in (scene.blue, scene.red)]
    for team, harvester in zip((scene.blue, scene.red), harvesters, strict=True):
        team.order("harvest", harvester, at=(20, 20))
    scene.run(15 / RULES.economy.mine_rate)
    assert [harvester.load / SCRAP for harvester in harvesters] == [15, 15]


def test_a_new_harvester_starts_work_unasked():
    scene = Scene({"$": HOME})
    scene.blue.order("produce", target=scene.blue.hq, kind="harvester")
    scene.until(lambda: any(harvester.load for harvester in scene.blue.all("harvester")))
    assert scene.seconds < UNITS["harvester"].seconds + 5


@pytest.mark.parametrize("kind", UNITS)
def test_a_unit_is_paid_for_when_queued_and_made_in_its_time(kind):
    scene = Scene(rules=NO_INCOME)
    producer = scene.blue.add(UNITS[kind].built_at, 12, 30)
    scene.blue.add("tech-lab", 12, 40)
    scene.blue.scrap = 5000
    scene.blue.order("produce", target=producer, kind=kind)
    scene.tick()
    assert scene.blue.scrap == 5000 - UNITS[kind].cost
    scene.until(lambda: scene.blue.all(kind), within=120)
    assert scene.seconds == UNITS[kind].seconds


def test_blitz_builds_twice_as_fast():
    scene = Scene(mutators=["blitz"])
    assert scene.blue.scrap == 1500
    scene.blue.order("produce", target=scene.blue.hq, kind="harvester")
    assert scene.until(lambda: scene.blue.all("harvester")) == UNITS["harvester"].seconds / 2
    assert scene.world.kinds["depot"].build_ticks == BUILDINGS["depot"].seconds * 10 / 2


@pytest.mark.parametrize(
    ("rules", "scrap", "kind", "queued"),
    [
        ("", 9000, "stinger", ECONOMY.unit_queue),
        ("", 2 * UNITS["stinger"].cost + 1, "stinger", 2),
        ("economy.unit_cap = 5", 9000, "stinger", 4),
        ("", 9000, "mastodon", 0),
        ("", 9000, "wasp", 0),
    ],
    ids=["queue", "scrap", "cap", "tech", "producer"],
)
def test_production_stops_at_what_a_side_may_have(rules, scrap, kind, queued):
    scene = Scene(rules=rules)
    plant = scene.blue.add("fab-plant", 12, 38)
    scene.blue.add("trooper", 20, 20)
    scene.blue.scrap = scrap
    scene.blue.order("produce", target=plant, kind=kind, count=20)
    scene.tick()
    assert (len(plant.queue), len(scene.blue.news("notice"))) == (queued, 1)


def test_each_further_goliath_costs_more():
    scene = Scene()
    gantry, goliath = scene.blue.add("gantry", 12, 38), UNITS["goliath"]
    scene.blue.add("goliath", 20, 20)
    scene.blue.scrap = 20_000
    scene.blue.order("produce", target=gantry, kind="goliath", count=2)
    scene.tick()
    assert [job.paid for job in gantry.queue] == [
        goliath.cost * (100 + n * goliath.surcharge) // 100 for n in (1, 2)
    ]


def test_new_units_go_to_the_rally_point():
    scene = Scene()
    plant = scene.blue.add("fab-plant", 12, 38)
    scene.blue.order("rally", target=plant, at=(20, 30))
    scene.blue.order("produce", target=plant, kind="stinger")
    scene.run(UNITS["stinger"].seconds + 10)
    assert scene.apart(*scene.blue.all("stinger"), (20, 30)) < 1


def test_cancelling_refunds_all():
    scene = Scene(rules=NO_INCOME)
    scene.blue.order("produce", target=scene.blue.hq, kind="harvester")
    scene.blue.order("build", kind="depot")
    scene.run(3)
    assert scene.blue.scrap == RULES.start.scrap - UNITS["harvester"].cost - BUILDINGS["depot"].cost
    scene.blue.order("cancel", target=scene.blue.hq, kind="harvester")
    scene.blue.order("cancel", kind="depot")
    scene.run(20)
    assert (scene.blue.scrap, scene.blue.news("made")) == (RULES.start.scrap, [])


def test_selling_refunds_a_share_and_the_hq_is_not_for_sale():
    scene = Scene(rules=NO_INCOME)
    scene.blue.order("sell", target=scene.blue.hq)
    scene.blue.order("sell", target=scene.blue.add("airpad", 12, 38))
    scene.tick()
    assert scene.blue.side.standing() == ["hq"]
    assert scene.blue.scrap - RULES.start.scrap == BUILDINGS["airpad"].cost * ECONOMY.sell_refund // 100


def test_a_building_appears_on_the_tick_that_it_is_ready():
    scene = Scene()
    assert build(scene, "depot", (9, 40))
    assert scene.seconds == BUILDINGS["depot"].seconds


@pytest.mark.parametrize(
    ("x", "paint", "stands"),
    [
        (6 + ECONOMY.build_radius, ".", True),
        (7 + ECONOMY.build_radius, ".", False),
        (9, ":", False),
        (5, ".", False),
    ],
    ids=["in reach", "too far", "rough", "taken"],
)
def test_a_building_needs_free_buildable_ground_near_another(x, paint, stands):
    scene = Scene({paint: [(x, 41)]}, mutators=["clear-skies"])
    assert bool(build(scene, "turret", (x, 41))) == stands


def test_a_building_needs_ground_in_sight():
    assert not build(Scene(rules="buildings.hq.sight = 3"), "turret", (11, 41))


def test_buildings_go_up_one_at_a_time_from_a_short_queue():
    scene = Scene(rules=NO_INCOME)
    scene.blue.scrap = 5000
    for _ in range(ECONOMY.build_queue + 1):
        scene.blue.order("build", kind="depot")
    scene.run(3)
    whole = scene.world.kinds["depot"].build_ticks
    assert [site.left for site in scene.blue.side.sites] == [whole - 30] + [whole] * (ECONOMY.build_queue - 1)
    assert scene.blue.scrap == 5000 - ECONOMY.build_queue * BUILDINGS["depot"].cost


@pytest.mark.parametrize(
    ("kind", "standing", "allowed"),
    [
        ("tech-lab", [], False),
        *(("tech-lab", [producer], True) for producer in BUILDINGS["tech-lab"].needs_any),
        ("gantry", BUILDINGS["gantry"].needs[1:], False),
        ("gantry", BUILDINGS["gantry"].needs, True),
        ("gantry", [*BUILDINGS["gantry"].needs, "gantry"], False),
        ("hq", [], False),
    ],
)
def test_a_building_may_need_others_or_be_limited(kind, standing, allowed):
    scene = Scene()
    scene.blue.scrap = 5000
    for index, name in enumerate(standing):
        scene.blue.add(name, 10 + 4 * index, 30)
    scene.blue.order("build", kind=kind)
    scene.tick()
    assert bool(scene.blue.side.sites) == allowed


def test_a_spot_that_both_sides_reach_for_on_one_tick_goes_to_neither():
    scene = Scene()
    for team, x in ((scene.blue, 18), (scene.red, 22)):
        team.add("radar", x, 20)
        team.order("build", kind="turret")
    scene.run(BUILDINGS["turret"].seconds)
    for team in (scene.blue, scene.red):
        team.order("place", at=(20, 20))
    scene.tick()
    assert scene.blue.all("turret") == scene.red.all("turret") == []


def test_a_harvester_with_nowhere_to_unload_says_so_once_and_goes_on_when_there_is():
    scene = Scene({"$": [(10, 40)]}, mutators=["nomads"])
    goliath = scene.blue.hq
    scene.blue.add("harvester", 10, 40)
    scene.blue.order("pack_up", goliath)
    scene.until(lambda: scene.blue.news("notice"))
    scene.run(5)
    assert ["drop-off" in notice.note for notice in scene.blue.news("notice")] == [True]
    scrap = scene.blue.scrap
    scene.blue.order("anchor", goliath)
    scene.until(lambda: scene.blue.scrap >= scrap + RULES.economy.load, within=15)
