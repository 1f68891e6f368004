"""A battle as an MP4, a GIF or a PNG. A headless browser draws its page, and ffmpeg joins the frames."""

import math
import shutil
import subprocess
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, Literal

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
        return str(Path(found).absolute())
    raise BadInput("Videos need ffmpeg; install it with `apt install ffmpeg` or `brew install ffmpeg`.")


def draw_frames(page_html: str, clip: Clip) -> Generator[bytes, None, None]:
    """Each frame as a JPEG, which is quick to make, or a lone one as a PNG."""
    kind: Literal["png", "jpeg"] = "png" if clip.frames == 1 else "jpeg"
    quality = 95 if kind == "jpeg" else None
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
            yield page.screenshot(type=kind, quality=quality)
        if clip.with_report:
            page.keyboard.press("r")
            yield from [page.screenshot(type=kind, quality=quality)] * (REPORT_SECONDS * clip.fps)


def encode(frames: Iterable[bytes], clip: Clip, out: Path) -> None:
    """Write `out` in the format of its suffix. It stays as it was unless every frame is encoded."""
    suffix = out.suffix.lower()
    codec = "png" if clip.frames == 1 else "mjpeg"
    source = f"-f image2pipe -c:v {codec} -framerate {clip.fps} -i - -vf scale={clip.width}:{clip.height}"
    with TemporaryDirectory(dir=out.parent, prefix=".video-") as folder:
        if suffix == ".png":
            _ffmpeg(folder, f"{source} draft.png", frames)
        elif suffix == ".gif":
            # In passes, since one that chose the colours and used them would hold every frame in memory.
            _ffmpeg(folder, f"{source} -c:v ffv1 frames.mkv", frames)
            _ffmpeg(folder, "-i frames.mkv -vf palettegen colours.png")
            _ffmpeg(folder, "-i frames.mkv -i colours.png -lavfi paletteuse=dither=none draft.gif")
        else:
            h264 = "-c:v libx264 -crf 20 -pix_fmt yuv420p -movflags +faststart"
            _ffmpeg(folder, f"{source}:out_range=tv {h264} draft.mp4", frames)
        Path(folder, f"draft{suffix}").replace(out)


def _ffmpeg(folder: str, arguments: str, frames: Iterable[bytes] = ()) -> None:
    command, log = [find_ffmpeg(), "-loglevel", "error", *arguments.split()], Path(folder, "ffmpeg.log")
    with (
        log.open("wb") as errors,
        suppress(BrokenPipeError),
        subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors, cwd=folder) as ffmpeg,
    ):
        assert ffmpeg.stdin
        ffmpeg.stdin.writelines(frames)
    if ffmpeg.returncode:
        raise BadInput(f"ffmpeg failed: {quote(log.read_text(errors='replace'), 200)}.")
