"""Which tiles a side sees, as the bits of one integer."""


class Optics:
    """Turns eyes into bits. Rows are padded, so that a circle at the map's edge does not wrap round."""

    def __init__(self, width: int, height: int, farthest: int) -> None:
        self.width: int = width
        self.height: int = height
        self._stride: int = width + farthest
        self._bytes: int = (height + 2 * farthest + 1) * self._stride // 8 + 1
        self.bit: list[int] = [
            (y + farthest) * self._stride + x + farthest for y in range(height) for x in range(width)
        ]
        self._circles: list[int] = [self._circle(radius) for radius in range(farthest + 1)]
        self.everything: int = (1 << self._bytes * 8) - 1

    def _circle(self, radius: int) -> int:
        circle = 0
        for dy in range(-radius, radius + 1):
            for dx in range(-radius, radius + 1):
                if dx * dx + dy * dy <= radius * radius + radius:
                    circle |= 1 << (dy + radius) * self._stride + dx + radius
        return circle

    def eye(self, tile: int, radius: int) -> int:
        return self._circles[radius] << self.bit[tile] - radius * (self._stride + 1)

    def sight(self, eyes: int) -> "Sight":
        return Sight(self, eyes.to_bytes(self._bytes, "little"))


class Sight:
    def __init__(self, optics: Optics, bits: bytes) -> None:
        self._optics: Optics = optics
        self._bit: list[int] = optics.bit
        self.bits: bytes = bits

    def sees(self, tile: int) -> bool:
        bit = self._bit[tile]
        return self.bits[bit >> 3] >> (bit & 7) & 1 == 1

    def sees_any(self, tiles: list[int]) -> bool:
        bits = self.bits
        for tile in tiles:
            bit = self._bit[tile]
            if bits[bit >> 3] >> (bit & 7) & 1:
                return True
        return False

    def covers(self, x: int, y: int) -> bool:
        optics = self._optics
        return 0 <= x < optics.width and 0 <= y < optics.height and self.sees(y * optics.width + x)
