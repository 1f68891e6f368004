import pytest
from pytest import approx

from support.staging import MOMENT, RULES, Scene, block, harm

UPLINKS, DROPS = RULES.uplinks, RULES.drops
AT = (15, 15)
MOAT = {"~": block(10, 10, 21, 21), ".": block(13, 13, 18, 18)}
SOON = "drops.first = 12\nbuildings.hq.income = 0\nmeter.per_second = 0\n"


def uplink_of(team):
    return team.side.uplinks[-team.index]


def taken_by(kinds, paint=None, rules=""):
    scene = Scene(paint, [AT], rules)
    for kind in kinds:
        scene.blue.dummy(kind, 15, 16)
    return scene


@pytest.mark.parametrize(
    ("kinds", "weight"),
    [
        (["stinger"], 100),
        (["stinger", "flak-crawler"], 200),
        (["trooper"], UPLINKS.infantry),
        (["wasp"], UPLINKS.aircraft),
        (["trooper"] * 9, 9 * UPLINKS.infantry),
    ],
)
def test_armed_units_take_an_uplink_at_their_rate_up_to_a_limit(kinds, weight):
    scene = taken_by(kinds)
    rate = min(UPLINKS.rate * weight / 100, UPLINKS.most)
    assert scene.until(lambda: uplink_of(scene.blue).owner == 1, within=200) == approx(100 / rate, abs=MOMENT)
    assert uplink_of(scene.red).owner == -1
    assert len(scene.blue.news("uplink_won")) == len(scene.red.news("uplink_theirs")) == 1


def test_unarmed_or_distant_units_take_nothing():
    scene = taken_by(["scout", "harvester", "mender", "condor"])
    scene.blue.dummy("trooper", 17 + int(UPLINKS.radius), 16)
    scene.run(2)
    assert uplink_of(scene.blue).bar == 0


def test_a_contested_uplink_holds():
    scene = taken_by(["trooper"] * 3)
    scene.run(2)
    bar = uplink_of(scene.blue).bar
    scene.red.dummy("wasp", 16, 16)
    scene.run(5)
    assert uplink_of(scene.blue).bar == bar > 0
    assert uplink_of(scene.blue).contested


def test_the_enemy_must_run_the_whole_bar_back_to_take_an_uplink_over():
    scene = Scene(uplinks=[AT])
    holder = scene.blue.add("trooper", 15, 16)
    scene.until(lambda: uplink_of(scene.blue).owner == 1)
    scene.blue.order("move", holder, at=(2, 30))
    scene.run(10)
    assert uplink_of(scene.blue).owner == 1
    for _ in range(9):
        scene.red.dummy("trooper", 16, 16)
    half_way = approx(100 / UPLINKS.most, abs=2 * MOMENT)
    assert scene.until(lambda: uplink_of(scene.blue).owner == 0) == half_way
    assert scene.until(lambda: uplink_of(scene.red).owner == 1) == half_way
    assert len(scene.blue.news("uplink_lost")) == 1


def test_an_uplink_gives_its_owner_scrap_meter_and_sight():
    scene = taken_by(["trooper"] * 3, rules="units.trooper.sight = 1")
    visitor = scene.red.dummy("condor", 16 + UPLINKS.sight, 16)
    assert not scene.blue.sees(visitor)
    scene.until(lambda: uplink_of(scene.blue).owner == 1)
    scene.run(10)
    assert scene.blue.scrap - scene.red.scrap == approx(10 * UPLINKS.income)
    assert scene.blue.meter - scene.red.meter == approx(10 * UPLINKS.meter)
    assert scene.blue.sees(visitor)


@pytest.mark.parametrize(("kind", "counts"), [("lancer", False), ("wasp", False), ("trooper", True)])
def test_an_island_uplink_counts_only_infantry(kind, counts):
    scene = taken_by([kind], MOAT)
    scene.run(2)
    assert (uplink_of(scene.blue).bar > 0) == counts


def dropped(prize=None):
    """A scene in which a pair of crates has just been announced, and the tile of one."""
    for seed in range(50):
        scene = Scene(rules=SOON, seed=seed)
        scene.until(lambda scene=scene: scene.blue.side.crates)
        crate = scene.blue.side.crates[0]
        if prize in (None, crate.prize):
            return scene, scene.world.board.xy(crate.tile)
    raise AssertionError(f"no drop held {prize}")


def test_drops_come_in_mirrored_pairs_on_time_and_do_not_last():
    scene = Scene(rules=f"drops.first = {DROPS.first}")
    for number in range(2):
        due = DROPS.first + number * DROPS.every
        scene.until(lambda: scene.blue.side.crates, within=300)
        assert scene.seconds == approx(due - DROPS.warning, abs=MOMENT)
        one, twin = scene.blue.side.crates
        assert (one.tile + twin.tile, one.prize, one.lands) == (scene.world.board.last, twin.prize, due * 10)
        scene.until(lambda: not scene.blue.side.crates, within=300)
        assert scene.seconds == approx(due + DROPS.lasts, abs=MOMENT)


@pytest.mark.parametrize("prize", ["scrap", "meter", "rank", "repairs"])
def test_a_crate_gives_its_prize_once_it_has_landed(prize):
    scene, (x, y) = dropped(prize)
    scene.blue.dummy("scout", x, y)
    away = 1 if x < 24 else -1
    near, far = (scene.blue.dummy("stinger", x + away * (int(DROPS.radius) + more), y, 50) for more in (0, 1))
    scene.until(lambda: scene.blue.news("crate"))
    assert scene.seconds == approx(12, abs=MOMENT)
    assert scene.blue.scrap - scene.red.scrap == (DROPS.scrap if prize == "scrap" else 0)
    assert scene.blue.meter == (DROPS.meter if prize == "meter" else 0)
    assert (near.rank == 1, harm(near) == 0) == (prize == "rank", prize == "repairs")
    assert (far.rank, far.health()) == (0, 50)
    assert len(scene.red.side.crates) == 1


@pytest.mark.parametrize(("blue", "red"), [("harvester", "harvester"), ("scout", "scout")])
def test_a_crate_goes_to_no_harvester_and_to_neither_side_while_both_touch_it(blue, red):
    scene, at = dropped()
    scene.blue.dummy(blue, *at), scene.red.dummy(red, *at)
    scene.run(15)
    assert len(scene.blue.side.crates) == 2
    scene.blue.dummy("scout", *at)
    scene.run(1)
    assert len(scene.blue.news("crate")) == (red == "harvester")
