import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.errors import BadInput
from arena_core.players.specs import read_seat

SCRIPT = '{"0": [{"opener": "blitz"}],\n"3": {"produce": "stinger"}}'


@pytest.mark.parametrize("saved", [SCRIPT, "\ufeff\r\n" + SCRIPT.replace("\n", "  \r\n\r\n")])
def test_a_script_gives_its_orders_by_round_and_needs_its_file_only_once(tmp_path, saved):
    path = tmp_path / "plan.json"
    path.write_bytes(saved.encode())
    record = new_record(f"scripted:{path}", "scripted", Settings(max_seconds=20))
    path.unlink()
    Engine(record).play_out()
    assert record.openers["blue"] == "blitz"
    assert [(tick, commands[0].kind) for tick, _, commands in record.turns] == [(100, "stinger")]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('{"0": [],\n"1": [}', "line 2"),
        ("[]", "orders by round"),
        ('{"first": []}', '"first" is not a round'),
        ('{"3": [], "3": []}', "round 3 is given twice"),
        ('{"3": 7}', "round 3 must be a list"),
    ],
)
def test_a_mistake_in_a_script_is_named_with_its_file(tmp_path, script, message):
    (tmp_path / "plan.json").write_text(script)
    with pytest.raises(BadInput, match=rf"plan\.json.*{message}"):
        read_seat(f"scripted:{tmp_path / 'plan.json'}")
