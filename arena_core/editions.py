"""The versions that results rest on. They are declared here, and `tests/versions/` holds the code to them.

Raise one at most once between two releases. Moving or renaming code raises none.
"""

from typing import Final, NamedTuple

# Raised when `step` would behave differently. Every earlier behaviour stays, for the records that have it.
SIM_REVISION: Final = 2
# Raised when a player would read anything different.
PROMPT_VERSION: Final = "2"
# Raised when a commander would play differently.
COMMANDER_VERSION: Final = "2"
# Raised with any of those, or when the standard rules change.
EDITION: Final = 2


class Edition(NamedTuple):
    """The standard rules, prompt and commanders together, so that a result can be cited in one word."""

    rules: str  # their fingerprint
    sim: int
    prompt: str
    commander: str


# Prompt version 1 is known by the fingerprint that its records hold.
RELEASED: Final = {
    1: Edition(rules="e512ba3eab97", sim=1, prompt="21360692ba75", commander="1"),
    2: Edition(rules="73eaea57c374", sim=2, prompt="2", commander="2"),
}
