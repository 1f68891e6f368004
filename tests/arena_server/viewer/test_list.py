"""Finding a battle among many, on the list and on a site."""

import re

import pytest
from playwright.sync_api import expect

from arena_core.records.schema import End, Usage
from arena_core.records.store import RecordFile
from arena_server.viewer.cards import UNFINISHED_WIDTH, Card
from support.results import ended, mirror_pairs, save
from support.serving import http
from support.watching import arena, saved, shelved, skirmish


@pytest.fixture(autouse=True)
def _no_showcase(monkeypatch):
    monkeypatch.setattr("arena_server.viewer.gallery.SHOWCASES", [])


@pytest.fixture
def many(tmp_path):
    """The address of a list of fifty battles, beside two files that are no records."""
    records = [ended("owl", "cat") for _ in range(47)]
    records.append(ended("cat", "fox", None, map="frostbite", usage={"blue": Usage(cost=3), "red": Usage()}))
    records.append(ended("fox", "owl", tick=9000, end=End(tick=9000, winner="red", reason="hq")))
    folder = save(tmp_path / "battles", records)
    save(folder / "series", [ended("fox", "cat", tick=10)])
    for name in "ab":
        (folder / f"{name}.json").write_text("[]")
    with shelved(folder, tmp_path) as url_of:
        yield url_of()


def players(page):
    return page.locator(".battle h3 span")


def test_the_list_is_searched_filtered_and_sorted(many, page):
    page.goto(many)
    page.get_by_label("Search").fill("FROST fox")
    expect(players(page)).to_have_text(["cat", "fox"])
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("Player").select_option("fox")
    page.get_by_label("Order").select_option("longest")
    expect(players(page)).to_have_text(["fox", "owl", "cat", "fox", "fox", "cat"])
    page.get_by_label("Result").select_option("lost")
    page.reload()
    expect(players(page)).to_have_text(["fox", "owl"])
    page.get_by_label("Map").select_option("frostbite")
    expect(page.locator(".matches")).to_have_text("None of 50")


def test_every_page_has_one_count_and_a_page_past_the_end_is_the_last(many, page):
    page.goto(f"{many}?page=99&sort=nonsense")
    expect(page.locator(".battle")).to_have_count(2)
    expect(page.locator("header")).to_contain_text("50 battles")
    page.get_by_role("button", name="Previous").click()
    expect(page.locator(".battle")).to_have_count(48)
    expect(page.locator("main")).to_contain_text("b.json is not a battle record")


def test_a_name_in_a_sites_ratings_leads_to_its_battles(page, tmp_path):
    blank = {"tick": 0, "openers": {}}
    records = mirror_pairs("owl,a=1&b", "cat", 2, **blank) + mirror_pairs("fox", "cat", 1, 0, **blank)
    arena("site", save(tmp_path / "battles", records), "-o", tmp_path / "site")
    page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(page.locator(".battle")).to_have_count(6)
    page.locator("tbody").get_by_role("link", name="owl").click()
    expect(page.locator(".battle")).to_have_count(2)
    expect(page.get_by_label("Player")).to_have_value("owl,a=1&b")


def test_an_unfinished_battles_graph_stops_and_a_live_one_says_so(tmp_path):
    record = skirmish()
    record.end, record.tick = None, record.timeline[-1].tick + 50
    card = Card.of(record)
    assert card.armies_end == float(card.armies["blue"].split()[-1].split(",")[0]) == UNFINISHED_WIDTH
    path = saved(record, tmp_path / "battles" / "going.json")
    with shelved(path.parent, tmp_path) as url_of:
        with RecordFile.open(path):
            assert re.search(r">live at \d", http.get(url_of()).text)
        assert re.search(r">unfinished at \d", http.get(url_of()).text)
