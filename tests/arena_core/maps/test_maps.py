import math

import pytest
from pydantic import ValidationError

from arena_core.errors import BadInput
from arena_core.maps.checks import reachable
from arena_core.maps.load import MAP_NAMES, load_map
from arena_core.maps.mapfile import map_text
from arena_core.maps.model import UPLINK_SIZE, GameMap, square
from arena_core.rules.load import load_rules

RULES = load_rules()
SMALL = """\
about: A duel.
units: Scout

................
................
............RRR.
........$$..RRR.
............RRR.
................
................
.......UU.......
.......UU.......
................
................
.BBB............
.BBB..$$........
.BBB............
................
................
"""
ROWS = SMALL.split("\n")[3:-1]


def load(tmp_path, text):
    path = tmp_path / "duel.txt"
    path.write_bytes(text.encode())
    return load_map(str(path), RULES, 1)


def painted(tiles, symbol, mirrored=True):
    rows = [list(row) for row in ROWS]
    for x, y in tiles:
        rows[y][x] = symbol
        if mirrored:
            rows[-1 - y][-1 - x] = symbol
    return "\n".join("".join(row) for row in rows)


def ore_of(game_map):
    tiles = square(0, 0, game_map.width)
    return {(x, y) for x, y in tiles if RULES.terrain[game_map.rows[y][x]].ore}


def on_land(game_map):
    land = reachable(game_map, RULES)
    return [bool(land.intersection(square(x - 1, y - 1, UPLINK_SIZE + 2))) for x, y in game_map.uplinks]


@pytest.mark.parametrize(
    ("name", "size", "uplinks"),
    [
        ("proving-grounds", 48, [True]),
        ("riverlands", 56, [True] * 3),
        ("dune-sea", 56, [True] * 3),
        ("frostbite", 48, [True] * 3),
        ("ashlands", 64, [True] * 3),
        ("archipelago", 108, [False] * 7),
    ],
)
def test_each_map_has_its_size_and_its_uplinks_on_land_or_on_islands(name, size, uplinks):
    game_map = load_map(name, RULES, 1)
    assert (game_map.width, game_map.height, on_land(game_map)) == (size, size, uplinks)


@pytest.mark.parametrize(
    ("name", "seed"), [*((name, 1) for name in MAP_NAMES), *(("random", seed) for seed in range(-1, 19))]
)
def test_every_field_can_be_driven_to_and_one_is_near_home(name, seed):
    game_map = load_map(name, RULES, seed)
    ore = ore_of(game_map)
    x, y = game_map.start
    assert ore <= reachable(game_map, RULES)
    assert sum(math.dist(tile, (x + 1, y + 1)) < 9 for tile in ore) >= 6
    assert name != "random" or on_land(game_map) == [True] * 3


def test_riverlands_has_its_hqs_where_scripts_expect_them():
    game_map = load_map("Riverlands", RULES, 1)
    assert (game_map.start, game_map.enemy_start) == ((4, 48), (49, 5))


def test_a_random_map_follows_its_seed_and_does_not_tell_it():
    first, again, other = (load_map("random", RULES, seed) for seed in (7341, 7341, 7342))
    assert first == again
    assert first.rows != other.rows
    assert "7341" not in first.model_dump_json()


@pytest.mark.parametrize("name", ["archipelago", "random"])
def test_a_printed_map_reads_back_the_same(tmp_path, name):
    game_map = load_map(name, RULES, 3)
    assert load(tmp_path, map_text(game_map)) == game_map.model_copy(update={"name": "duel"})


def test_a_users_map_gives_its_start_uplinks_and_units(tmp_path):
    game_map = load(tmp_path, SMALL)
    assert (game_map.name, game_map.about, game_map.units) == ("duel", "A duel.", ["scout"])
    assert (game_map.start, game_map.uplinks) == ((1, 11), [(7, 7)])
    assert set("".join(game_map.rows)) == {".", "$"}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", " \t\n\n"),
        SMALL.replace("about:", "About :").rstrip(),
        SMALL.replace("\n", "\n    "),
    ],
)
def test_a_map_works_however_it_was_saved(tmp_path, text):
    assert load(tmp_path, text) == load(tmp_path, SMALL)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "has no rows of tiles"),
        (SMALL.replace("about", "abuot"), 'line 1: Unknown setting "abuot"; did you mean about?'),
        ("units: wasp\n" + SMALL, "line 3: units is set twice"),
        (SMALL.replace("Scout", "scuot"), 'units: Unknown unit "scuot"; did you mean scout?'),
        (painted([(4, 5)], "x"), 'line 6, column 5: "x" is not a tile; use one of . = H'),
        (SMALL.replace(".BBB..$$.", ".BBB..$$"), "line 16: this row has 15 tiles, and the others have 16"),
        (
            painted([(4, 5)], "#", mirrored=False),
            'line 6, column 5: the map is not point-symmetric, since "#"',
        ),
        (painted([(5, y) for y in range(16)], "~"), "no land route"),
        (SMALL.replace("$", "."), "can reach no scrap"),
        (painted([(5, 12), (8, 12), (6, 11), (7, 11), (6, 13), (7, 13)], "#"), "can reach no scrap"),
        (painted([(3, 3)], "U"), "line 4, column 4: U must fill 2x2 tiles"),
        (SMALL.replace("BBB", "...").replace("RRR", "..."), "needs one 3x3 block of B"),
        ("\n".join(reversed(ROWS)), "must be in the lower left quarter"),
        ("\n".join(ROWS).replace(".", "T"), "a base needs"),
        ("\n".join(["." * 17] * 17), "its middle tile is its own mirror image"),
        ("\n".join(["." * 257] * 20), "257x20, and each side must be 16 to 256 tiles"),
    ],
)
def test_a_mistake_in_a_map_is_named_with_its_file(tmp_path, text, complaint):
    with pytest.raises(BadInput) as refusal:
        load(tmp_path, text)
    assert str(refusal.value).startswith(str(tmp_path / "duel.txt"))
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("choice", "complaint"),
    [
        ("riverland", "did you mean riverlands?"),
        ("absent.txt", "Cannot read the map absent.txt"),
        ("", "choose"),
    ],
)
def test_a_map_that_is_not_there_is_refused(choice, complaint):
    with pytest.raises(BadInput, match=complaint):
        load_map(choice, RULES, 1)


@pytest.mark.parametrize(
    "damage",
    [
        {"rows": []},
        {"start": (1, 40)},
        {"uplinks": [(3, 3)]},
        {"uplinks": [(7, 7), (7, 7)]},
        {"rows": ROWS[1:]},
    ],
)
def test_a_damaged_map_in_a_record_does_not_parse(tmp_path, damage):
    with pytest.raises(ValidationError):
        GameMap.model_validate(load(tmp_path, SMALL).model_dump() | damage)
