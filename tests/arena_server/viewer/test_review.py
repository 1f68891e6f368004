from playwright.sync_api import expect

from support.reviews import reviewed, sellout, sellout_review, the_sale
from support.watching import reach, saved, show


def test_the_seek_bar_marks_mistakes_and_refusals_and_the_report_leads_to_them(page, record, url_of):
    show(page, f"{url_of(reviewed(record))}?2d#r1")
    page.wait_for_function("() => viewer.film.complete")
    expect(page.locator(".marks .mistake")).to_have_count(len(sellout_review().mistakes))
    expect(page.locator(".marks .refusal")).to_have_count(1)
    bar = page.locator(".seekbar").bounding_box()
    page.mouse.move(bar["x"] + bar["width"] * the_sale().tick / sellout().tick, bar["y"] + bar["height"] / 2)
    expect(page.locator(".seekbar .hint")).to_contain_text(the_sale().text)
    page.get_by_label("Report").click()
    expect(page.locator(".review .why")).to_have_text(sellout_review().verdict)
    expect(page.locator(".review .habits")).to_contain_text("scrap left unspent")
    page.locator(".mistakes").get_by_role("button", name="round 2 at 0:05").click()
    reach(page, the_sale().tick)


def test_without_a_review_the_report_says_how_to_get_one(page, record, url_of):
    show(page, f"{url_of(saved(sellout(), record))}?2d#r1")
    page.wait_for_function("() => viewer.film.complete")
    page.get_by_label("Report").click()
    expect(page.locator(".report code")).to_have_text("llm battledrones review")
    expect(page.locator(".marks .mistake")).to_have_count(0)
