import sys

import pytest
from click.testing import CliRunner

from arena_core.records.store import read_record
from arena_server.cli import main
from support.people import PageCalls, replay_at
from support.serving import Served, eventually, http

URL = "https://battle.example.org"


@pytest.mark.slow
def test_play_opens_a_browser_keeps_the_enemy_out_of_the_terminal_and_reviews_the_battle(
    tmp_path, monkeypatch
):
    (tmp_path / "browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    monkeypatch.setenv("BROWSER", f"{sys.executable} browser.py %s")
    (tmp_path / "red.py").write_text("def play(seat): seat.end_round(radio='Our secret plan.')")
    with Served(tmp_path, "play", "--red", "py:red.py:play", "--port", "0", "--max-time", "0:05") as served:
        url = served.json["play"]["blue"]
        eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text() == url)
        assert (served.seats, served.json["mcp"]) == ({}, {})
        for round in (0, 1):
            PageCalls(url).play(round)
        early = replay_at(url)["film"]
        assert early["review"] or early["reviewing"]
        eventually(lambda: "The review is ready" in served.said)
        assert replay_at(url)["film"]["review"]["habits"]
        assert served.interrupt() == 0
    assert read_record(served.record).radio
    assert "secret plan" not in served.said and "scrap" not in served.said


def test_a_public_battle_resumes_behind_its_tunnel_and_never_puts_control_there(tmp_path):
    with Served(tmp_path, "play", "--no-open", "--port", "0", "--public-url", URL + "/") as first:
        urls = first.json
        page = PageCalls(urls["play"]["blue"].replace(URL, urls["local"]))
        assert urls["play"]["blue"].startswith(f"{URL}/play/") and not urls["control"].startswith(
            urls["local"]
        )
        page.play(0)
        page.give(1, {"produce": "harvester"})
    with Served(tmp_path, "resume", first.record, "--no-open") as second:
        assert second.json == urls | {"record": str(first.record)}
        assert [line["order"] for line in page.state()["orders"]] == [{"produce": "harvester"}]
        assert (
            http.get(f"{urls['local']}/control/{urls['control'].rpartition('/')[2]}/state").status_code == 404
        )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --blue scripted", "Neither seat is `human`"),
        ("play --red some-model-name", "llm battledrones play"),
        ("play --public-url http://example.org", "must be https"),
        (f"serve --blue scripted --public-url {URL}", "has neither"),
        ("series --a human --b scripted", "single battles"),
    ],
)
def test_what_cannot_be_played_gets_one_sentence_and_leaves_no_file(tmp_path, arguments, cause):
    result = CliRunner().invoke(main, [*arguments.split(), "--out", str(tmp_path)], catch_exceptions=False)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []
