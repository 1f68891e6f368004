"""`site`, and what it does to its folder."""

import json

import pytest

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from support.watching import MARKUP, arena, saved

pytestmark = pytest.mark.slow  # Each build starts worker processes.


@pytest.fixture(autouse=True)
def _two_battles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, name in enumerate("ab"):
        record = play(
            new_record("scripted", "scripted", Settings(map="proving-grounds", seed=seed, max_seconds=1))
        )
        saved(record, tmp_path / f"{name}.json")


def site(*arguments):
    said = json.loads(arena("site", *arguments, "-o", "pub", "--json").stdout)
    return said["written"], said["removed"]


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_rebuild_writes_what_is_new_and_removes_only_its_own_withdrawn_pages(tmp_path):
    pub = tmp_path / "pub"
    assert site("a.json") == (1, 0)
    copy = files(pub)["battles/a.html"]
    own = {"battles/b.html": b"mine", "battles/kept.html": copy, "CNAME": b"mine"}
    own["battles/with-my-remarks.html"] = copy + b"<p>What a battle!</p>" * 100
    for name, content in own.items():
        (pub / name).write_bytes(content)
    assert site("a.json", "b.json") == (1, 0)
    assert site("b.json", "--title", MARKUP) == (0, 1)
    left = files(pub)
    assert left.keys() - own.keys() == {"index.html", "viewer.js", "battles/b-2.html"}
    assert own.items() <= left.items()
    assert b"a.html" not in left["index.html"]
    assert b"<h1>&lt;/script&gt;&lt;img" in left["index.html"]


def test_a_page_is_written_again_without_reasoning_that_is_no_longer_asked_for(tmp_path):
    (tmp_path / "a.logs.db").touch()
    assert [site("a.json", "--reasoning"), site("a.json")] == [(1, 0), (1, 0)]


@pytest.mark.parametrize("name", ["index.html", "viewer.js"])
def test_a_folder_with_the_users_own_page_is_refused(tmp_path, name):
    (tmp_path / "pub").mkdir()
    (tmp_path / "pub" / name).write_text("<h1>Battle Drones, by me</h1>")
    done = arena("site", "a.json", "-o", "pub")
    assert (done.exit_code, name in done.stderr) == (2, True)
    assert files(tmp_path / "pub") == {name: b"<h1>Battle Drones, by me</h1>"}


def test_a_site_from_before_files_were_sealed_is_still_ours(tmp_path):
    site("a.json")
    for name, content in files(tmp_path / "pub").items():
        (tmp_path / "pub" / name).write_bytes(content.rstrip().rpartition(b"\n")[0])
    assert site("b.json") == (1, 1)


def test_a_record_with_broken_rules_is_named_and_gets_no_card(tmp_path):
    (tmp_path / "a.json").write_text(
        json.dumps(json.loads((tmp_path / "a.json").read_text()) | {"rules": {}})
    )
    done = arena("site", ".", "-o", "pub")
    assert ("a.json is a damaged record" in done.stderr, "Wrote 1 battle;" in done.stdout) == (True, True)
    assert b"a.html" not in files(tmp_path / "pub")["index.html"]
