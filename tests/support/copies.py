"""Checks that a copy of a battle plays on as its original. `.ci/installs` runs this file on each build."""

import json
import tempfile

from arena_core import Battle


def record_of(battle):
    with tempfile.TemporaryDirectory() as folder:
        return json.loads(battle.save(folder).read_bytes())


def play(battle, rounds):
    """Builds an army and sends it out. Returns all that blue was shown."""
    blue, shown = battle.seat("blue"), []
    while not battle.over and len(shown) < rounds:
        orders = [{"produce": "stinger"}, {"produce": "harvester"}]
        if battle.round % 8 == 7:
            orders.append({"attack_move": ["army"], "to": blue.observe("json")["enemy_start"]})
        shown.append(blue.end_round(orders, notes=f"Round {battle.round}."))
    return shown


def check_copies(red, rounds_before=16, rounds_after=12, **keywords):
    """Against a battle that was never copied, with a third copy that goes its own way in between."""
    untouched, original = (Battle(red=red, seed=5, **keywords) for _ in range(2))
    for battle in (untouched, original):
        play(battle, rounds_before)
        battle.seat("blue").orders([{"build": "turret"}])
    twin, stray = original.copy(), original.copy()
    stray.seat("blue").wait(3, [{"attack_move": ["all harvester", "army"], "to": [20, 20]}])
    battles = (untouched, twin, original, stray)
    shown = [play(battle, rounds_after) for battle in battles]
    records = [record_of(battle) | {"created": "", "id": ""} for battle in battles]
    assert shown[0] == shown[1] == shown[2] != shown[3]
    assert records[0] == records[1] == records[2] != records[3]
    assert any(colour == "red" and tick > 50 * rounds_before for tick, colour, _ in records[0]["turns"])


if __name__ == "__main__":
    for personality in ("rush", "skyforce", "boom", "any"):
        check_copies(f"ai:{personality}:normal", rounds_before=24, rounds_after=30)
    print("Copies play on as their originals.")
