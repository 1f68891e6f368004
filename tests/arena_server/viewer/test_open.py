"""Opening a record from elsewhere. Every link is answered inside the test, by the browser's interception."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect
from sqlite_utils import Database

from llm_tools_battledrones.logs import up_to_date
from support.serving import http
from support.watching import MARKUP, drop, reach, skirmish

HAND_OVER = """([type, text, asFile]) => {
    const data = new DataTransfer();
    if (asFile) data.items.add(new File([text], "dropped.json"));
    else data.setData("text/plain", text);
    const event = type === "paste"
        ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
        : new DragEvent(type, { dataTransfer: data, bubbles: true });
    document.body.dispatchEvent(event);
}"""
CORS = {"Access-Control-Allow-Origin": "*"}
RAW_FILE = "https://raw.githubusercontent.com/ada/wars/main/b/x.json"
RAW_GIST = "https://gist.githubusercontent.com/ada/abc123/raw/ff/my-battle.json"


@pytest.fixture(autouse=True)
def no_3d(request, monkeypatch, tmp_path):
    if "mode" not in request.fixturenames or request.getfixturevalue("mode") == "2d":
        monkeypatch.setattr("arena_server.viewer.pages.BUNDLE", tmp_path / "absent.js")


def opens_the_skirmish(page):
    expect(page.locator(".team.blue .name")).to_have_text("Ada")


def test_a_pasted_record_plays(page, record, url_of):
    page.goto(url_of())
    page.evaluate(HAND_OVER, ["paste", record.read_text(), False])
    page.wait_for_function("() => document.body?.dataset.tick > 0")


def test_a_file_opens_as_windows_saves_it_though_it_was_chosen_before(page, record, url_of):
    text = json.dumps(json.loads(record.read_bytes()), indent=1).replace("\n", "\r\n")
    record.write_text("{")
    page.goto(url_of())
    page.locator("#file").set_input_files(record)
    expect(page.locator("#opening.refused")).to_contain_text("skirmish.json")
    # A browser reports no change while the same file is still chosen.
    expect(page.locator("#file")).to_have_value("")
    record.write_bytes(text.encode("utf-8-sig"))
    page.locator("#file").set_input_files(record)
    opens_the_skirmish(page)


def test_a_drop_of_a_folder_or_of_the_wrong_files_says_what_to_do(page, record, url_of):
    log, other = record.with_suffix(".logs.db"), record.with_name("other.json")
    log.write_text("Not a database.")
    other.write_text("{}")
    page.goto(url_of())
    for paths, words in [
        ([record.parent], "That is a folder"),
        ([log], "There is no record in that"),
        ([record, other], "That is 2 records"),
        ([log, record], "skirmish.logs.db is not the log of this battle"),
    ]:
        drop(page, *paths)
        expect(page.locator("#opening.refused")).to_contain_text(words)
    drop(page, record)
    opens_the_skirmish(page)


def test_a_pasted_path_is_called_a_path(page, url_of):
    page.goto(url_of())
    for path in ("/home/ada/battles", "battles/x.json", '"C:\\Battles\\x.JSON"', "~/x", "file:///x"):
        page.evaluate(HAND_OVER, ["paste", path, False])
        expect(page.locator("#opening.refused")).to_contain_text("cannot open a path")


def test_links_open_in_each_of_githubs_and_gists_forms(page, record, url_of):
    files = [
        {"filename": "README.md", "raw_url": "https://example.test/"},
        {"filename": "my-battle.json", "raw_url": RAW_GIST},
    ]
    gist = {"files": {file["filename"]: file for file in files}}
    page.route("https://api.github.com/gists/abc123", lambda route: route.fulfill(json=gist, headers=CORS))
    for raw in (RAW_FILE, RAW_GIST, "https://example.test/x.json"):
        page.route(raw, lambda route: route.fulfill(path=record, headers=CORS))
    for link, tick in [
        ("https://github.com/ada/wars/blob/main/b/x.json?plain=1#r4", 150),
        ("github.com/ada/wars/raw/main/b/x.json#0:12.5", 125),
        ("https://gist.github.com/ada/abc123#r2", 50),
        ("https://gist.github.com/abc123#file-my-battle-json", None),
        ("https://gist.github.com/ada/abc123/raw/ff/my-battle.json#r3", 100),
        ("https://example.test/x.json#end", 800),
    ]:
        page.goto(url_of())
        page.locator("#link").fill(link)
        page.keyboard.press("Enter")
        opens_the_skirmish(page)
        if tick:
            reach(page, tick)


def test_a_link_that_hangs_is_given_up_on(page, url_of):
    held = []
    page.route("https://example.test/*", lambda route: held.append(route))
    page.clock.install()
    page.goto(url_of())
    page.evaluate(HAND_OVER, ["paste", "https://example.test/slow.json", False])
    page.clock.fast_forward(21_000)
    expect(page.locator("#opening.refused")).to_contain_text("example.test sent nothing for 20 seconds")


def test_what_is_no_record_gets_a_sentence(page, url_of, errors):
    page.goto(url_of())
    page.evaluate(HAND_OVER, ["paste", MARKUP, False])
    expect(page.locator("#opening.refused")).to_contain_text("What you pasted")
    page.evaluate(HAND_OVER, ["drop", '{"v": 1}', True])
    expect(page.locator("#opening.refused")).to_contain_text("dropped.json")
    assert errors == []

    page.route(
        "https://example.test/*",
        lambda route: route.fulfill(status=404, headers=CORS),
    )
    page.evaluate(HAND_OVER, ["paste", "https://example.test/gone.json", False])
    expect(page.locator("#opening.refused")).to_contain_text("example.test answered 404")
    assert "404" in errors.pop()


def test_the_bare_address_says_which_to_use_and_gives_no_secret_away(url_of):
    origin, _, secret = url_of().partition("/battles/")
    answer = http.get(origin)
    assert "the whole address that the command printed" in answer.text
    assert secret.strip("/") not in answer.text


def log_of(battle, thinking=None):
    with closing(up_to_date(Database(memory=True))) as db:
        db["battles"].insert({"battle": battle})
        if thinking:
            db.create_view("thinking", thinking, replace=True)
        return db.conn.serialize()


def upload_address(record, url_of):
    address = http.post(url_of() + "open", content=record.read_bytes()).json()["address"]
    return url_of().partition("/battles/")[0] + address + "log"


def test_a_log_whose_view_never_ends_is_refused_and_on_disk_gives_no_reasoning(record, url_of, monkeypatch):
    monkeypatch.setattr("arena_server.viewer.reasoning.MOST_SECONDS", 0.1)
    endless = log_of(
        skirmish().id,
        """with recursive n(i) as (select 1 union all select i + 1 from n)
        select max(i) as round, 'red' as side, 'Hm.' as reasoning, '' as text, '' as observation,
            'turn' as turn_id from n""",
    )
    answer = http.post(upload_address(record, url_of), content=endless)
    assert "takes too long to read" in answer.json()["refusal"]
    record.with_suffix(".logs.db").write_bytes(endless)
    assert http.get(url_of(record) + "reasoning").json() == {}


def test_a_log_is_kept_only_for_its_own_battle_and_never_in_the_users_folder(record, url_of, tmp_path):
    assert http.post(url_of(record) + "log", content=log_of(skirmish().id)).status_code == 403
    upload = upload_address(record, url_of)
    assert "not the log of this battle" in http.post(upload, content=log_of("another")).json()["refusal"]
    assert list(tmp_path.rglob("*.db")) == []
    assert http.post(upload, content=log_of(skirmish().id)).json() == {}
    assert [path.parent for path in tmp_path.rglob("*.logs.db")] == [tmp_path]
