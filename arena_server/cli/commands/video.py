"""`arena video`."""

import re
from contextlib import closing
from pathlib import Path
from typing import Final

import click

from arena_core.battle.settings import parse_time
from arena_core.errors import BadInput
from arena_core.records.schema import Record
from arena_core.records.store import read_record
from arena_core.text import clock, quote
from arena_server.cli.options import PATH, Seconds, json_flag, warn
from arena_server.cli.sharing import announce, output_file, reasoning_flag, reasoning_for
from arena_server.viewer.export import export_page
from arena_server.viewer.video import Clip, draw_frames, encode, find_ffmpeg

# By suffix, the usual size and frames a second.
FORMATS: Final = {".mp4": ("1280x720", 24), ".gif": ("640x360", 10), ".png": ("1280x720", 1)}


@click.command()
@click.argument("record", type=PATH)
@click.option(
    "-o",
    "--out",
    type=PATH,
    metavar="F.mp4",
    help="Or F.gif, or F.png.  [default: the record's name, in this folder]",
)
@click.option(
    "--from",
    "--at",
    "start",
    metavar="M:SS",
    help="Game time of the first frame.  [default: 0:00; for a PNG, when the armies were largest]",
)
@click.option("--to", "stop", metavar="M:SS", help="Of the last.  [default: the end, and then the report]")
@click.option(
    "--speed", type=Seconds(), default=8, metavar="N", show_default=True, help="Game seconds a second."
)
@click.option("--fps", type=click.IntRange(1, 60), metavar="N", help="Frames a second: 24, or 10 for a GIF.")
@click.option("--size", metavar="WxH", help="In pixels.  [default: 1280x720; for a GIF, 640x360]")
@click.option(
    "--eyes",
    type=click.Choice(["all", "blue", "red"], case_sensitive=False),
    default="all",
    help="Show only what this side saw.",
)
@click.option("--2d", "flat", is_flag=True, help="Film the 2D view, which is much quicker.")
@reasoning_flag
@json_flag
def video(
    record: Path,
    out: Path | None,
    start: str | None,
    stop: str | None,
    speed: float,
    fps: int | None,
    size: str | None,
    eyes: str,
    flat: bool,
    reasoning: bool,
    as_json: bool,
) -> None:
    """Write a battle as an MP4 or a GIF, or a moment of it as a PNG.

    Needs Playwright, Chromium and ffmpeg."""
    from rich.console import Console
    from rich.progress import track

    battle = read_record(record)
    suffix = out.suffix.lower() if out and not out.is_dir() else ".mp4"
    if suffix not in FORMATS:
        raise BadInput(f"Cannot write to {out}; give -o a name that ends in .mp4, .gif or .png.")
    if speed < 0.1:
        raise BadInput("--speed must be 0.1 at least.")
    still = suffix == ".png"
    first, last = (_moment if still else _stretch)(battle, start, stop)
    usual_size, usual_fps = FORMATS[suffix]
    with_report = not still and stop is None and bool(battle.end)
    clip = Clip(first, last, speed, fps or usual_fps, *_pixels(size or usual_size), eyes, flat, with_report)
    find_ffmpeg()
    out = output_file(out, record, suffix)
    with closing(draw_frames(export_page(battle, reasoning_for(record, reasoning), warn), clip)) as frames:
        encode(track(frames, "Filming", clip.frames, console=Console(stderr=True), transient=True), clip, out)
    announce(out, as_json)


def _stretch(battle: Record, start: str | None, stop: str | None) -> tuple[int, int]:
    first, last = parse_time(start or "0:00"), min(battle.tick, parse_time(stop) if stop else battle.tick)
    if first >= last:
        raise BadInput(
            f"Nothing lies between {clock(first)} and {clock(last)}; the battle ends at {clock(battle.tick)}."
        )
    return first, last


def _moment(battle: Record, start: str | None, stop: str | None) -> tuple[int, int]:
    if stop:
        raise BadInput("A PNG shows one moment; name it with --at, and leave out --to.")
    largest = max(((at.blue.army + at.red.army, at.tick) for at in battle.timeline), default=(0, 0))
    tick = parse_time(start) if start else largest[1]
    if tick > battle.tick:
        raise BadInput(f"There is no {clock(tick)} to show; the battle ends at {clock(battle.tick)}.")
    return tick, tick


def _pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{3,4})x([0-9]{3,4})", size.strip().lower())
    if not found or any(int(side) % 2 or not 160 <= int(side) <= 3840 for side in found.groups()):
        raise BadInput(f"--size {quote(size)} must be two even numbers from 160 to 3840, such as 1280x720.")
    return int(found[1]), int(found[2])
