import json

import pytest

from arena_core.orders.registry import ORDERS
from arena_core.orders.written import read_shape
from arena_core.prompts.tools import TOOLS
from arena_core.rules.mutators import MUTATORS
from support.tables import Table


def assert_plain(schema):
    assert not {"anyOf", "oneOf", "$ref", "allOf"} & set(schema)
    assert schema["type"] in ("object", "array", "string", "integer", "boolean")
    if schema["type"] == "array":
        assert_plain(schema["items"])
    if schema["type"] == "object":
        for part in schema["properties"].values():
            assert_plain(part)


def test_there_are_six_tools_and_their_schemas_are_plain():
    assert list(TOOLS) == ["briefing", "observe", "look", "orders", "end_round", "wait"]
    for tool in TOOLS.values():
        assert_plain(tool.schema)


def test_each_example_in_the_briefing_is_well_formed_and_fits_the_schema():
    properties = TOOLS["orders"].schema["properties"]["orders"]["items"]["properties"]
    types = {"array": list, "string": str, "integer": int, "boolean": bool}
    for verb, order in ORDERS.items():
        example = json.loads(order.example)
        assert read_shape(example, ORDERS).verb == verb
        assert all(isinstance(value, types[properties[key]["type"]]) for key, value in example.items())
        assert Table().give(example)[0].refusal != "syntax"


def test_the_briefing_is_the_same_for_both_sides_all_battle():
    table = Table(opener=None, red="ai:rush:hard")
    first = table.say("briefing")
    table.end(tool="wait", rounds=12)
    assert table.say("briefing") == table.red.call("briefing", {}).text == first


def test_the_briefing_follows_the_rules_file(tmp_path):
    (tmp_path / "dear.toml").write_text("units.stinger.cost = 4321")
    assert "\nstinger|4321|" in Table(rules_file=tmp_path / "dear.toml").say("briefing")


@pytest.mark.parametrize("mutator", MUTATORS)
def test_the_briefing_names_no_kind_that_a_mutator_took_away(mutator):
    table = Table(opener=None, mutators=(mutator,))
    gone = set(Table().engine.world.kinds) - set(table.engine.world.kinds)
    briefing = table.say("briefing")
    assert [name for name in gone if name in briefing] == []


def test_a_large_map_is_drawn_at_half_size():
    last_row = Table(map="archipelago").say("briefing").splitlines()[-1]
    assert (last_row[:4], len(last_row)) == ("106 ", 4 + 54)
