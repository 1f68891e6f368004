import re
from pathlib import Path

from arena_core.match.match import Match
from arena_core.match.setup import Setup, new_record

DOCS = Path(__file__).parents[3] / "docs"


def test_the_example_map_and_unit_can_be_played_with_no_code(tmp_path):
    page = (DOCS / "customising.md").read_text(encoding="utf-8")
    game_map, rules = tmp_path / "knife.txt", tmp_path / "mine.toml"
    game_map.write_text(re.search(r"```text\n(about:.*?)```", page, re.DOTALL)[1])
    rules.write_text(re.search(r"<<'END'\n(.*?)END", page, re.DOTALL)[1])
    match = Match(new_record(Setup("seat", "scripted", str(game_map), rules_file=rules, max_seconds=40)))
    blue = match.seats["blue"]
    assert "jackal" in blue.call("briefing", {}).text
    match.play_round()
    assert "1. ok" in blue.call("orders", {"orders": [{"produce": "Jackal"}]}).text
    while not match.over:
        blue.call("orders", {"orders": [{"attack_move": ["all jackal"], "to": [13, 3]}]})
        match.play_round()
    hit = [thing.hit_with for thing in match.world.sides[1].things.values()]
    assert "jackal" in hit
