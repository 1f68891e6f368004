"""Random numbers that no Python release can change."""

from hashlib import blake2b


class Dice:
    def __init__(self, stream: str) -> None:
        self.stream: str = stream
        self.rolls: int = 0

    def below(self, limit: int) -> int:
        self.rolls += 1
        digest = blake2b(f"{self.stream} {self.rolls}".encode(), digest_size=7).digest()
        return int.from_bytes(digest, "big") % limit
