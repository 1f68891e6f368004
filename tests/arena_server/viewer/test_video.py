"""`video`."""

import json
import subprocess

import pytest

from support.serving import plain_environment
from support.watching import arena


@pytest.mark.parametrize(
    ("name", "flags", "facts"),
    [
        ("fight.mp4", "--from 0:30 --to 0:32 --speed 2 --fps 2 --eyes red", ["h264", 320, 180, "3"]),
        ("fight.GIF", "--from 0:30 --to 0:32 --speed 2 --fps 2 --2d", ["gif", 320, 180, "3"]),
        ("fight.png", "--2d", ["png", 320, 180, "1"]),
    ],
)
def test_it_writes_the_format_size_and_frames_that_were_asked_for(
    record, tmp_path, with_video_tools, name, flags, facts
):
    out = tmp_path / name
    command = ["arena", "video", record, "-o", out, "--size", "320x180", *flags.split()]
    subprocess.run(command, env=plain_environment(), check=True)
    probe = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", out]
    (stream,) = json.loads(subprocess.check_output(probe))["streams"]
    assert [stream[name] for name in ("codec_name", "width", "height", "nb_read_frames")] == facts
    assert stream["pix_fmt"] == "yuv420p" or out.suffix != ".mp4"
    assert set(tmp_path.iterdir()) == {record.parent, out}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--from 5:00", "ends at 1:20"),
        ("-o x.png --at 5:00", "ends at 1:20"),
        ("-o x.png --to 0:10", "one moment"),
        ("-o x.webm", ".mp4, .gif or .png"),
        ("--size 641x360", "even numbers"),
        ("--speed 0", "--speed"),
        ("", "apt install ffmpeg"),
    ],
)
def test_bad_input_gets_a_sentence_and_writes_nothing(record, tmp_path, monkeypatch, flags, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    done = arena("video", record, *flags.split())
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1) and words in done.stderr
    assert list(tmp_path.iterdir()) == [record.parent]
