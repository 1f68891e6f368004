"""A provider's faults: which will pass, how long to wait for that, and which may have been billed."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Final

import llm

from arena_core.text import one_line

CUT_SHORT: Final = "the response was cut short"
_MOST_WORDS: Final = 300  # characters
_PASSING_STATUSES: Final = (408, 409, 425, 429)
# A gateway lost the reply, which the model behind it may have finished.
_LOST_STATUSES: Final = (408, 502, 504, 520, 524)

# An empty account can be a 429, like a rate limit, and some plugins raise errors with no status at all.
_LASTING = re.compile(
    r"insufficient.(quota|balance|credits)|credit balance|spend(ing)?.(limit|cap)|credits are depleted"
    r"|(invalid|incorrect).api.key|api.key not|request too large",
    re.I,
)
_FULL_WINDOW = re.compile(
    r"context.(length|window|size)|(prompt|input) is too long|exceeds the maximum number of tokens"
    r"|maximum (prompt|model) length|reduce the length of the messages",
    re.I,
)
_OUTPUT_CAP = re.compile(r"max_?(output_?|completion_|new_)?tokens|in the (completion|output)", re.I)
_PASSING_PAGE = re.compile(r"gateway|time.?out|unavailable|overloaded|try again|\b50[0-4]\b", re.I)
_WAIT = re.compile(r"(?:retry|try again) in (?:(\d+)h)?(?:(\d+)m(?!s))?(?:(\d+(?:\.\d+)?) ?(ms|s))?", re.I)


class Outage(Exception):
    """One failed request. The message is the cause, in the provider's own words if it gave any."""

    def __init__(
        self,
        cause: str,
        lasting: bool = False,
        retry_after: float = 0,
        full_window: bool = False,
        maybe_billed: bool = False,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.advice = ""
        self.lasting = lasting or full_window
        self.retry_after = retry_after
        self.full_window = full_window
        self.maybe_billed = maybe_billed

    def __str__(self) -> str:
        return one_line(self.cause)[:_MOST_WORDS].rstrip(".") + self.advice


def cut_short() -> Outage:
    return Outage(CUT_SHORT, maybe_billed=True)


def window_filled() -> Outage:
    return Outage("the model's context window is full", full_window=True, maybe_billed=True)


def diagnose(error: BaseException) -> Outage:
    """What an error from a plugin means. Errors are each provider's own, so this goes by what they carry."""
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    if isinstance(status, int):
        headers = getattr(response or error, "headers", {})
        return from_body(getattr(error, "body", None) or str(error), status, headers)
    if isinstance(error, json.JSONDecodeError):
        return from_body(error.doc) if error.doc.lstrip().startswith("<") else cut_short()
    if isinstance(error, TypeError) and (
        option := re.search(r"unexpected keyword argument '(\w+)'", str(error))
    ):
        return Outage(f"this model's API does not take the option {option[1]}", lasting=True)
    if isinstance(error, AttributeError | LookupError | TypeError | AssertionError | UnicodeDecodeError):
        return Outage("the response held no answer", maybe_billed=True)
    words = str(error) or type(error).__name__
    # A plugin refuses a request that it cannot build with one of these. The first may also be about a reply.
    if isinstance(error, ValueError | NotImplementedError | llm.NeedsKeyException):
        return Outage(words, lasting=True, maybe_billed=isinstance(error, ValueError))
    outage = from_words(words)
    outage.maybe_billed &= not any(map(_never_connected, _causes(error)))
    return outage


def from_body(body: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Outage:
    """What a body that holds no answer means. With a 200, any status is inside it."""
    if isinstance(body, str):
        with suppress(ValueError, RecursionError):
            body = json.loads(body)
    if isinstance(body, str) and body.lstrip().startswith("<"):
        words = one_line(re.sub(r"<[^<>]*>", " ", body[:20_000]))
        if status == 200 and not _PASSING_PAGE.search(words):
            return Outage(f"the server sent a web page, so check its address: {words}", lasting=True)
        return from_words(f"the server sent a web page: {words}", status, headers)
    error = body.get("error", body) if isinstance(body, dict) else body
    if not isinstance(error, dict):
        return from_words(str(error or "the response held no answer"), status, headers)
    words = str(error.get("message") or error.get("detail") or "the response held no answer")
    if isinstance(upstream := error.get("metadata"), dict) and upstream.get("raw"):  # A gateway's provider.
        words += f": {upstream['raw']}"
    if status == 200 and re.fullmatch(r"[45]\d\d", code := str(error.get("code"))):
        status = int(code)
    codes = " ".join(str(error.get(key)) for key in ("code", "type", "details"))
    return from_words(words, status, headers, codes)


def from_words(
    words: str, status: int = 200, headers: Mapping[str, str] | None = None, codes: str = ""
) -> Outage:
    """What a provider's message means, with its status if there is one."""
    words = words[:20_000]
    refused = 400 <= status < 500 and status not in _PASSING_STATUSES
    lasting = refused or bool(_LASTING.search(f"{words} {codes}"))
    full_window = status != 429 and bool(_FULL_WINDOW.search(f"{words} {codes}"))
    cause = f"{status}, {words}" if status >= 400 else words
    billed = status in _LOST_STATUSES or (status == 200 and not lasting and not full_window)
    outage = Outage(cause, lasting, _retry_after(headers or {}, words), full_window, billed)
    if outage.lasting and _OUTPUT_CAP.search(words):
        outage.advice = "; a battle with a lower --max-output-tokens may fit"
    return outage


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _never_connected(error: BaseException) -> bool:
    """By name, since plugins use both httpx and httpx2."""
    return type(error).__name__ in ("ConnectError", "ConnectTimeout", "ConnectionRefusedError")


def _retry_after(headers: Mapping[str, str], words: str) -> float:
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    if not (wait := _WAIT.search(words)):
        return 0
    hours, minutes, seconds = (float(number or 0) for number in wait.groups()[:3])
    return 3600 * hours + 60 * minutes + seconds / (1000 if wait[4] == "ms" else 1)
