"""Small conversions between game values and the text that people and models write."""

import re
import shlex
import sys
from collections.abc import Iterable
from typing import Final

TICKS_PER_SECOND: Final = 10

# Control characters but tab and newline, lone surrogates, and the marks that reverse a line's direction.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text that is safe in JSON, SQLite and a terminal: what is not shows as its escape, such as `\\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Printable text with no line breaks."""
    return " ".join(printable(text).split())


def quote(text: str, most: int = 60) -> str:
    """Someone else's words, made short and safe enough to repeat in a message."""
    return '"' + one_line(text[:most]) + ('..."' if len(text) > most else '"')


def clock(tick: int) -> str:
    """Game time as M:SS."""
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def slug(name: str) -> str:
    """The rules' spelling of a name: `Flak Crawler`, `flakCrawler` and `flak_crawler` are `flak-crawler`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name.strip())
    return re.sub(r"[\s_-]+", "-", words).lower()


def counted(number: int, noun: str) -> str:
    """`1 battle`, `2 battles`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dollars(amount: float | None) -> str:
    """`$1.50`, `$0.0123`, or `unknown`: a price that is not known is never shown as zero."""
    return "unknown" if amount is None else f"${amount:,.{4 if 0 < amount < 0.1 else 2}f}"


def spreadsheet_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def shell_line(words: Iterable[str]) -> str:
    """A command, quoted for this system's shell."""
    return " ".join(map(_windows_word if sys.platform == "win32" else shlex.quote, words))


def _windows_word(word: str) -> str:
    """`subprocess.list2cmdline` quotes for no shell, and would leave `>` and `&` bare."""
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    # Backslashes before a quote are doubled. So is a quote, which Command Prompt and PowerShell both read.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
