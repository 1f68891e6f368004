import pytest
from pydantic import ValidationError

from arena_core.errors import BadInput
from arena_core.rules.checks import checked_rules
from arena_core.rules.load import load_rules

PLAIN = load_rules()
JACKAL = """\
[units.jackal]
cost = 120
hp = 140
armour = "light"
speed = 3.4
sight = 7
moves = "hover"
built_at = "fab-plant"
seconds = 6
weapons.gun = { hits = ["ground"], dps = 14, range = 3, every = 0.5, damage = "kinetic" }
"""


@pytest.fixture
def load(tmp_path):
    def load(text, *mutators):
        (tmp_path / "mine.toml").write_bytes(text.encode())
        return load_rules(mutators, tmp_path / "mine.toml")

    return load


def test_an_overlay_changes_only_what_it_names(load):
    expected = PLAIN.model_dump()
    expected["units"]["lancer"]["weapons"]["laser"]["dps"] = 1.5
    assert load("units.lancer.weapons.laser.dps = 1.5").model_dump() == expected


def test_an_empty_overlay_leaves_the_fingerprint_alone(load):
    assert load("").fingerprint() == PLAIN.fingerprint()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + JACKAL.replace("\n", "\r\n"),
        JACKAL.replace("\n", " \t\n\n"),
        JACKAL.replace("jackal", "Jackal").replace("fab-plant", "Fab Plant").replace("hp", "HP"),
    ],
)
def test_an_overlay_works_however_it_was_saved(load, text):
    assert load(text) == load(JACKAL)
    assert load(text).units["jackal"].hp == 140


def test_mutators_apply_to_a_users_units_too(load):
    assert "jackal" not in load(JACKAL, "air-war").units
    assert "jackal" in load(JACKAL.replace("hover", "air"), "air-war").units


def test_a_removed_unit_leaves_the_openers_and_drops(load):
    rules = load("units.stinger = false")
    assert "stinger" not in rules.model_dump_json()
    assert set(rules.buildings) == set(PLAIN.buildings)


def test_a_producer_goes_with_its_last_unit(load):
    assert set(PLAIN.buildings) - set(load("units.goliath = false").buildings) == {"gantry"}


def test_what_needed_a_removed_building_no_longer_does(load):
    rules = load("buildings.tech-lab = false")
    assert rules.units["lancer"].needs == []
    assert rules.calldowns["droppod"].upgraded_units == []


def test_false_removes_a_weapon_a_calldown_or_a_trait_but_is_a_value_for_a_flag(load):
    rules = load(
        "calldowns.hammer = false\nfog.enabled = false\n"
        "[units.goliath]\nanchor = false\nweapons.laser = false\nvital = false"
    )
    goliath = rules.units["goliath"]
    assert ("hammer" in rules.calldowns, "laser" in goliath.weapons) == (False, False)
    assert (goliath.anchor, goliath.vital, rules.fog.enabled) == (None, False, False)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[units\ncost = 1", "is not valid TOML: Expected ']' at the end of a table declaration (at line 1"),
        ("a = " + "[" * 5000, "is not valid TOML"),
        ("unit.wasp.cost = 1", 'unit: Unknown field "unit"; did you mean units?'),
        ("units.wasp.cots = 1", 'units.wasp.cots: Unknown field "cots"; did you mean cost?'),
        ("units.goliath.anchor.incme = 1", "did you mean income?"),
        ("units.wasp.weapons.missiles.rnge = 1", "did you mean range?"),
        ("units.lancr.cost = 350", "did you mean to change lancer?"),
        ("units.lancr = false", 'Unknown name to remove "lancr"; did you mean lancer?'),
        ("units.wasp = 3", "units.wasp: should be a table"),
        ("start = 3\nopeners = false", "start: should be a table"),
        ("units.wasp.cost = -5", "units.wasp.cost: should be greater than or equal to 0"),
        ("units.wasp.cost = true", "units.wasp.cost: should be a valid integer"),
        ("units.wasp.speed = nan", "units.wasp.speed: should be a finite number"),
        ("units.wasp.moves = 'fly'", "should be 'tracks', 'hover', 'foot' or 'air'"),
        ("units.wasp.weapons.missiles.every = 0", "missiles.every: should be greater than or equal to 0.1"),
        ("units.wasp.weapons.missiles.damage = 'misile'", "did you mean missile?"),
        ("units.wasp.weapons.missiles.min_range = 30", "min_range: must be less than its range"),
        ("units.mortar.weapons.mortar.shell_speed = 0.001", "shell_speed: must be 0"),
        ("units.wasp.armour = 'lite'", 'units.wasp.armour: Unknown armour "lite"; did you mean light?'),
        ("damage.plasma = { light = 100 }", "damage.plasma: needs a figure for medium armour"),
        ("units.wasp.built_at = 'airport'", 'built_at: Unknown building "airport"; did you mean airpad?'),
        ("buildings.assembly-bay = false", "units.trooper.built_at: Unknown building"),
        ("buildings.gantry.buildable = false", "units.goliath.built_at: nothing builds this unit"),
        ("buildings.tech-lab.needs = ['gantry']", "buildings.tech-lab.needs: can never be met"),
        ("units.stinger.speed = 10", "units.stinger.speed: may be"),
        ("units.stinger.carries = 2", 'units.stinger.carries: needs moves = "air"'),
        (JACKAL.replace("jackal", "depot"), "units.depot: a building has this name too"),
        (JACKAL.replace("jackal", "army"), "units.army: orders use this word"),
        (JACKAL.replace("jackal", '"<b>"'), "should be a name of letters, digits and hyphens"),
        ("start.buildings = ['depot']", "start: needs a building or unit with vital = true"),
        ("start.anchored = ['wasp']", 'start.anchored: Unknown unit that anchors "wasp"'),
        ("start.lifted = ['goliath']", "start.carrier: must name"),
        ("start.rank = 9", "start.rank: may be 3 at most"),
        ("openers.industry = false", 'start.opener: Unknown opener "industry"'),
        ("openers.blitz.scrap = -9000", "openers.blitz.scrap: takes more than start.scrap gives"),
        ("economy.unit_cap = 2", "economy.unit_cap: must be at least"),
        ("combat.ranks = [3, 2, 1]", "combat.ranks: must rise"),
        ("drops.first = 1", "drops.warning: must be less than drops.first"),
        ("calldowns.emp.stun = 0", "calldowns.emp: does nothing"),
        ("calldowns.barrage.damage = false", "calldowns.barrage.damage: must name"),
        ("terrain.'.'.tracks = 0", "must all be above 0 where a side builds or mines"),
        ("terrain.B = { name = 'bog', tracks = 1, hover = 1, foot = 1 }", "maps use B, R, U"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_an_overlay_is_named_with_its_file_and_field(load, tmp_path, text, complaint):
    with pytest.raises(BadInput) as refusal:
        load(text)
    assert str(refusal.value).startswith(str(tmp_path / "mine.toml"))
    assert complaint in str(refusal.value)


def test_an_overlay_that_contradicts_a_mutator_is_refused(load):
    with pytest.raises(BadInput, match="nomads mutator needs the goliath, which your rules file removes"):
        load("units.goliath = false", "nomads")
    with pytest.raises(BadInput, match=r"with nomads: start\.anchored"):
        load("units.goliath.anchor = false", "nomads")


def test_rules_in_a_record_get_the_same_checks():
    damaged = PLAIN.model_dump()
    del damaged["buildings"]["airpad"]
    with pytest.raises(ValidationError, match="Unknown building"):
        checked_rules(damaged)


def test_an_armour_that_was_added_before_a_damage_was_split_off_takes_it_as_the_old_one(load):
    figures = dict.fromkeys(PLAIN.damage.keys() - {"shell", "bomb"}, 50) | {"cannon": 70, "explosive": 90}
    rows = [f"damage.{name}.plated = {figure}" for name, figure in figures.items()]
    rules = load("\n".join(['units.mastodon.armour = "plated"', *rows]))
    assert rules.damage["shell"] == PLAIN.damage["shell"] | {"plated": 70}
    assert rules.damage["bomb"] == PLAIN.damage["bomb"] | {"plated": 90}


def test_a_standard_opener_takes_no_more_scrap_than_a_file_starts_with(load):
    assert load("start.scrap = 100").openers["airwing"].scrap == -100


def test_a_standard_opener_does_without_its_scout_where_a_file_has_no_room_for_it(load):
    openers = load("economy.unit_cap = 6").openers
    assert ("scout" in openers["blitz"].units, "scout" in openers["industry"].units) == (False, True)


def test_an_opener_that_a_file_wrote_is_not_bent(load):
    with pytest.raises(BadInput, match=r"takes more than start\.scrap gives"):
        load("start.scrap = 300\nopeners.airwing.scrap = -400")
