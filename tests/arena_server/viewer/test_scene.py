"""The battlefield: its camera, and what it draws."""

import math

import pytest
from playwright.sync_api import expect

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.maps.load import MAP_NAMES
from support.watching import saved, show

SETTLE = "() => { viewer.manual = true; viewer.playhead.play(false); viewer.draw(Infinity) }"
PROJECT = "([x, y]) => { const at = viewer.scene.project({ x, y }); return [at.x, at.y] }"

# `picture` draws a moment and gives a hash of the stage's pixels; `army` makes `count` things of each kind.
STUDIO = """() => {
    window.picture = (moment) => {
        viewer.scene.draw(moment, Infinity);
        const { width, height } = document.querySelector(".stage canvas");
        const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
        for (const layer of document.querySelectorAll(".stage canvas")) pen.drawImage(layer, 0, 0);
        const pixels = new Int32Array(pen.getImageData(0, 0, width, height).data.buffer);
        return pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0);
    };
    window.army = (kinds, count) => kinds.flatMap((kind, row) =>
        Array.from({ length: count }, (_, i) => ({
            ...viewer.moment.things[0],
            kind, key: row * count + i, side: i % 2, flying: kind.moves === "air",
            x: 24 + (i % 8) - (count > 1 ? 4 : 0), y: 24 + row - (kinds.length >> 1),
        })));
    viewer.steer((scene) => scene.lookAt({ x: 24, y: 24 }));
}"""


def settled(page, url):
    show(page, url)
    page.evaluate(SETTLE)
    return page.locator(".stage").bounding_box()


def pixel_of(page, x, y):
    return page.evaluate(PROJECT, [x, y])


def look_at_the_middle(page, url):
    """Gives the page's pixel for the middle of the stage."""
    stage = settled(page, url)
    page.evaluate(STUDIO)
    page.evaluate(SETTLE)
    return stage["x"] + stage["width"] / 2, stage["y"] + stage["height"] / 2


def test_the_ground_stays_under_the_mouse_as_it_drags_zooms_and_turns(page, skirmish_url, mode):
    x, y = look_at_the_middle(page, f"{skirmish_url}?{mode}#r1")
    left, top = pixel_of(page, 24, 24)

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y - 40, steps=2)
    page.mouse.up()
    assert pixel_of(page, 24, 24) == pytest.approx([left + 60, top - 40], abs=1)

    tile = math.dist(pixel_of(page, 24, 24), pixel_of(page, 25, 24))
    page.locator(".stage canvas").last.dispatch_event(
        "wheel", {"clientX": x + 60, "clientY": y - 40, "deltaY": -300}
    )
    assert pixel_of(page, 24, 24) == pytest.approx([left + 60, top - 40], abs=1)
    assert math.dist(pixel_of(page, 24, 24), pixel_of(page, 25, 24)) > tile * 1.4

    assert pixel_of(page, 25, 24)[0] > pixel_of(page, 24, 24)[0]
    page.mouse.move(x - 200, y)
    page.mouse.down(button="right")
    page.mouse.move(x + 300, y)
    page.mouse.up(button="right")
    assert pixel_of(page, 25, 24)[0] < pixel_of(page, 24, 24)[0]
    assert page.evaluate("viewer.view.selected") is None


def test_two_fingers_zoom_and_the_minimap_moves_the_camera(page, skirmish_url):
    x, y = look_at_the_middle(page, f"{skirmish_url}?2d#r1")
    middle = pixel_of(page, 24, 24)
    tile = math.dist(middle, pixel_of(page, 25, 24))
    screen = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 80), ("touchMove", 40)):
        fingers = [{"x": x - apart, "y": y, "id": 0}, {"x": x + apart, "y": y, "id": 1}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert pixel_of(page, 24, 24) == pytest.approx(middle, abs=1)
    assert math.dist(middle, pixel_of(page, 25, 24)) == pytest.approx(tile / 2, rel=0.02)

    page.evaluate("viewer.follow(true)")
    chart = page.locator(".minimap canvas").bounding_box()
    page.mouse.click(chart["x"] + chart["width"] / 4, chart["y"] + chart["height"] * 3 / 4)
    page.evaluate(SETTLE)
    assert page.evaluate("viewer.following") is False
    assert math.dist(pixel_of(page, 12, 36), middle) < tile


def test_the_camera_finds_the_fighting_and_then_comes_to_rest(page, skirmish_url):
    stage = settled(page, f"{skirmish_url}?2d#r16")
    page.wait_for_function("() => viewer.film.complete")
    followed = page.evaluate(
        """() => {
            viewer.playhead.seek(0);
            viewer.draw(Infinity);
            const { ticks } = viewer.film.shots;
            viewer.playhead.seek(ticks[ticks.length >> 1]);
            viewer.draw(0);
            let frames = 0;
            while (viewer.draw(1) && frames < 30) frames++;
            return { frames, targets: viewer.moment.shots.map(({ to }) => viewer.scene.project(to)) };
        }"""
    )
    assert followed["frames"] < 30
    assert any(0 < at["x"] < stage["width"] and 0 < at["y"] < stage["height"] for at in followed["targets"])


def test_a_moment_looks_the_same_however_it_was_reached(page, skirmish_url, mode):
    settled(page, f"{skirmish_url}?{mode}#r16")
    page.wait_for_function("() => viewer.film.complete")
    page.evaluate(STUDIO)
    first, later, again = page.evaluate(
        """() => {
            viewer.follow(true);
            const { ticks } = viewer.film.shots;
            const fight = ticks[ticks.length >> 1] + 0.5;
            return [fight, fight + 120, fight].map((tick) => {
                viewer.playhead.seek(tick);
                viewer.draw(Infinity);
                return picture(viewer.moment);
            });
        }"""
    )
    assert first == again != later


def test_draw_calls_do_not_grow_with_the_army(page, skirmish_url, with_bundle):
    look_at_the_middle(page, f"{skirmish_url}#r1")
    few, many = page.evaluate(
        """() => [1, 20].map((count) => {
            const kinds = viewer.film.header.battlefield.kinds.filter((kind) => !kind.building);
            viewer.scene.draw({ ...viewer.moment, things: army(kinds, count) }, Infinity);
            return viewer.scene.drawCalls();
        })"""
    )
    assert few == many > 0


def test_every_kind_has_a_shape_of_its_own_and_so_does_one_that_a_user_added(page, skirmish_url):
    look_at_the_middle(page, f"{skirmish_url}?2d#r1")
    kinds, pictures = page.evaluate(
        """() => {
            const { kinds } = viewer.film.header.battlefield;
            const added = kinds.map((kind) => ({ ...kind, name: `new-${kind.name}` }));
            const all = [...kinds, ...added, { ...kinds[0], name: "constructor" }];
            const alone = (kinds) => picture({ ...viewer.moment, uplinks: [], things: army(kinds, 1) });
            return [all.length, new Set([alone([]), ...all.map((kind) => alone([kind]))]).size];
        }"""
    )
    assert pictures == kinds + 1


@pytest.mark.parametrize("name", sorted(set(MAP_NAMES) - {"proving-grounds"}))
def test_the_overview_holds_the_whole_of_each_map(page, record, url_of, name):
    engine = Engine(new_record("ai:rush:easy", "ai:boom:easy", Settings(map=name, max_seconds=10)))
    engine.play_out()
    stage = settled(page, f"{url_of(saved(engine.record, record))}?2d#r1")
    page.evaluate("viewer.steer((scene) => scene.overview())")
    page.evaluate(SETTLE)
    left, top = pixel_of(page, 0, 0)
    right, bottom = pixel_of(page, engine.record.terrain.width, engine.record.terrain.height)
    assert 0 <= left < right <= stage["width"] and 0 <= top < bottom <= stage["height"]
    expect(page.locator(".minimap")).to_be_hidden()
    assert max((right - left) / stage["width"], (bottom - top) / stage["height"]) > 0.8


def test_the_first_reel_is_fetched_once_and_the_first_frame_drawn_once(page, skirmish_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script("""
        window.frames_drawn = 0;
        new MutationObserver((changes) => { frames_drawn += changes.length })
            .observe(document, { subtree: true, attributeFilter: ["data-tick"] });""")
    show(page, f"{skirmish_url}?2d#r1")
    page.wait_for_function("() => viewer.film.complete")
    assert page.evaluate("frames_drawn") == 1
    assert sum("film?reel=0&" in url for url in asked) == 1


def test_the_times_under_a_graph_are_round(page, skirmish_url):
    show(page, f"{skirmish_url}?2d#r1")
    page.get_by_role("button", name="Report").click()
    assert page.locator(".times").first.locator("span").all_inner_texts() == ["0:00", "0:30", "1:00"]


def test_the_overlay_points_to_an_order_off_camera_and_keeps_a_calldowns_label_clear(page, skirmish_url):
    look_at_the_middle(page, f"{skirmish_url}?2d#r1")
    blank, pointer, label, crossed = page.evaluate(
        """() => {
            const canvas = [...document.querySelectorAll(".stage canvas")].at(-1);
            const marker = { side: 0, verb: "attack", label: "", progress: 0, highlighted: true };
            const strike = { side: 1, name: "barrage", x: 24, y: 24, radius: 2, progress: 0, secondsLeft: 5 };
            const overlay = (strikes, markers, ...box) => {
                viewer.scene.draw({ ...viewer.moment, things: [], uplinks: [], strikes, markers }, Infinity);
                return canvas.getContext("2d").getImageData(...box).data;
            };
            // `wipe` always marks the first pixel, invisibly.
            const painted = (marks) => overlay([], marks, 1, 0, canvas.width, canvas.height).some(Boolean);
            // The most blue in the middle of a label that is written in red.
            const blue = (markers) => {
                const pixels = overlay([strike], markers, canvas.width / 2 - 8, canvas.height / 2 - 2, 16, 4);
                return Math.max(...pixels.filter((_, at) => at % 4 === 2));
            };
            return [
                painted([]),
                painted([{ ...marker, to: { x: 47, y: 1 } }]),
                blue([]),
                blue([{ ...marker, to: { x: 24, y: 24 } }]),
            ];
        }"""
    )
    assert (blank, pointer) == (False, True)
    assert crossed < label + 40


def test_a_crowd_is_drawn_smaller_and_further_apart_than_it_stands(page, skirmish_url):
    look_at_the_middle(page, f"{skirmish_url}?2d#r1")
    alone, crowd = page.evaluate(
        """async () => {
            const { separate } = await import("web/scene/show/separation.js");
            const kind = viewer.film.header.battlefield.kinds.find(({ name }) => name === "lancer");
            return [1, 25].map((count) => {
                const place = (it, n) => ({ ...it, x: 24 + (n % 5) * 0.6, y: 24 + Math.floor(n / 5) * 0.6 });
                return [...separate(army([kind], count).map(place), [], 1).values()];
            });
        }"""
    )
    assert alone[0]["shrink"] == 1 and crowd[12]["shrink"] < 0.7
    # It stands 2.4 tiles wide, and each unit leans 0.08 at most of its own accord.
    assert max(it["x"] for it in crowd) - min(it["x"] for it in crowd) > 2.4 + 2 * 0.08
