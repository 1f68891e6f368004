import json

import pytest
from click.testing import CliRunner

from arena_core.maps.load import MAP_NAMES, load_map
from arena_core.rules.load import load_rules
from arena_core.rules.mutators import MUTATORS
from arena_server.cli import main

COLOUR = {"FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm", "NO_COLOR": None, "COLUMNS": "80"}


def arena(*arguments, env=None):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], env=env)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_maps_lists_every_map():
    assert [line.split()[0] for line in arena("maps", "--list").splitlines()] == [*MAP_NAMES, "random"]


def test_maps_draws_symbols_and_a_legend_into_a_pipe():
    lines = arena("maps", "riverlands").splitlines()
    assert lines[1 + 48][4:7] == "BBB"
    assert "H bridge" in lines[1 + 56]


@pytest.mark.parametrize(("name", "columns", "lines"), [("riverlands", 56, 28), ("archipelago", 54, 27)])
def test_maps_draws_in_colour_within_the_terminal(name, columns, lines):
    picture = [line for line in arena("maps", name, env=COLOUR).splitlines() if "▀" in line]
    assert [line.count("▀") for line in picture] == [columns] * lines
    assert "2;255;30;30" in "".join(picture[: lines // 2])


def test_a_printed_map_is_a_map_file_and_its_description_stays_text(tmp_path):
    text = arena("maps", "random", "--seed", 5, "--text")
    path = tmp_path / "mine.txt"
    path.write_text(text.replace("about: ", "about: [/bold]\x1b[2J"))
    assert json.loads(arena("maps", path, "--json"))[0]["rows"] == load_map("random", load_rules(), 5).rows
    assert "[/bold]\\x1b[2J" in arena("maps", path, "--list")


@pytest.mark.parametrize("mutators", ["", "air-war", "infantry-war,nomads", ",".join(MUTATORS)])
def test_printed_rules_load_as_an_overlay_that_gives_the_same_rules(tmp_path, mutators):
    path = tmp_path / "printed.toml"
    path.write_text(arena("rules", "--mutators", mutators))
    assert load_rules(overlay=path).model_dump_json() == load_rules(mutators.split(",")).model_dump_json()


def test_printed_rules_keep_what_an_overlay_reset_or_removed(tmp_path):
    mine, printed = tmp_path / "mine.toml", tmp_path / "printed.toml"
    mine.write_text("[units]\nlancer.needs = []\nsniper.hides = false\nmender.repair = false\nscout = false")
    printed.write_text(arena("rules", "--rules", mine))
    assert load_rules(overlay=printed) == load_rules(overlay=mine) != load_rules()
    assert json.loads(arena("rules", "--rules", mine, "--json"))["units"]["lancer"]["needs"] == []
