"""Finds the user's own Python for a `py:` seat. It is imported only when the user names it."""

import hashlib
import inspect
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from pydantic import Field

from arena_core.errors import BadInput, nearest
from arena_core.files import read_text
from arena_core.records.schema import Colour, Record, SeatInfo
from arena_core.text import one_line, quote

# Frames in these folders are never the line to show.
_LIBRARIES = (str(Path(__file__).parent.parent), str(Path(inspect.__file__).parent / "importlib"))


class Address(NamedTuple):
    place: str  # a module's name, or a file's whole path
    name: str
    folder: str  # where its imports are looked for


class NamedAgent(SeatInfo):
    """A `py:` seat that the user has just named. No record stores its address, so none can run code."""

    address: Address = Field(exclude=True)

    @property
    def spec(self) -> str:
        """What names it again, from any folder if it is a file."""
        return f"py:{self.address.place}:{self.address.name}"

    def load(self) -> Callable[..., Any]:
        found, content = _load(self.address)
        if content != self.versions["source"]:
            raise BadInput(f"{self.player} has been edited since it was named; run the command again.")
        return found


def read_agent(spec: str) -> NamedAgent:
    """From `MODULE:NAME` or `FILE.py:NAME`."""
    place, _, name = (part.strip() for part in spec.rpartition(":"))
    if not place or not name.isidentifier() or spec.lower().endswith(".py"):
        raise BadInput("A py seat names a file or a module, then what to call, as in py:agent.py:play.")
    if _is_file(place):
        file = Path(place).expanduser().resolve()
        address, place = Address(str(file), name, str(file.parent)), file.stem
    elif all(part.isidentifier() for part in place.split(".")):
        address = Address(place, name, str(Path.cwd()))
    else:
        raise BadInput(f"{quote(place)} is neither a module's name nor a file that ends in .py.")
    player = one_line(f"py:{place}:{name}")
    return NamedAgent(kind="py", player=player, versions={"source": _load(address)[1]}, address=address)


def name_again(record: Record, colour: Colour, named: SeatInfo) -> None:
    """Give a stored battle's `py:` seat its code, which must be that of the same player."""
    stored = record.seats[colour]
    if stored.kind != "py" or named.player != stored.player:
        raise BadInput(f"{colour.title()} is {one_line(stored.player)} in this battle, not {named.player}.")
    if named.versions != stored.versions:
        raise BadInput(f"{named.player} has been edited since this battle began, so it is another player.")
    record.seats[colour] = named


def name_agents_again(record: Record, planned: Mapping[Colour, SeatInfo]) -> None:
    """For a battle that a contest goes on with, whose command has named its players."""
    for colour, seat in planned.items():
        if seat.kind == "py":
            name_again(record, colour, seat)


def failure(error: BaseException, file: str | None) -> str:
    """An error in one line, after the last line of the user's `file` that it passed through."""
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    what = f"{type(error).__name__}: {said[:300]}".removesuffix(": ")
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno))
    theirs = [place for place in places if place[0] == file] or [
        place for place in places if not place[0].startswith(("<frozen", *_LIBRARIES))
    ]
    return one_line(f"{Path(theirs[-1][0]).name}, line {theirs[-1][1]}: {what}" if theirs else what)


def file_of(code: Any) -> str | None:
    """None for what has no file, such as a class in a notebook."""
    with suppress(TypeError, OSError):
        return inspect.getfile(
            code if inspect.isroutine(code) or isinstance(code, type | ModuleType) else type(code)
        )
    return None


def _is_file(place: str) -> bool:
    return place.lower().endswith(".py")


def _load(address: Address) -> tuple[Callable[..., Any], str]:
    """What the address names, and a digest of the files that name and define it."""
    module = _import(address)
    where = Path(address.place).name
    if not hasattr(module, address.name):
        guess = nearest(address.name, (name for name, value in vars(module).items() if callable(value)))
        raise BadInput(f"{where} has no {address.name}" + (f"; did you mean {guess}?" if guess else "."))
    found: Callable[..., Any] = getattr(module, address.name)
    if not _takes_a_seat(found):
        raise BadInput(
            f"{address.name} in {where} must be a function of one seat that is not async and does not yield, "
            "or a class that takes no arguments and has such a __call__."
        )
    files = [Path(file) for file in dict.fromkeys([file_of(module), file_of(found)]) if file]
    contents = [file.read_bytes().removeprefix(b"\xef\xbb\xbf").strip() for file in files if file.is_file()]
    lines = [line.rstrip() for content in contents for line in content.splitlines()]
    return found, hashlib.sha256(b"\n".join(lines)).hexdigest()[:12]


def _takes_a_seat(found: Any) -> bool:
    is_class = isinstance(found, type)
    try:
        inspect.signature(found).bind(*([] if is_class else ["seat"]))
    except (TypeError, ValueError):
        return False
    if is_class and not any("__call__" in vars(base) for base in found.__mro__):
        return False
    call = found if inspect.isroutine(found) else found.__call__
    return not (inspect.iscoroutinefunction(call) or inspect.isgeneratorfunction(call))


def _import(address: Address) -> ModuleType:
    place = address.place
    source = read_text(Path(place), "Python agent") if _is_file(place) else None
    if address.folder not in sys.path:
        sys.path.append(address.folder)  # Last, so that no file of theirs hides a library from the arena.
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for `--json`.
            return import_module(place) if source is None else _run_file(place, source)
    except (Exception, SystemExit) as error:
        cause = failure(error, place).rstrip(".")
        raise BadInput(f"Cannot import {Path(place).name}: {cause}.") from None


@cache
def _run_file(file: str, source: str) -> ModuleType:
    """Once in a process, as a module is imported, and again after each edit."""
    module = ModuleType(f"agent_{hashlib.sha256((file + source).encode()).hexdigest()[:12]}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    exec(compile(source, file, "exec"), vars(module))
    return module
