"""The list of battles."""

import pytest
from playwright.sync_api import expect

from arena_server.viewer import gallery as gallery
from support.serving import http
from support.watching import MARKUP, saved, skirmish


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


def test_only_its_own_urls_and_origin_are_answered(record, url_of):
    battle = url_of(record)
    for url in (battle[:-2] + "/", battle[:-2] + "/film", battle[:-2] + "/reasoning", url_of()[:-2] + "/"):
        assert http.get(url).status_code == 404
    assert http.get(battle + "film", headers={"Origin": "https://example.test"}).status_code == 403
    assert http.get(battle + "film?reel=-1").status_code == 400
