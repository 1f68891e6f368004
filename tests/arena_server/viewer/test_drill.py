"""A drill on the viewer's page."""

from playwright.sync_api import expect

from arena_core.records.store import read_record
from support.drills import played, solution
from support.watching import MARKUP, saved, shelved, show


def test_a_drill_plays_to_its_score_and_shows_its_goal_as_text(page, tmp_path, mode):
    path = played("matchups", solution("matchups")).save(tmp_path / "battles")
    record = read_record(path)
    record.drill = record.drill.model_copy(update={"goal": f"{record.drill.goal} {MARKUP}"})
    with shelved(saved(record, path).parent, tmp_path) as url_of:
        show(page, f"{url_of(path)}?{mode}#r1")
        page.evaluate("tick => viewer.playhead.seek(tick)", record.tick - 5)
        page.get_by_label("Play", exact=True).click()
        expect(page.locator(".verdict")).to_contain_text("100 of 100")
        expect(page.locator(".verdict")).to_contain_text(record.drill.goal)
        page.close()
