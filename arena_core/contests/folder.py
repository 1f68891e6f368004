"""The folder that a contest's records go to, which is also all its memory of what has been played."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from arena_core.errors import BadInput
from arena_core.records.store import MOST_BYTES


class _Label(BaseModel):
    series: str
    branch: None = None
    upgrade: None = None
    end: dict[str, object] | None


def index_of(out: Path) -> dict[str, Path]:
    """The record of each planned battle in the folder; of two copies, one that is finished."""
    found: dict[str, Path] = {}
    for path in sorted(out.glob("*.json")):
        with suppress(ValidationError, OSError):
            if path.stat().st_size <= MOST_BYTES:
                label = _Label.model_validate_json(path.read_text("utf-8-sig", errors="replace"))
                if label.end or label.series not in found:
                    found[label.series] = path
    return found


@contextmanager
def claim(out: Path, name: str) -> Iterator[None]:
    """Keep a second copy of this contest out of the folder, where it would pay for the same battles."""
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / f".{name}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise BadInput(f"These players are already meeting in {out}; wait, or give another --out.") from None
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
