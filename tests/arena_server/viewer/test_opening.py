"""The list of battles, and records from elsewhere. Links are intercepted in the browser."""

import json

import pytest
from playwright.sync_api import expect

from arena_server.viewer import gallery as gallery
from support.serving import http
from support.watching import MARKUP, reach, saved, skirmish

HAND_OVER = """([type, text, asFile]) => {
    const data = new DataTransfer();
    if (asFile) data.items.add(new File([text], "dropped.json"));
    else data.setData("text/plain", text);
    const event = type === "paste"
        ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
        : new DragEvent(type, { dataTransfer: data, bubbles: true });
    document.body.dispatchEvent(event);
}"""
RAW_GIST = "https://gist.githubusercontent.com/ada/abc123/raw/ff/my-battle.json"


@pytest.fixture(autouse=True)
def no_3d(request, monkeypatch, tmp_path):
    if "mode" not in request.fixturenames or request.getfixturevalue("mode") == "2d":
        monkeypatch.setattr("arena_server.viewer.pages.BUNDLE", tmp_path / "absent.js")


def opens_the_skirmish(page):
    expect(page.locator(".team.blue .name")).to_have_text("Ada")


def test_the_list_shows_the_folder_and_the_showcase_and_names_what_is_no_record(
    page, record, url_of, tmp_path, monkeypatch
):
    monkeypatch.setattr(
        gallery, "SHOWCASES", [saved(skirmish(), record.parent / "showcase" / "best.json").parent]
    )
    (record.parent / "shopping.json").write_text('{"milk": 2}')
    page.goto(url_of())
    expect(page.locator("h2")).to_have_text(["Your battles", "Showcase"])
    expect(page.locator("header")).to_contain_text(f"1 battle in {record.parent}")
    expect(page.locator(".battle .red span")).to_have_text([MARKUP, MARKUP])
    expect(page.locator("main")).to_contain_text("shopping.json")
    page.locator(".battle").first.click()
    opens_the_skirmish(page)
    page.get_by_title("All battles").click()
    expect(page.locator(".battle")).to_have_count(2)


def test_a_pasted_record_plays(page, record, url_of, mode):
    page.goto(url_of())
    page.evaluate(HAND_OVER, ["paste", record.read_text(), False])
    page.wait_for_function("() => document.body?.dataset.tick > 0")
    assert page.evaluate("viewer.scene.flatBecause") == (None if mode == "3d" else "no-bundle")


def test_a_dropped_file_opens(page, record, url_of):
    page.goto(url_of())
    page.evaluate(HAND_OVER, ["drop", record.read_text(), True])
    opens_the_skirmish(page)


def test_a_chosen_file_opens_as_windows_saves_it(page, record, url_of):
    text = json.dumps(json.loads(record.read_bytes()), indent=1).replace("\n", "\r\n")
    record.write_bytes(text.encode("utf-8-sig"))
    page.goto(url_of())
    page.locator("#file").set_input_files(record)
    opens_the_skirmish(page)


@pytest.mark.parametrize(
    ("link", "raw"),
    [
        (
            "https://github.com/ada/wars/blob/main/b/x.json?plain=1#r4",
            "https://raw.githubusercontent.com/ada/wars/main/b/x.json",
        ),
        ("https://gist.github.com/ada/abc123#r4", RAW_GIST),
        ("https://example.test/x.json#r4", "https://example.test/x.json"),
    ],
)
def test_the_browser_fetches_a_link(page, record, url_of, link, raw):
    cors = {"Access-Control-Allow-Origin": "*"}
    files = [
        {"filename": "README.md", "raw_url": "https://example.test/"},
        {"filename": "my-battle.json", "raw_url": RAW_GIST},
    ]
    gist = {"files": {file["filename"]: file for file in files}}
    page.route("https://api.github.com/gists/abc123", lambda route: route.fulfill(json=gist, headers=cors))
    page.route(raw, lambda route: route.fulfill(path=record, headers=cors))
    page.goto(url_of())
    page.get_by_role("textbox").fill(link)
    page.keyboard.press("Enter")
    reach(page, 150)


def test_what_is_no_record_gets_a_sentence(page, url_of, errors):
    page.goto(url_of())
    page.evaluate(HAND_OVER, ["paste", MARKUP, False])
    expect(page.locator("#opening.refused")).to_contain_text("What you pasted")
    page.evaluate(HAND_OVER, ["drop", '{"v": 1}', True])
    expect(page.locator("#opening.refused")).to_contain_text("dropped.json")
    assert errors == []

    page.route(
        "https://example.test/*",
        lambda route: route.fulfill(status=404, headers={"Access-Control-Allow-Origin": "*"}),
    )
    page.evaluate(HAND_OVER, ["paste", "https://example.test/gone.json", False])
    expect(page.locator("#opening.refused")).to_contain_text("example.test answered 404")
    assert "404" in errors.pop()


def test_a_long_list_comes_in_pages(record, url_of, monkeypatch):
    monkeypatch.setattr(gallery, "CARDS_PER_PAGE", 2)
    monkeypatch.setattr(gallery, "SHOWCASES", [])
    for name in ("a.json", "series/b.json"):
        saved(skirmish(), record.parent / name)
    first, second = (http.get(url_of(), params={"page": number}).text for number in (1, 2))
    assert (first.count('class="battle"'), "Older" in first, "Newer" in first) == (2, True, False)
    assert (second.count('class="battle"'), "Older" in second, "Newer" in second) == (1, False, True)


def test_only_its_own_urls_and_origin_are_answered(record, url_of):
    battle = url_of(record)
    for url in (battle[:-2] + "/", battle[:-2] + "/film", battle[:-2] + "/reasoning", url_of()[:-2] + "/"):
        assert http.get(url).status_code == 404
    assert http.get(battle + "film", headers={"Origin": "https://example.test"}).status_code == 403
    assert http.get(battle + "film?reel=-1").status_code == 400
