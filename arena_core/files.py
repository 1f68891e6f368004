"""Reading what users wrote, and writing so that a crash never leaves half a file."""

import os
from pathlib import Path

from arena_core.errors import BadInput


def read_text(path: Path, what: str, limit: int = 1_000_000) -> str:
    """A user's UTF-8 file, whatever its line ends, with or without a byte-order mark."""
    try:
        if path.stat().st_size > limit:
            raise BadInput(f"{path} is too large: a {what} may be {limit / 1e6:g} MB at most.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text; save the {what} as UTF-8.") from None
    except OSError as error:
        raise BadInput(f"Cannot read the {what} {path}: {error.strerror}.") from None


def replace(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Give `path` this content, or raise OSError and leave it as it was."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)  # A failed write names no file, and a failed open names the draft.
        raise
    finally:
        draft.unlink(missing_ok=True)
