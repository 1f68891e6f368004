"""A finished battle on its page."""

import json
import re
from itertools import pairwise

from playwright.sync_api import expect

from arena_core.records.replay import Replay
from arena_core.view.look import view_of
from arena_server.viewer import pages
from support.watching import MARKUP, REFUSED_ROUND, airlift, reach, saved, show, skirmish

SEEN_BY = """([tick, eyes]) => {
    viewer.view.eyes = eyes;
    for (const life of viewer.film.lives) {
        life.states.ticks.unshift(-1);
        life.states.values.unshift([100, 0, 0]);
        for (const state of life.states.values) state[1] = 2; // A rank, which only its owner may see.
    }
    viewer.playhead.seek(tick);
    viewer.draw(0);
    const { sight, things } = viewer.moment;
    const corner = (centre, { size }) => Math.round(centre * 1000 - (size - 1) * 500) / 1000;
    return {
        sight: [...sight],
        things: things.map((it) =>
            [it.side, it.id, it.rank, it.kind.name, Math.round(it.health * 100), it.remembered,
             corner(it.x, it.kind), corner(it.y, it.kind)]),
    };
}"""


def test_it_plays_seeks_and_switches_eyes(page, skirmish_url, mode):
    show(page, f"{skirmish_url}?{mode}#r5")
    reach(page, 200)
    assert page.evaluate("viewer.scene.flatBecause") == (None if mode == "3d" else "asked")
    expect(page.locator("#clock")).to_have_text("0:20")

    page.get_by_label("Forward 30 seconds").click()
    expect(page.locator("#round")).to_have_text("Round 11")
    page.get_by_label("Through red's eyes").click()
    page.wait_for_function("() => viewer.moment.eyes === 1 && viewer.moment.sight.includes(0)")

    bar = page.get_by_role("slider")
    bar.click(position={"x": bar.bounding_box()["width"] * 0.955, "y": 40})
    expect(page.locator("#clock")).to_have_text("1:16")
    page.get_by_role("button", name="8×").click()  # noqa: RUF001
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".verdict")).to_contain_text("Time ran out at 1:20")


def test_time_and_eyes_are_on_the_keyboard(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#r1")
    steps = [(".", 50), ("ArrowRight", 350), (",", 300), ("End", 800), ("ArrowLeft", 500), ("Home", 0)]
    for key, tick in steps:
        page.keyboard.press(key)
        reach(page, tick)
    for key in ("ArrowUp",) * 5 + ("1", "w", "q", "+", ".", "."):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("#r3$"))
    assert page.evaluate("[viewer.playhead.speed, viewer.view.eyes, viewer.following]") == [8, 0, False]
    page.keyboard.press("Space")
    page.wait_for_function("() => viewer.playhead.tick > 100")


def test_a_sides_eyes_show_exactly_what_its_view_held(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#r16")
    reach(page, 750)
    ground, remembered, glimpsed = skirmish().terrain, 0, 0
    for world in Replay(skirmish()).ticks():
        for eyes in (0, 1) if world.tick % 115 == 0 else ():
            view, shown = view_of(world, eyes), page.evaluate(SEEN_BY, [world.tick, eyes])
            sight = [view.sight.covers(x, y) for y in range(ground.height) for x in range(ground.width)]
            assert shown["sight"] == (sight[::-1] if eyes else sight)

            known = [(eyes, it, False) for it in view.units + view.buildings]
            known += [(1 - eyes, it, not it.in_sight) for it in view.enemies + view.enemy_buildings]
            assert len(shown["things"]) == len(known)
            for side, it, is_memory in known:
                x, y = ground.flip(it.x, it.y, it.kind.size or 1) if eyes else (it.x, it.y)
                assert any(
                    facts == [side, it.id, 2 if side == eyes else 0, it.kind.name, it.hp, is_memory]
                    and x <= left <= x + 1
                    and y <= top <= y + 1
                    for *facts, left, top in shown["things"]
                )
            remembered += sum(is_memory for _, _, is_memory in known)
            glimpsed += len(view.enemies)
    assert remembered and glimpsed


def test_a_mind_shows_its_round_as_text_and_its_orders_on_the_map(page, record, url_of):
    show(page, f"{url_of(record)}?2d#r{REFUSED_ROUND}")
    reach(page, 100)
    turn = page.locator(".mind.red .turn").first
    expect(turn.locator(".notes")).to_contain_text(f"red plan {REFUSED_ROUND} {MARKUP}")
    expect(turn.locator(".order.refused")).to_have_count(2)
    expect(page.locator(".radio .red q")).to_have_text(MARKUP)
    expect(page.locator(".team.red .name")).to_have_text(MARKUP)

    markers = page.evaluate(
        "viewer.moment.markers.map((it) => [it.side, it.verb, it.to.x, it.to.y, it.refused, !!it.from])"
    )
    assert markers == [
        [0, "move", 20.5, 30.5, False, True],
        [0, "calldown", 10.5, 12.5, True, False],
        [1, "move", 48 - 20.5, 48 - 30.5, False, True],
        [1, "calldown", 48 - 10.5, 48 - 12.5, True, False],
    ]

    turn.get_by_role("button", name="raw").click()
    entry = next(
        it
        for it in json.loads(record.read_bytes())["log"]
        if (it["round"], it["side"]) == (REFUSED_ROUND, "red")
    )
    assert json.loads(page.locator("pre.raw").inner_text()) == entry
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    expect(page.locator(".tally th.red")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0


def test_the_radio_is_spoken_only_when_asked(page, skirmish_url):
    page.add_init_script("window.spoken = []; speechSynthesis.speak = (line) => spoken.push(line.text)")
    show(page, f"{skirmish_url}?2d#r5")
    reach(page, 200)
    assert page.evaluate("spoken") == []
    page.get_by_label("Speak the radio").click()
    page.evaluate("viewer.playhead.seek(249); viewer.playhead.play(true)")
    page.wait_for_function("() => spoken.length >= 2")
    assert sorted(page.evaluate("spoken")[:2]) == ["blue calling, round 6", "red calling, round 6"]


def test_a_click_on_a_building_gives_its_details(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#r1")
    at = page.evaluate(
        """() => {
            const start = viewer.film.header.battlefield.starts[1];
            viewer.steer((scene) => scene.lookAt(start));
            viewer.draw(Infinity);
            return viewer.scene.project(start);
        }"""
    )
    page.locator(".stage").click(position=at)
    expect(page.locator(".details.red")).to_contain_text(f"100% of {skirmish().rules.buildings['hq'].hp:,}")


def test_an_event_in_the_report_leads_to_its_moment(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#r16")
    page.wait_for_function("() => viewer.film.complete")
    page.get_by_label("Report").click()
    expect(page.locator(".chart")).to_have_count(5)
    page.locator(".chronicle .contact button").click()
    expect(page.locator(".caption")).to_contain_text("First contact")


def test_a_record_that_diverges_says_so_before_the_playhead_gets_there(page, record, url_of):
    changed = skirmish()
    changed.turns = [turn for turn in changed.turns if turn[0] < 400]
    show(page, f"{url_of(saved(changed, record))}?2d#r1")
    expect(page.locator(".notice.warning")).to_contain_text("diverges from the record: from 0:50 on")
    reach(page, 0)


def test_a_record_that_is_damaged_later_gets_a_sentence(page, record, url_of):
    url = url_of(record)
    record.write_text("{")
    page.goto(url)
    expect(page.get_by_role("alert")).to_contain_text("skirmish.json")


def test_without_the_bundle_it_is_2d_and_says_how_to_get_3d(page, skirmish_url, monkeypatch, tmp_path):
    monkeypatch.setattr(pages, "BUNDLE", tmp_path / "absent.js")
    show(page, f"{skirmish_url}#r2")
    expect(page.locator(".notice.flat")).to_contain_text("npm")


def test_without_webgl_it_is_2d_and_says_how_to_get_3d(page, skirmish_url, with_bundle):
    page.add_init_script(
        """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
            return type.startsWith("webgl") ? null : getContext.call(this, type, ...rest);
        }"""
    )
    show(page, f"{skirmish_url}#r2")
    expect(page.locator(".notice.flat")).to_contain_text("WebGL")


def test_on_a_phone_the_buttons_are_in_reach_and_nothing_sticks_out(page, skirmish_url):
    page.set_viewport_size({"width": 360, "height": 740})
    show(page, f"{skirmish_url}?2d#r{REFUSED_ROUND}")
    reach(page, 100)
    page.get_by_label("Report").click()
    parts = "header, nav, .team, .figures, .mind, .turn, .radio, .report, .tally, button"
    edges = page.locator(parts).evaluate_all("(all) => all.map((it) => it.getBoundingClientRect().right)")
    assert max(edges) <= 360


def test_the_controls_fit_a_low_frame_and_large_figures_stay_apart(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#r1")
    page.evaluate("viewer.manual = true")
    page.locator(".figure b").evaluate_all("(all) => all.forEach((it) => it.textContent = '88,888')")
    for width, height in [(700, 450), (844, 390), (667, 375), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        for row, gap in ((".playback :is(a, button):visible", 0), (".figure b:visible", 8)):
            boxes = page.locator(row).evaluate_all("(all) => all.map((it) => it.getBoundingClientRect())")
            boxes.sort(key=lambda box: box["left"])
            assert all(a["right"] + gap <= b["left"] for a, b in pairwise(boxes)), (width, row)
            assert all(box["bottom"] <= height and box["right"] <= width for box in boxes), (width, row)


def test_a_report_that_is_opened_while_the_battle_loads_fills_in(page, record, url_of):
    held, later_reels = [], re.compile(r"film\?reel=1&")
    page.route(later_reels, lambda route: held.append(route))
    with page.expect_request(later_reels):
        show(page, f"{url_of(record)}?2d#r1")
    page.keyboard.press("r")
    lost = page.locator(".tally tr", has_text="Units lost")
    expect(page.locator(".report .notice")).to_contain_text("Still replaying")
    expect(lost).to_have_text("0Units lost0")
    held[0].continue_()
    expect(page.locator(".report .notice")).to_have_count(0)
    expect(lost).not_to_have_text("0Units lost0")


def test_a_link_reload_and_back_keep_the_moment_and_the_eyes(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#0:12.5")
    reach(page, 125)
    page.keyboard.press("3")
    expect(page).to_have_url(f"{skirmish_url}?2d&eyes=red#0:12.5")
    page.locator(".mind.blue").get_by_role("link", name="Round 2").click()
    reach(page, 50)
    page.keyboard.press("End")
    expect(page).to_have_url(f"{skirmish_url}?2d&eyes=red#end")
    page.go_back()
    reach(page, 125)

    page.evaluate("viewer.playhead.setSpeed(0.5); viewer.playhead.play(true)")
    page.wait_for_function("() => history.state.playing && history.state.tick > 125")
    page.reload()
    page.wait_for_function("() => window.viewer?.moment")
    playhead, eyes = page.evaluate("[{ ...viewer.playhead, film: null }, viewer.view.eyes]")
    assert (playhead["awaited"] or playhead["tick"]) > 125
    assert (playhead["playing"], playhead["speed"], eyes) == (True, 0.5, 1)


def test_passengers_count_in_the_army_and_the_forces(page, record, url_of):
    battle = airlift()
    show(page, f"{url_of(saved(battle, record))}?2d#end")
    reach(page, battle.tick)
    assert page.evaluate("viewer.moment.things.some((it) => it.kind.carries && it.laden)")
    expect(page.locator(".team.blue .army b")).to_have_text(f"{battle.timeline[-1].blue.army:,}")
    expect(page.locator(".mind.blue .forces")).to_contain_text(
        f"{battle.timeline[-1].blue.units['trooper']}Trooper"
    )


def test_an_order_is_marked_from_the_keyboard_or_the_mouse_until_the_round_changes(page, skirmish_url):
    marked = "viewer.moment.markers.filter((it) => it.highlighted).map((it) => it.verb).join()"
    show(page, f"{skirmish_url}?2d#r{REFUSED_ROUND}")
    reach(page, 100)
    page.locator(".mind.blue .turn").first.get_by_role("button", name="read all").focus()
    page.keyboard.press("Tab")
    page.wait_for_function(f"() => {marked} === 'move'")
    page.keyboard.press("Enter")
    assert page.evaluate("[viewer.following, viewer.view.chosen.verb]") == [False, "move"]
    page.keyboard.press(".")
    page.wait_for_function(f"() => viewer.moment.seconds === 15 && {marked} === ''")

    page.keyboard.press(",")
    reach(page, 100)
    page.locator(".mind.red button.order.refused").first.dispatch_event("pointerenter")
    page.wait_for_function(f"() => {marked} === 'calldown'")
    page.keyboard.press(".")
    page.wait_for_function(f"() => viewer.moment.seconds === 15 && {marked} === ''")


def test_on_a_phone_a_click_on_an_order_brings_it_into_view(page, skirmish_url):
    page.set_viewport_size({"width": 360, "height": 640})
    show(page, f"{skirmish_url}?2d#r{REFUSED_ROUND}")
    reach(page, 100)
    page.evaluate("scrollTo(0, 9999)")
    page.locator(".mind.blue button.order").first.click()
    expect(page.locator(".field")).to_be_in_viewport(ratio=1)
    page.wait_for_function(
        """() => viewer.moment.markers.some(({ highlighted, to }) =>
            highlighted && Math.abs(viewer.scene.project(to).x - 180) < 5)"""
    )
