"""A battle as an MP4: its page is drawn frame by frame in a headless browser, and ffmpeg joins the frames."""

import math
import shutil
import subprocess
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from arena_core.errors import BadInput
from arena_core.text import TICKS_PER_SECOND, quote
from arena_server.viewer.chromium import chromium

# The page is laid out at this height at least, and scaled, so that a small video is not a phone's page.
PAGE_HEIGHT: Final = 720
REPORT_SECONDS: Final = 4

_SHOW: Final = """async ([tick, elapsed]) => {
    viewer.playhead.seek(tick);
    viewer.draw(elapsed);
    await Promise.all(viewer.minds.map((mind) => mind.settled()));
}"""


@dataclass(frozen=True)
class Clip:
    """What to film, and how."""

    start: int
    stop: int
    speed: float
    fps: int
    width: int
    height: int
    eyes: str
    flat: bool
    with_report: bool

    @property
    def ticks(self) -> list[float]:
        step = self.speed * TICKS_PER_SECOND / self.fps
        frames = math.ceil((self.stop - self.start) / step) + 1
        return [min(self.stop, self.start + frame * step) for frame in range(frames)]

    @property
    def frames(self) -> int:
        return len(self.ticks) + self.with_report * REPORT_SECONDS * self.fps


def find_ffmpeg() -> str:
    if found := shutil.which("ffmpeg"):
        return found
    raise BadInput("Videos need ffmpeg; install it with `apt install ffmpeg` or `brew install ffmpeg`.")


def draw_frames(page_html: str, clip: Clip) -> Generator[bytes, None, None]:
    """Each frame as a JPEG."""
    scale = min(1, clip.height / PAGE_HEIGHT)
    with TemporaryDirectory() as folder, chromium() as browser:
        source = Path(folder, "battle.html")
        source.write_text(page_html, encoding="utf-8")
        page = browser.new_page(
            viewport={"width": round(clip.width / scale), "height": round(clip.height / scale)},
            device_scale_factor=scale,
        )
        page.set_default_timeout(120_000)
        page.goto(f"{source.as_uri()}?video&eyes={clip.eyes}{'&2d' * clip.flat}")
        page.locator("body[data-ready]").wait_for()
        for tick in clip.ticks:
            page.evaluate(_SHOW, [tick, 1 / clip.fps])
            yield page.screenshot(type="jpeg", quality=95)
        if clip.with_report:
            page.keyboard.press("r")
            yield from [page.screenshot(type="jpeg", quality=95)] * (REPORT_SECONDS * clip.fps)


def encode(frames: Iterable[bytes], clip: Clip, out: Path) -> None:
    """Write `out`, which stays as it was unless every frame is encoded."""
    with TemporaryDirectory(dir=out.parent, prefix=".video-") as folder:
        draft, log = Path(folder, "draft.mp4").resolve(), Path(folder, "ffmpeg.log")
        reading = f"-loglevel error -f image2pipe -c:v mjpeg -framerate {clip.fps} -i -"
        writing = f"-vf scale={clip.width}:{clip.height}:out_range=tv -c:v libx264 -crf 20 -pix_fmt yuv420p"
        command = [find_ffmpeg(), *reading.split(), *writing.split(), "-movflags", "+faststart", str(draft)]
        with (
            log.open("wb") as errors,
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors) as ffmpeg,
        ):
            assert ffmpeg.stdin
            ffmpeg.stdin.writelines(frames)
        if ffmpeg.returncode:
            raise BadInput(f"ffmpeg failed: {quote(log.read_text(errors='replace'), 200)}.")
        draft.replace(out)
