"""One folder of awkward battles has the same figures in `stats`, `browse`, the viewer and the site."""

import base64
import gzip
import html
import json
import re
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from llm.cli import cli
from sqlite_utils import Database

from arena_core.battle.engine import Engine
from arena_core.battle.new import branch_record, new_record
from arena_core.battle.settings import Settings
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, SeatInfo, Spend
from arena_core.records.store import read_record
from arena_core.sim.things import ABOARD
from arena_server.cli.terminal.ending import summary
from llm_tools_battledrones.logs import copy_record, open_logs
from support.serving import http
from support.watching import arena, saved, shelved

LOW, HIGH, LEARNER = "sol,effort=low", "sol,effort=high", "sol,effort=low,playbook=true"
PRICES = {LOW: 0.25, HIGH: 1.0, LEARNER: 0.5, "luna": 2.0}  # of a response
GROUND = Settings(map="proving-grounds", max_seconds=70)


def model(name):
    player, *settings = name.split(",")
    values = dict(setting.split("=") for setting in settings)
    return SeatInfo(kind="model", player=player, settings={k: v == "true" or v for k, v in values.items()})


def play(record, names, last_round=4, orders=lambda engine: [{"produce": "teapot"}]):
    """Each round, blue gives these orders and each side pays for a response. Red resigns in the last."""
    engine = Engine(record)
    while not engine.over:
        for colour, name in zip(COLOURS, names, strict=True):
            engine.spend(colour, engine.round, Spend(input=100, output=10, cost=PRICES[name], seconds=1))
            given = orders(engine) if colour == "blue" else [{"resign": True}] * (engine.round == last_round)
            engine.seats[colour].observation()
            engine.seats[colour].call("end_round", {"orders": given})
        engine.play_round()
    return record


def battle(*names, settings=GROUND, **how):
    return play(new_record(*map(model, names), settings), names, **how)


def board(engine):
    units = engine.seats["blue"].view().units
    carriers = [f"#{unit.id}" for unit in units if unit.kind.carries]
    return [{"board": "all trooper", "condor": carriers[0]}] if engine.round == 1 else []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("battles")
    first = battle(LOW, HIGH)
    branch = branch_record(model("luna"), model(HIGH), GROUND, first, 100)
    islands = Settings(map="archipelago", max_seconds=70)
    records = {
        "first": first,
        "twin-with-no-log": battle(HIGH, LOW),
        "playbook": battle(LEARNER, HIGH),
        "branch": play(branch, ("luna", HIGH)),
        "passengers": battle(LOW, HIGH, settings=islands, last_round=13, orders=board),
    }
    for name, record in records.items():
        saved(record, folder / f"{name}.json")
        if "no-log" not in name:
            with closing(open_logs(folder / f"{name}.logs.db")) as db:
                copy_record(db, record)
    shutil.copy(folder / "first.json", folder / "first copy.json")
    saved(first.model_copy(update={"end": None, "tick": 50}), folder / "during play.json")
    return folder


@pytest.fixture(scope="module")
def stats(folder):
    return json.loads(arena("stats", folder, "--json").stdout)


@pytest.fixture(scope="module")
def site(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    assert arena("site", folder, "-o", out).exit_code == 0
    return out


def sides(stats):
    """The rows of battles, by file name and colour."""
    return {(re.search(r"([\w-]+)\.json$", row["record"])[1], row["colour"]): row for row in stats["battles"]}


def test_stats_has_the_figures_that_were_played(stats):
    found = {row["player"]: (row["games"], row["rounds"], row["cost"]) for row in stats["players"]}
    assert found == {
        LOW: (3, 5 + 5 + 14, 24 * 0.25),
        HIGH: (5, 5 + 5 + 5 + 2 + 14, 31 * 1.0),
        LEARNER: (1, 5, 5 * 0.5),
        "luna": (1, 2, 2 * 2.0),
    }
    assert sides(stats)["branch", "blue"]["orders"] == 2
    assert "Left out 2 duplicates." in stats["notes"]
    pairs = {name: row["pair"] for (name, _), row in sides(stats).items()}
    assert (pairs["first"], len(set(pairs.values()))) == (pairs["twin-with-no-log"], 4)


def test_the_summary_of_a_branch_leaves_out_its_parents_faults(folder):
    branch = read_record(folder / "branch.json")
    for entry in branch.log:
        entry.faults = ["timeout"]
    assert "Blue had a fault in 2 rounds, first in round 3" in summary(folder / "branch.json", branch)


def test_passengers_count_in_the_army_and_the_units(folder, stats):
    world = next(
        world for world in Replay(read_record(folder / "passengers.json")).ticks() if world.tick == 600
    )
    units = world.sides[0].units
    assert any(unit.order == ABOARD for unit in units)
    [minute] = [row for row in stats["minutes"] if row["player"] == LOW]
    assert minute["army"] == sum(unit.kind.cost for unit in units if unit.kind.in_army)
    assert minute["units_trooper"] == sum(unit.kind.name == "trooper" for unit in units) > 0


def test_browse_agrees(folder, stats, tmp_path):
    done = CliRunner().invoke(
        cli, ["battledrones", "browse", str(folder), "--save", str(tmp_path / "all.db")]
    )
    assert done.exit_code == 0, done.output
    query = """
        select battle, side, player, rounds, input_tokens as input, cost, pair, edition, conditions,
            (select count(*) from orders where (battle, side) = (spend.battle, spend.side)) as orders,
            (select count(*) from refusals where (battle, side, player, class)
                = (spend.battle, spend.side, spend.player, 'syntax')) as syntax
        from spend join battles using (battle)
    """
    with closing(Database(tmp_path / "all.db")) as db:
        found = {(row.pop("battle"), row.pop("side")): row for row in db.query(query)}
        assert list(db["mistakes"].rows) == stats["mistakes"] != []
    columns = found["first", "blue"]
    assert found == {key: {name: row[name] for name in columns} for key, row in sides(stats).items()}


def assert_header_agrees(header, name, stats):
    for colour, seat in zip(COLOURS, header["seats"], strict=True):
        row = sides(stats)[name, colour]
        refused = row["syntax"] + row["rule"] + row["fog"]
        assert (seat["name"], seat["fullName"]) == (row["player"], row["player"])
        assert (seat["orders"], seat["refused"], seat["faults"]) == (row["orders"], refused, row["faults"])
        assert (seat["usage"]["input"], seat["usage"]["cost"]) == (row["input"], row["cost"])


def assert_cards_agree(page, stats):
    cards = [json.loads(html.unescape(facts)) for facts in re.findall(r"data-facts='([^']*)'", page)]
    rows = sides(stats)
    expected = [
        ([blue["player"], blue["opponent"]], blue["cost"] + rows[name, "red"]["cost"])
        for (name, colour), blue in rows.items()
        if colour == "blue"
    ]
    assert sorted((card["players"], card["cost"]) for card in cards) == sorted(expected)


def test_the_viewer_and_its_list_agree(folder, stats, tmp_path, monkeypatch):
    monkeypatch.setattr("arena_server.viewer.gallery.SHOWCASES", [])
    with shelved(folder, tmp_path) as url_of:
        assert_cards_agree(http.get(url_of()).text, stats)
        for name in {name for name, _ in sides(stats)}:
            assert_header_agrees(
                http.get(url_of(folder / f"{name}.json") + "film").json()["header"], name, stats
            )


def test_the_site_agrees(site, stats):
    index = (site / "index.html").read_text(encoding="utf-8")
    assert_cards_agree(index, stats)
    assert {page.stem for page in site.glob("battles/*")} == {name for name, _ in sides(stats)}
    for page in site.glob("battles/*"):
        packed = re.search(r'id="film"[^>]*>([^<]+)', page.read_text(encoding="utf-8"))[1]
        film = json.loads(gzip.decompress(base64.b64decode(packed)))["film"]
        assert_header_agrees(film["header"], page.stem, stats)
    for row in stats["players"]:
        if row["player"] in (LOW, LEARNER):  # Ratings leave out the branch, which the other two played.
            line = re.search(rf'<th title="{row["player"]}">.*?</tr>', index, re.DOTALL)[0]
            assert f"<td>{row['wins']}-0-{row['losses']}</td>" in line
            assert f"<td>${row['cost_per_battle']:.2f}</td>" in line
