import errno
import subprocess
from pathlib import Path

import pytest

from arena_core import files
from arena_core.errors import BadInput


def test_an_endless_pipe_is_refused_at_the_limit():
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as writer, pytest.raises(BadInput, match="1 MB"):
        files.read_text(Path(f"/dev/fd/{writer.stdout.fileno()}"), "map")


def test_a_file_may_be_as_large_as_the_limit_with_any_line_ends(tmp_path):
    (path := tmp_path / "map.txt").write_bytes(b"\xef\xbb\xbfa\r\nb\rc\n")
    assert files.read_text(path, "map", limit=10) == "a\nb\nc\n"
    with pytest.raises(BadInput, match="too large"):
        files.read_text(path, "map", limit=9)


@pytest.fixture
def being_read(tmp_path, monkeypatch):
    """A file that, as on Windows, cannot be replaced until its three readers have let go."""
    readers, replace = [1, 2, 3], Path.replace

    def refusing(draft, path):
        if readers and readers.pop():
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    (path := tmp_path / "record.json").write_bytes(b"old")
    return path


def test_a_file_is_replaced_once_its_readers_let_go(being_read):
    files.replace(being_read, b"new")
    assert being_read.read_bytes() == b"new"


def test_a_reader_that_never_lets_go_leaves_the_file_as_it_was(being_read, monkeypatch):
    monkeypatch.setattr(files, "READER_SECONDS", 0)
    with pytest.raises(PermissionError, match=r"record\.json"):
        files.replace(being_read, b"new")
    assert [path.read_bytes() for path in being_read.parent.iterdir()] == [b"old"]
