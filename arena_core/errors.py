"""The errors that users see, and the wording shared by their messages."""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic import ValidationError

from arena_core.text import quote


class BadInput(Exception):
    """Something that a user or a player supplied cannot be used. The message is one sentence, for them."""


class Paused(Exception):
    """A battle cannot go on for now, but can be resumed. The message is one sentence with the cause."""

    flags: tuple[str, ...] = ()  # what `resume` needs, if it would otherwise meet the same cause
    at_cap = False  # whether the cause is a cap on cost or tokens


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is most likely a slip for."""
    return next(iter(get_close_matches(name[:80].lower(), list(choices), n=1, cutoff=0.5)), None)


def unknown(what: str, name: str, choices: Iterable[str]) -> BadInput:
    """An error that names the nearest valid choice, or the choices if none is near."""
    names = list(choices)
    if guess := nearest(name, names):
        return BadInput(f"Unknown {what} {quote(name)}; did you mean {guess}?")
    listed = ", ".join(names[:20]) or "nothing in this battle"
    return BadInput(f"Unknown {what} {quote(name)}; choose from {listed}.")


def first_problem(error: ValidationError) -> str:
    """The first thing that pydantic disliked, as `field.path: reason`."""
    problem = error.errors(include_url=False, include_input=False)[0]
    reason = problem["msg"].removeprefix("Value error, ")
    field = ".".join(str(part)[:40] for part in problem["loc"])
    return f"{field}: {reason}" if field else reason
