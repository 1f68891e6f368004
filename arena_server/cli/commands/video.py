"""`arena video`."""

import re
from contextlib import closing
from pathlib import Path

import click

from arena_core.battle.settings import parse_time
from arena_core.errors import BadInput
from arena_core.records.store import read_record
from arena_core.text import clock, quote
from arena_server.cli.options import PATH, Seconds, json_flag, warn
from arena_server.cli.sharing import announce, output_file, reasoning_flag, reasoning_for
from arena_server.viewer.export import export_page
from arena_server.viewer.video import Clip, draw_frames, encode, find_ffmpeg


@click.command()
@click.argument("record", type=PATH)
@click.option("-o", "--out", type=PATH, metavar="F.mp4", help="[default: the record's name, in this folder]")
@click.option("--from", "start", default="0:00", metavar="M:SS", help="Game time of the first frame.")
@click.option("--to", "stop", metavar="M:SS", help="Of the last.  [default: the end, and then the report]")
@click.option(
    "--speed", type=Seconds(), default=8, metavar="N", show_default=True, help="Game seconds a second."
)
@click.option(
    "--fps", type=click.IntRange(1, 60), default=24, metavar="N", show_default=True, help="Frames a second."
)
@click.option("--size", default="1280x720", metavar="WxH", show_default=True, help="In pixels.")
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
    start: str,
    stop: str | None,
    speed: float,
    fps: int,
    size: str,
    eyes: str,
    flat: bool,
    reasoning: bool,
    as_json: bool,
) -> None:
    """Write a battle as an MP4. Needs Playwright, Chromium and ffmpeg."""
    from rich.console import Console
    from rich.progress import track

    battle = read_record(record)
    first, last = parse_time(start), min(battle.tick, parse_time(stop) if stop else battle.tick)
    if first >= last:
        raise BadInput(
            f"Nothing lies between {clock(first)} and {clock(last)}; the battle ends at {clock(battle.tick)}."
        )
    if speed < 0.1:
        raise BadInput("--speed must be 0.1 at least.")
    clip = Clip(
        first, last, speed, fps, *_pixels(size), eyes, flat, with_report=stop is None and bool(battle.end)
    )
    find_ffmpeg()
    out = output_file(out, record, ".mp4")
    with closing(draw_frames(export_page(battle, reasoning_for(record, reasoning), warn), clip)) as frames:
        encode(track(frames, "Filming", clip.frames, console=Console(stderr=True), transient=True), clip, out)
    announce(out, as_json)


def _pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{3,4})x([0-9]{3,4})", size.strip().lower())
    if not found or any(int(side) % 2 or not 160 <= int(side) <= 3840 for side in found.groups()):
        raise BadInput(f"--size {quote(size)} must be two even numbers from 160 to 3840, such as 1280x720.")
    return int(found[1]), int(found[2])
