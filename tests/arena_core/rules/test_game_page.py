import re
from pathlib import Path

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings

DOCS = Path(__file__).parents[3] / "docs"


def test_the_example_map_and_unit_can_be_played_with_no_code(tmp_path):
    page = (DOCS / "customising.md").read_text(encoding="utf-8")
    game_map, rules = tmp_path / "knife.txt", tmp_path / "mine.toml"
    game_map.write_text(re.search(r"```text\n(about:.*?)```", page, re.DOTALL)[1])
    rules.write_text(re.search(r"<<'END'\n(.*?)END", page, re.DOTALL)[1])
    engine = Engine(
        new_record("seat", "scripted", Settings(map=str(game_map), rules_file=rules, max_seconds=40))
    )
    blue = engine.seats["blue"]
    assert "jackal" in blue.call("briefing", {}).text
    engine.play_round()
    assert "1. ok" in blue.call("orders", {"orders": [{"produce": "Jackal"}]}).text
    while not engine.over:
        blue.call("orders", {"orders": [{"attack_move": ["all jackal"], "to": [13, 3]}]})
        engine.play_round()
    hit = [thing.hit_with for thing in engine.world.sides[1].things.values()]
    assert "jackal" in hit
