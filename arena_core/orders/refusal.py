"""Why an order was not taken."""

from typing import Literal

Class = Literal["syntax", "rule", "fog"]


class Refusal(Exception):
    """Names the mistake and the mend. `syntax` is badly written, `rule` not allowed, `fog` not knowable."""

    def __init__(self, cause: Class, message: str) -> None:
        super().__init__(message)
        self.cause: Class = cause
