import csv
import json

import pytest
from click.testing import CliRunner

from arena_core.players.bot import check_bot
from arena_server.cli import main

# An HQ that the first stray shot brings down keeps these battles short.
FRAIL = "buildings.hq.hp = 1\ncalldowns.hammer.unlocks = 5\nfog.enabled = false\n"


def balance(*arguments):
    return CliRunner().invoke(main, ["balance", *map(str, arguments)])


def test_it_measures_the_users_rules(tmp_path, shared_worker):
    rules = tmp_path / "frail.toml"
    rules.write_text(FRAIL)
    flags = ["--parts", "sweep", "--battles", 10, "--maps", "frostbite", "--rules", rules, "--parallel", 1]
    report = json.loads(balance(*flags, "--json").stdout)
    draws = report["measures"][0]
    assert (draws["name"], draws["value"], draws["battles"], report["met"]) == ("draws", 1, 10, False)
    line = next(line for line in balance(*flags).stdout.splitlines() if line.startswith("draws"))
    assert line.split()[:2] == ["draws", "100%"]
    assert line.split()[-5:] == ["at", "most", "3%", "10", "missed"]


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [(["--parts", "duel"], "duels"), (["--parts", ","], "sweep"), (["--maps", "riverland"], "riverlands")],
)
def test_a_slip_is_refused_with_its_mend(arguments, mend):
    result = balance(*arguments)
    assert result.exit_code == 2
    assert mend in result.stderr


@pytest.mark.slow
def test_the_search_prints_a_bot_and_nothing_else(tmp_path):
    rules = tmp_path / "frail.toml"
    rules.write_text(FRAIL)
    result = balance("--parts", "exploits", "--search", 20, "--maps", "frostbite", "--rules", rules)
    check_bot(result.stdout, "found.py")
    assert "the best find against hard" in result.stderr


@pytest.mark.slow
def test_the_search_prints_its_table_in_the_format_named_and_the_bot_aside(tmp_path):
    rules = tmp_path / "frail.toml"
    rules.write_text(FRAIL)
    result = balance("--parts", "exploits", "--search", 20, "--maps", "frostbite", "--rules", rules, "--csv")
    _, *rows = csv.reader(result.stdout.splitlines())
    assert sorted(row[0] for row in rows) == ["the best find against hard", "the best find against normal"]
    assert "def play(" in result.stderr
