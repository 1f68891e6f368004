"""A review is made once, and kept beside its record."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from pydantic import ValidationError

from arena_core.analysis.review.model import Review
from arena_core.analysis.review.reviewer import review, source_of
from arena_core.analysis.review.search import Runner, in_this_process
from arena_core.errors import BadInput
from arena_core.files import read_text, replace
from arena_core.records.schema import Record
from arena_core.records.store import read_record

REVIEW_SUFFIX: Final = ".review"  # not .json, which would be taken for a record
MOST_BYTES: Final = 5_000_000


def stored_review(path: Path, record: Record | None = None) -> Review | None:
    """None unless it is of the record as it now stands. `record` is that at `path`, if it has been read."""
    if not path.with_suffix(REVIEW_SUFFIX).is_file():
        return None
    try:
        stored = Review.model_validate_json(read_text(path.with_suffix(REVIEW_SUFFIX), "review", MOST_BYTES))
    except (BadInput, ValidationError):
        return None
    return stored if stored.source == source_of(record or read_record(path)) else None


def review_file(
    path: Path,
    run: Runner = in_this_process,
    warn: Callable[[str], None] = lambda line: None,
    record: Record | None = None,
) -> Review:
    """The stored review, or else a new one. `warn` is told if that cannot be kept."""
    record = record or read_record(path)
    if stored := stored_review(path, record):
        return stored
    made = review(record, run)
    try:
        if path.is_file() and path.suffix != REVIEW_SUFFIX:
            replace(path.with_suffix(REVIEW_SUFFIX), made.model_dump_json().encode())
    except OSError as error:
        warn(
            f"The review cannot be kept beside {path} ({error.strerror}), so it will be made again next time."
        )
    return made
