"""A log database in plain Datasette, and in the viewer."""

import asyncio
from contextlib import closing

import llm
import pytest
from datasette.app import Datasette
from llm.parts import StreamEvent

from arena_core.records.schema import Spend
from arena_server.viewer.reasoning import read_reasoning
from llm_tools_battledrones.logs import open_logs, tie_turn

LONG = "On and on. " * 400 + "The end."


class Thinker(llm.Model):
    model_id = "thinker"

    def execute(self, prompt, stream, response, conversation):
        yield StreamEvent(type="reasoning", chunk=prompt.prompt.rpartition("\n")[2])


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """Red studied, thought at length in round 0, and lost its first attempt at round 19."""
    path = tmp_path_factory.mktemp("logs") / "a.logs.db"
    attempts = [(None, ["Lesson."]), (0, [LONG]), (19, ["Lost."]), (19, ["Again.", "Done."])]
    with closing(open_logs(path)) as db:
        for round, thoughts in attempts:
            conversation = Thinker().conversation()
            for thought in thoughts:
                response = conversation.prompt(thought if round is None else f"ROUND {round}/240\n{thought}")
                response.text()
                response.log_to_db(db)
                tie_turn(db, response.id, "a", round or 0, "red", Spend(), lesson=round is None)
    return path


def rows(log, address):
    return asyncio.run(Datasette([str(log)]).client.get(f"/a~2Elogs/{address}&_shape=array")).json()


def test_a_round_can_be_picked_out_and_its_lost_attempt_told_apart(log):
    found = [(row["reasoning"], row["lost"]) for row in rows(log, "thinking.json?round=19")]
    assert found == [("Lost.", 1), ("Again.", 0), ("Done.", 0)]
    assert [(row["lesson"], row["lost"]) for row in rows(log, "thinking.json?round=0")] == [(1, 0), (0, 0)]
    assert read_reasoning(log.with_name("a.json")) == {
        0: ["", f"Lesson.\n\n{LONG}"],
        19: ["", "Again.\n\nDone.", "", "Lost."],
    }


def test_long_reasoning_comes_in_parts_that_datasette_does_not_cut(log):
    parts = [row["reasoning"] for row in rows(log, "reasoning.json?round=0")][1:]
    assert ("".join(parts), max(map(len, parts))) == (LONG, 2000)
