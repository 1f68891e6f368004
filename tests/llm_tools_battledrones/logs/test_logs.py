import json
import sqlite3
from contextlib import closing

import click
import pytest
from click.testing import CliRunner
from llm.cli import cli

from arena_core.errors import BadInput
from arena_core.records.schema import Spend
from llm_tools_battledrones.logs import copy_record, open_logs, tie_turn
from llm_tools_battledrones.logs.queueing import LOCKED
from support.model_battles import battledrones
from support.provider import Reply, end_round, in_turn
from support.serving import hosted
from support.stories import overrun


def rows(path, sql):
    """With nothing but SQLite, as plain Datasette reads it."""
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def test_a_driven_battle_has_a_readable_row_for_each_response(tmp_path, provider):
    looking = Reply([("orders", {"orders": [{"produce": "teapot"}]})], text="Tea?", reasoning="Thirsty.")
    provider.script = in_turn(end_round(), looking, end_round({"stop": "army"}, notes="Café\nlater"))
    done = battledrones(
        "run", "--blue", "scripted", "--red", "claude-sonnet-5", "--max-time", "0:05", "--out", tmp_path
    )
    first, second = done.query(
        "select side, reasoning, text, tool_calls, observation, told from thinking where round = 1"
    )
    assert first[:4] == ("red", "Thirsty.", "Tea?", 'orders\n  orders:\n    {"produce":"teapot"}')
    assert second[3].endswith("notes: Café\nlater")
    assert first[4].startswith("ROUND 1/1")
    assert second[4] == first[4]
    assert "1. refused" in second[5]
    assert done.query("select round, side, written from refusals") == [(1, "red", '{"produce": "teapot"}')]
    usage = done.record["usage"]["red"]
    assert done.query("select responses, input_tokens, output_tokens, cost from spend") == [
        (3, usage["input"], usage["output"], pytest.approx(usage["cost"], abs=1e-6))
    ]


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_plain_llm_chat_is_placed_by_its_observations_and_its_seats_url(tmp_path, provider, format):
    def observe():
        return Reply([("BattleDrones_observe", {"format": format})])

    def end(*orders):
        return Reply([("BattleDrones_end_round", {"orders": list(orders)})])

    orders = Reply([("BattleDrones_orders", {"orders": [{"produce": "teapot"}]})])
    provider.script = in_turn(
        observe(), end(), orders, Reply(text="Now what?"), end(), observe(), end(), Reply(text="Over.")
    )
    with hosted(tmp_path, blue="scripted", max_seconds=10) as held:
        logs = next(tmp_path.glob("*.json")).with_suffix(".logs.db")
        toolbox = f"BattleDrones({json.dumps(held.urls.seats['red'])})"
        chat = ["chat", "-m", "fake", "-T", toolbox, "--cl", "0", "-d", str(logs)]
        assert CliRunner().invoke(cli, chat, input="Play.\nGo on.\nexit\n").exit_code == 0
    assert rows(logs, "select round from thinking") == [(n,) for n in (0, 0, 1, 1, 1, 2, 2, 2)]
    assert rows(logs, "select distinct battle, side from thinking") == [(logs.name.partition(".")[0], "red")]
    assert rows(logs, "select round from thinking where told = 'Go on.'") == [(1,)]
    assert rows(logs, "select round, side from refusals") == [(1, "red")]
    assert rows(logs, "select responses, cost from spend") == [(8, None)]


def test_llms_own_log_waits_for_another_writer_when_a_seat_is_played(tmp_path, provider, monkeypatch):
    def script(request):
        if request.number == 0:
            return Reply([("BattleDrones_observe", {})])
        other.execute("begin immediate")
        return Reply(text="Done.")

    provider.script = script
    monkeypatch.setattr(click, "echo", lambda words=None, **_: LOCKED in str(words) and other.rollback())
    with (
        hosted(tmp_path, blue="scripted") as held,
        closing(sqlite3.connect(tmp_path / "llm/logs.db", check_same_thread=False)) as other,
    ):
        toolbox = f"BattleDrones({json.dumps(held.urls.seats['red'])})"
        assert CliRunner().invoke(cli, ["-m", "fake", "-T", toolbox, "Play."]).exit_code == 0
    assert rows(tmp_path / "llm/logs.db", "select count(*) from turns") == [(2,)]


def test_a_prompt_that_is_not_about_the_battle_stays_out_of_the_views(tmp_path, provider):
    open_logs(tmp_path / "a.logs.db").close()
    CliRunner().invoke(cli, ["-m", "fake", "-d", str(tmp_path / "a.logs.db"), "Hello"])
    assert rows(tmp_path / "a.logs.db", "select (select count(*) from turns), count(*) from thinking") == [
        (1, 0)
    ]


def test_one_unknown_price_makes_a_seats_cost_unknown(tmp_path):
    with closing(open_logs(tmp_path / "a.logs.db")) as db:
        for turn, cost in (("a", 0.5), ("b", None)):
            db["turns"].insert({"id": turn, "model": "m"})
            tie_turn(db, turn, "battle", 1, "blue", Spend(input=5, cost=cost))
        assert [(row["input_tokens"], row["cost"]) for row in db["spend"].rows] == [(10, None)]


def test_copying_a_record_again_changes_nothing(tmp_path):
    for _ in range(2):
        with closing(open_logs(tmp_path / "a.logs.db")) as db:
            copy_record(db, overrun())
    assert rows(tmp_path / "a.logs.db", "select round, time, class from refusals where side = 'red'") == [
        (1, "0:00", "syntax")
    ]


def test_a_finished_battles_log_can_be_read_without_writing_beside_it(tmp_path):
    done = battledrones("run", "--max-time", "0:05", "--out", tmp_path)
    assert rows(done.path.with_suffix(".logs.db"), "pragma journal_mode") == [("delete",)]


def test_a_damaged_log_is_named_with_the_mend_and_left_as_it_is(tmp_path):
    (path := tmp_path / "a.logs.db").write_text("rubbish" * 100)
    with pytest.raises(BadInput, match=r"a\.logs\.db is damaged .* move it away"):
        open_logs(path)
    assert path.read_text() == "rubbish" * 100
