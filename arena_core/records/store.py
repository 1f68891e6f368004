"""Records on disk: finding, reading, and keeping one safe while it is played."""

import errno
import gc
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Final, Self, TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import ValidationError

from arena_core.build import version, version_numbers
from arena_core.errors import BadInput, first_problem
from arena_core.files import read_text, replace
from arena_core.records.schema import FORMAT, Record, RecordHead
from arena_core.text import one_line, quote

MOST_BYTES: Final = 50_000_000

# The long fields, which only the engine fills, and with checked values.
_TRAILS: Final = {"hashes", "turns", "log", "timeline", "rules", "terrain", "radio", "spends"}

Shape = TypeVar("Shape", bound=RecordHead)


def read_record(path: Path) -> Record:
    return read_part(path, Record)


def parse_record(content: str | bytes, name: str) -> Record:
    return _parse(content, name, Record)


def read_part(path: Path, shape: type[Shape]) -> Shape:
    """As much of a record as the shape has."""
    return _parse(read_text(path, "record", MOST_BYTES), str(path), shape)


def _parse(content: str | bytes, name: str, shape: type[Shape]) -> Shape:
    if len(content) > MOST_BYTES:
        raise BadInput(f"{name} is too large: a record may be {MOST_BYTES // 10**6} MB at most.")
    # A record is thousands of objects and no cycle, so the collector would only walk it again and again.
    gc.disable()
    try:
        return shape.model_validate_json(content if isinstance(content, str) else content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadInput(f"{name} is not a battle record: it is not UTF-8 text.") from None
    except ValidationError as error:
        raise BadInput(_diagnosis(content, name, error)) from None
    finally:
        gc.enable()


def _diagnosis(content: str | bytes, name: str, error: ValidationError) -> str:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return f"{name} is not a battle record, or is cut short: it is not valid JSON."
    if not isinstance(data, dict) or not isinstance(data.get("v"), int):
        return f"{name} is not a battle record."
    writer = str(data.get("version", "unknown"))
    needs = f"needs battledrones-arena version {quote(writer)} or later"
    if data["v"] > FORMAT:
        return f"{name} is in format {data['v']}, which {needs}."
    if version_numbers(writer) > version_numbers(version()):
        return f"{name} was written by a later version than this one, {version()}, and {needs}."
    return f"{name} is a damaged record ({one_line(first_problem(error))})."


def why_unreadable(record: Record) -> str | None:
    """What would keep a record from being read back, of all that a user or a driver can put in it."""
    try:
        RecordHead.model_validate_json(record.model_dump_json(exclude=_TRAILS))
    except ValidationError as error:
        is_json = error.errors()[0]["type"] != "json_invalid"
        return one_line(first_problem(error)) if is_json else "its settings are nested too deeply"
    except ValueError:
        return "its settings hold text that is not valid Unicode, or are nested too deeply"
    return None


def find_records(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the records in it."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise BadInput(f"There is no record or folder at {path}.")
        # A named pipe that lies in a folder has no writer, and opening it would wait for ever.
        inside = (file for file in path.glob("[!.]*.json") if not file.is_fifo())
        found += sorted(inside) if path.is_dir() else [path]
    return found


def read_records(paths: Iterable[Path], skip: Callable[[str], None]) -> Iterator[tuple[Path, Record]]:
    return read_parts(paths, skip, Record)


def read_parts(
    paths: Iterable[Path], skip: Callable[[str], None], shape: type[Shape]
) -> Iterator[tuple[Path, Shape]]:
    """Records one at a time. Among several, one that cannot be read is named to `skip` and passed over."""
    files = find_records(list(paths))
    if not files:
        raise BadInput(
            "There are no records there; give the folder that battles were saved in, such as battles."
        )
    found = 0
    for path in files:
        try:
            record = read_part(path, shape)
        except BadInput as problem:
            if len(files) == 1:
                raise
            skip(str(problem))
        else:
            found += 1
            yield path, record
    if not found:
        raise BadInput("None of those files is a battle record.")


def _lock_of(path: Path) -> BaseFileLock:
    """The system lets go of it when its process dies, however that happens."""
    real = path.resolve()
    return FileLock(real.with_name(f".{real.stem}.lock"), blocking=False, thread_local=False)


def is_being_played(path: Path) -> bool:
    lock = _lock_of(path)
    if not Path(lock.lock_file).exists():
        return False
    try:
        with lock:
            return False
    except Timeout:
        return True


class RecordFile(AbstractContextManager["RecordFile"]):
    """A record that this process alone may write, until it closes."""

    def __init__(self, path: Path, record: Record, lock: BaseFileLock) -> None:
        self.path = path
        self.record = record
        self._lock = lock
        self._saved = b""

    @classmethod
    def create(cls, record: Record, out: Path) -> Self:
        """Saves the record under its id, numbered if another battle has that."""
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot use {out} as a folder for records: {error.strerror}.") from None
        for number in count(1):
            path = out / f"{record.id}{f'-{number}' if number > 1 else ''}.json"
            file = cls(path, record, _lock_of(path))
            if not file._is_used() and file._claim():
                break
        record.id = path.stem
        try:
            file.save()
        except OSError:
            file.close()
            raise
        return file

    def _is_used(self) -> bool:
        return any(
            self.beside(suffix).exists() for suffix in (".json", ".logs.db", ".tools.jsonl", ".ledger.jsonl")
        )

    def _claim(self) -> bool:
        try:
            self._lock.acquire()
        except Timeout:
            return False
        if self._is_used():
            self._lock.release()
        return self._lock.is_locked

    @classmethod
    def open(cls, path: Path) -> Self:
        read_record(path)  # so that no lock is left beside what is no record
        if not path.is_file():
            raise BadInput(f"{path} is a pipe or a device; a record must be in a file to be changed.")
        lock = _lock_of(path)
        try:
            lock.acquire()
        except Timeout:
            raise BadInput(f"{path} is being played by another process; stop that one first.") from None
        file = cls(path, read_record(path), lock)
        file._saved = path.read_bytes()
        return file

    def save(self) -> None:
        """Raises OSError rather than replace the file with one that could not be read again."""
        if why := why_unreadable(self.record):
            raise OSError(errno.EINVAL, f"the record could not be read back ({why})")
        content = self.record.model_dump_json().encode()
        if len(content) > MOST_BYTES:
            raise OSError(errno.EFBIG, f"a record may be {MOST_BYTES // 10**6} MB at most")
        replace(self.path, content)
        self._saved = content

    def as_saved(self) -> Record:
        """The record as it was last saved, even if its folder has since been moved."""
        return parse_record(self._saved, str(self.path))

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.stem + suffix)

    def close(self) -> None:
        self._lock.release()
        # Only now is that safe: while a battle can go on, two processes might each lock a file of their own.
        if self.record.end is not None:
            Path(self._lock.lock_file).unlink(missing_ok=True)

    def __exit__(self, *error: object) -> None:
        self.close()
