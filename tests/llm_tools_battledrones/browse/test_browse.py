import csv
import hashlib
import html
import io
import json
import re
import shutil
import signal
import subprocess
import tomllib
from contextlib import closing, contextmanager

import llm
import pytest
from click.testing import CliRunner
from llm.cli import cli
from llm.parts import StreamEvent
from playwright.sync_api import expect

from arena_core.analysis.chronicle import chances_of, turning_point
from arena_core.records.schema import Spend
from arena_server.viewer.chromium import chromium, find_chromium
from llm_tools_battledrones.browse.site import HERE
from llm_tools_battledrones.logs import open_logs, tie_turn
from support.needs import require
from support.reviews import SALE_ROUND, reviewed, sellout, sellout_review, the_sale
from support.serving import BIN, hear_ctrl_c, http, plain_environment
from support.stories import overrun
from support.watching import MARKUP, arena, saved

FORMULA = '=HYPERLINK("x")'
NOTE = "They plan an ambush."


class Dawdler(llm.Model):
    model_id = "dawdler"

    def execute(self, prompt, stream, response, conversation):
        number = prompt.prompt.split()[1].partition("/")[0]
        yield StreamEvent(type="reasoning", chunk=f"Pondering{number} at leisure.\n{MARKUP}")
        yield FORMULA


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A battle that red lost, with red's reasoning in every round; one with no log; and two bad files."""
    folder, record = tmp_path_factory.mktemp("battles"), overrun()
    record.seats["red"].player = MARKUP
    record.log[3].notes = NOTE
    path = saved(record, folder / "a storm #1.json")
    with closing(open_logs(path.with_suffix(".logs.db"))) as db, db.atomic():
        for number in range(record.round_at(record.tick)):
            response = Dawdler().prompt(f"ROUND {number}/240  T 0:00\nNOTES\n  {MARKUP}")
            response.text()
            response.log_to_db(db)
            tie_turn(db, response.id, record.id, number, "red", Spend(input=10, output=1, cost=0.25))
    saved(overrun("red"), folder / "other.json")
    (folder / "other.logs.db").write_text("not a database, though long enough to be taken for one" * 9)
    (folder / "package.json").write_text("{}")
    return folder


@contextmanager
def browsing(*paths):
    command = [BIN / "llm", "battledrones", "browse", *paths, "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=plain_environment(), preexec_fn=hear_ctrl_c, **pipes) as process:
        try:
            yield process, process.stdout.readline().strip().rstrip("/")
        finally:
            process.kill()


def fingerprints(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).digest() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def url(folder):
    before = fingerprints(folder)
    with browsing(folder) as (process, url):
        yield url
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert ("package.json" in said, "other.logs.db" in said, "Traceback" in said) == (True, True, False)
    assert fingerprints(folder) == before


def rows(url, page, **params):
    return http.get(f"{url}/battles/{page}.json", params={"_shape": "array", **params}).json()


def test_two_clicks_lead_from_red_lost_to_reds_reasoning_in_the_deciding_round(url):
    require(find_chromium(), "Chromium on the PATH")
    deciding = overrun().round_at(turning_point(overrun(), chances_of(overrun())).tick)
    with chromium() as browser:
        page = browser.new_page()
        page.goto(url)
        page.get_by_role("link", name="Red lost").click()
        page.get_by_role("link", name="Read the deciding round").click()
        expect(page.locator("#red")).to_contain_text(f"Pondering{deciding} at leisure. {MARKUP}")
        for address in (page.url, url, f"{url}/battles/thinking", f"{url}/battles/turning_point"):
            page.goto(address)
            assert MARKUP in page.locator("body").text_content()
            assert page.locator("img, section b").count() == 0


def test_links_lead_from_red_lost_to_its_mistake_and_the_reasoning_behind_it(tmp_path):
    def follow(page, words):
        [address] = re.findall(rf'href="([^"]*)"[^>]*>(?:<b>)?{words}', page)
        return http.get(url + html.unescape(address)).text

    path = reviewed(tmp_path / "sellout.json")
    with closing(open_logs(path.with_suffix(".logs.db"))) as db:
        response = Dawdler().prompt(f"ROUND {SALE_ROUND}/240  T 0:05")
        response.text()
        response.log_to_db(db)
        tie_turn(db, response.id, sellout().id, SALE_ROUND, "red", Spend())
    with browsing(tmp_path) as (_, url):
        battle = follow(http.get(url).text, "Red lost")
        turn = follow(battle, f"Red, round {SALE_ROUND} ")
        assert [row["kind"] for row in rows(url, "review")] == [one.kind for one in sellout_review().mistakes]
        assert f"Pondering{SALE_ROUND}" in str(rows(url, "costliest_mistakes"))
    assert sellout_review().verdict in html.unescape(battle)
    assert the_sale().text in turn
    assert f"Pondering{SALE_ROUND} at leisure." in turn
    assert "<img" not in battle + turn


def test_thinking_can_be_searched_and_faceted(url):
    assert [row["round"] for row in rows(url, "thinking", _search="pondering7")] == [7]
    facets = http.get(f"{url}/battles/thinking.json").json()["facet_results"]
    assert [found["value"] for found in facets["model"]["results"]] == ["dawdler"]


def test_refusals_and_spend_cover_the_whole_folder(url):
    assert {(row["battle"], row["side"]) for row in rows(url, "refusals") if "teapot" in row["written"]} == {
        ("a storm #1", "red"),
        ("other", "blue"),
    }
    [spend] = rows(url, "spend")
    assert spend["cost"] == spend["responses"] * 0.25


def test_every_canned_query_runs(url):
    queries = tomllib.loads((HERE / "metadata.toml").read_text())["databases"]["battles"]["queries"]
    assert {name: http.get(f"{url}/battles/{name}").status_code for name in queries} == dict.fromkeys(
        queries, 200
    )
    assert len(rows(url, "turning_point")) == 6
    assert rows(url, "turning_point", battle="other") == []
    assert len(rows(url, "last_words")) == 5


@pytest.mark.parametrize("stream", [{}, {"_stream": "on"}])
def test_a_formula_stays_text_in_csv(url, stream):
    table = http.get(f"{url}/battles/thinking.csv", params=stream).text
    assert {row["text"] for row in csv.DictReader(io.StringIO(table))} == {f"'{FORMULA}"}


def test_a_search_finds_notes_and_one_for_nothing_is_no_error(url):
    assert f"{NOTE}</td>" in http.get(f"{url}/search", params={"q": "ambush"}).text
    for words in ("", "  ", '"', '""', "a AND", "*"):
        for page, name in ("search", "q"), ("battles/thinking", "_search"):
            assert http.get(f"{url}/{page}", params={name: words}, follow_redirects=True).status_code == 200


def test_the_commonest_refusals_are_those_of_stats(url, folder):
    mistakes = json.loads(arena("stats", folder, "--table", "mistakes", "--json").stdout)
    found = [(row["player"], row["times"], row["message"]) for row in rows(url, "commonest_refusals")]
    assert found == [(row["player"], row["times"], row["example"]) for row in mistakes] != []


def test_a_querys_csv_holds_every_row(url):
    sql = "with recursive n(i) as (select 1 union all select i + 1 from n where i < 1446) select i from n"
    assert http.get(f"{url}/battles.csv", params={"sql": sql}).text.split()[-1] == "1446"


def test_save_replaces_only_a_database_that_it_wrote(folder, tmp_path):
    def save(name):
        arguments = ["battledrones", "browse", str(folder / "other.json"), "--save", str(tmp_path / name)]
        return CliRunner().invoke(cli, arguments).exit_code

    (tmp_path / "mine.db").write_text("mine")
    assert [save(name) for name in ("all.db", "all.db", "mine.db", "new.logs.db")] == [0, 0, 2, 2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.db", "mine.db"]
    assert (tmp_path / "mine.db").read_text() == "mine"


def test_what_is_not_there_is_404_and_a_foreign_host_is_refused(url):
    for page in ("battle/nope", "battle/other/9999", "battle/'%20or%201=1/1"):
        assert http.get(f"{url}/{page}", follow_redirects=True).status_code == 404
    assert http.get(url, headers={"Host": "battles.example"}).status_code == 403


def test_a_folder_with_nothing_to_read_is_refused(tmp_path, folder):
    for _ in range(2):
        done = CliRunner().invoke(cli, ["battledrones", "browse", str(tmp_path), "--no-open"])
        assert (done.exit_code, "nothing to browse" in done.stderr) == (2, True)
        shutil.copy(folder / "other.logs.db", tmp_path)
