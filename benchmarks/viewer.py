"""How soon the viewer shows a ten-minute battle, how quickly it seeks, and how large its export is.

uv run python benchmarks/viewer.py [RECORD]

The browser has no graphics card, so 3D frames are drawn by the processor, at a laptop's 1366x768.
"""

import random
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.records.store import read_record
from arena_core.text import clock
from arena_server.loopback import listen, serving
from arena_server.viewer.chromium import chromium
from arena_server.viewer.export import export_page
from arena_server.viewer.gallery import Gallery

SECONDS = 600
SEEKS = 20

# A frame has reached the screen once the browser has begun the second frame after it.
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
FIRST_FRAME = f"async () => {{ await {PAINTED}; return performance.now(); }}"
SEEK = f"""async (tick) => {{
    const start = performance.now();
    viewer.playhead.seek(tick);
    viewer.draw(Infinity);
    document.body.getBoundingClientRect();
    const drawn = performance.now() - start;
    // Reading a pixel back waits for the renderer.
    const gl = document.querySelector(".stage canvas").getContext("webgl2");
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const painted = performance.now() - start;
    await {PAINTED};
    return [drawn, painted];
}}"""
# The same frame with every unit there many times over, so that only their number differs.
DRAW_CALLS = """(copies) => {
    const { things } = viewer.moment;
    const crowd = Array.from({ length: copies }, () => things).flat();
    viewer.scene.draw({ ...viewer.moment, things: crowd }, Infinity);
    return [crowd.length, viewer.scene.drawCalls()];
}"""


def ten_minutes():
    """The first battle between two slow commanders that lasts, with notes as long as a talkative model's."""
    records = (
        new_record(*["ai:boom:normal"] * 2, Settings(seed=seed, max_seconds=SECONDS)) for seed in count(1)
    )
    record = next(it for it in map(play, records) if it.tick == SECONDS * 10)
    words, chance = (
        Path(__file__).parents[1].joinpath("docs/watching.md").read_text().split(),
        random.Random(1),
    )
    for entry in record.log:
        entry.notes = " ".join(chance.choices(words, k=200))
    return record


def measure(browser, path, mode, last_tick):
    gallery = Gallery(path.parent, path.parent, "arena")  # A new server each time, so that no film is ready.
    with listen(0) as listener, serving(gallery.app(), listener), browser.new_context() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 1366, "height": 768})
        page.set_default_timeout(300_000)
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}{gallery.address_of(path)}?{mode}#r1")
        page.locator("body[data-tick]").wait_for()
        first = page.evaluate(FIRST_FRAME)
        page.wait_for_function("() => viewer.film.complete", polling=100)
        loaded = page.evaluate("viewer.manual = true, performance.now()")
        print(f"{mode}: first frame {first / 1000:.2f} s, whole film {loaded / 1000:.2f} s")

        seeks = [page.evaluate(SEEK, tick) for tick in random.Random(1).sample(range(last_tick), SEEKS)]
        for name, times in zip(("worked out", "painted"), zip(*seeks, strict=True), strict=True):
            print(f"{mode}: a seek is {name} in {median(times):.0f} ms (median), {max(times):.0f} at most")
        if mode == "3d":
            page.evaluate("viewer.steer((scene) => scene.overview())")
            page.evaluate(SEEK, last_tick * 3 // 4)
            for copies in (1, 4):
                print("3d: {} things take {} draw calls".format(*page.evaluate(DRAW_CALLS, copies)))


def main():
    record = read_record(Path(sys.argv[1])) if sys.argv[1:] else ten_minutes()
    most = max(sum(at.blue.units.values()) + sum(at.red.units.values()) for at in record.timeline)
    print(f"{record.map}, {clock(record.tick)}, up to {most} units")
    start = time.process_time()
    size = len(export_page(record, {}, print).encode())
    print(f"export: {size / 1e6:.2f} MB, in {time.process_time() - start:.1f} s of CPU")
    with TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "battle.json")
        path.write_text(record.model_dump_json(), encoding="utf-8")
        for mode in ("3d", "2d"):
            measure(browser, path, mode, record.tick)


if __name__ == "__main__":
    main()
