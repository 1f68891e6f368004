"""Reading what users wrote, and writing so that a crash never leaves half a file."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final

from arena_core.errors import BadInput

READER_SECONDS: Final = 5  # how long a file that is being read may hold up its replacement


def read_text(path: Path, what: str, limit: int = 1_000_000) -> str:
    """A user's UTF-8 file, whatever its line ends, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)  # A pipe or a device has no size to ask for, and may never end.
        if len(content) > limit:
            raise BadInput(f"{path} is too large: a {what} may be {limit / 1e6:g} MB at most.")
        text = content.decode("utf-8-sig")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text; save the {what} as UTF-8.") from None
    except OSError as error:
        raise BadInput(f"Cannot read the {what} {path}: {error.strerror}.") from None


def replace(path: Path, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    """Give `path` this content, or raise OSError and leave it as it was."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        _move(draft, path)
    except OSError as error:
        error.filename = str(path)  # A failed write names no file, and a failed open names the draft.
        raise
    finally:
        draft.unlink(missing_ok=True)


def _move(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file while anyone, such as the live viewer, has it open."""
    deadline = time.monotonic() + READER_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.01)
    draft.replace(path)


def with_subfolders(folder: Path, depth: int | None = None) -> list[Path]:
    """The folder and those in it, to this depth or to any. Hidden ones are left out."""
    found, level = {folder.resolve(): folder}, [folder]
    while level and depth != 0:
        inner = [path for outer in level for path in sorted(outer.glob("[!.]*/")) if path.is_dir()]
        level = [path for path in inner if found.setdefault(path.resolve(), path) is path]
        depth = depth and depth - 1
    return list(found.values())
