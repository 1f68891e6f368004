"""A provider's faults: which will pass, and how long to wait for that."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from json import JSONDecodeError
from typing import Final

import llm

from arena_core.text import one_line

_PASSING_STATUSES: Final = (408, 409, 425, 429)
# An empty account can be a 429, like a rate limit, and some plugins raise errors with no status at all.
_LASTING_WORDS = re.compile(
    r"insufficient_quota|credit balance|(invalid|incorrect) api.key|api.key not", re.I
)


class Outage(Exception):
    """One failed request. The message is the cause, in a few words."""

    def __init__(self, cause: str, lasting: bool = False, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.lasting = lasting
        self.retry_after = retry_after


def diagnose(error: Exception, key: str | None) -> Outage:
    """What an error from a plugin means. Errors are each provider's own, so this goes by what they carry."""
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    if isinstance(status, int):
        lasting = 400 <= status < 500 and status not in _PASSING_STATUSES
    else:  # A plugin refuses a request that it cannot build with a ValueError; a torn body gives one too.
        torn = isinstance(error, JSONDecodeError | UnicodeDecodeError)
        lasting = not torn and isinstance(error, ValueError | NotImplementedError | llm.NeedsKeyException)
    lasting = lasting or bool(_LASTING_WORDS.search(f"{error} {getattr(error, 'code', '')}"))
    words = _words(error).replace(key, "[key]") if key else _words(error)
    cause = f"{status}, {words}" if isinstance(status, int) and status >= 400 else words
    return Outage(one_line(cause)[:300].rstrip("."), lasting, _retry_after(getattr(response, "headers", {})))


def _words(error: Exception) -> str:
    if isinstance(error, JSONDecodeError):
        return "the response was cut short"
    body = getattr(error, "body", None)
    if isinstance(body, dict) and isinstance(body.get("error"), dict):
        body = body["error"]
    return str(body.get("message") or error) if isinstance(body, dict) else str(error) or type(error).__name__


def _retry_after(headers: dict[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0
