"""The drafts of one forge, kept in its folder so that nothing is paid for twice."""

import re
import textwrap
from pathlib import Path

from pydantic import BaseModel, ValidationError

from arena_core import files
from arena_core.errors import BadInput
from arena_core.records.schema import Spend

_BLOCK = re.compile(r"^[ \t]*(`{3,})[^\n`]*\n(.*?)(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)


class Practice(BaseModel):
    """How a version fared."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: int = 0
    pace: float = 0  # higher for quick wins and slow defeats, to tell equal scores apart
    refusal: str = ""  # why it could not play at all
    report: str = ""  # what its author is told

    @property
    def rank(self) -> tuple[bool, float, int, float]:
        return not self.refusal, self.wins + self.draws / 2, -self.faults, self.pace

    def __str__(self) -> str:
        faults = f", and a fault in {self.faults} rounds" if self.faults else ""
        return self.refusal or f"won {self.wins}, drew {self.draws}, lost {self.losses}{faults}."


class Version(BaseModel):
    number: int
    source: str
    capped: bool  # the answer stopped at the token cap
    spend: Spend
    practice: Practice | None = None

    @property
    def file(self) -> str:
        return f"v{self.number}.py"


def best_of(versions: list[Version]) -> Version | None:
    """The one that did best in practice; of equals, the latest."""
    ranks = {v.number: v.practice.rank for v in versions if v.practice and not v.practice.refusal}
    return versions[max(reversed(ranks), key=ranks.__getitem__) - 1] if ranks else None


def source_in(answer: str) -> str:
    """The last code block that defines `play`; failing that the last block, or else the whole answer."""
    blocks = [textwrap.dedent(found[2]) for found in _BLOCK.finditer(answer)] or [answer]
    return next((block for block in reversed(blocks) if "def play" in block), blocks[-1]).strip() + "\n"


def read_versions(folder: Path) -> list[Version]:
    path = folder / "versions.jsonl"
    if not path.exists():
        return []
    lines = files.read_text(path, "list of versions", 10**8).split("\n")
    try:
        versions = [Version.model_validate_json(line) for line in lines if line.strip()]
        if all(version.number == number for number, version in enumerate(versions, 1)):
            return versions
    except ValidationError:
        pass
    raise BadInput(f"{path} is damaged; give another --out to start afresh.")


def save_versions(folder: Path, versions: list[Version]) -> None:
    files.replace(folder / "versions.jsonl", "".join(v.model_dump_json() + "\n" for v in versions).encode())
    for version in versions:
        if not (folder / version.file).exists():
            files.replace(folder / version.file, version.source.encode())
