"""The folder that a site is written to. Only files that `site` itself wrote are ever replaced or removed."""

import re
from pathlib import Path
from typing import Final

from arena_core import files
from arena_core.errors import BadInput

INDEX: Final = "index.html"
SCRIPT: Final = "viewer.js"
PAGES: Final = "battles"

# The last line that each file is given. It names the file, so that a copy that the user made is the user's.
_SEAL: Final = re.compile(rb"\n(?://|<!--) Battle Drones site: (\S+) (\w+)")
# Version 0.1.0 wrote no such line. Its files are known by these words.
_UNSEALED: Final = {
    INDEX: b"of a real-time strategy game, with both minds in view.",
    SCRIPT: b"// biome-ignore lint/correctness/noUnusedVariables: pages.py appends the call.",
    PAGES: b'<script src="../viewer.js"></script>',
}


class SiteFolder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise BadInput(f"{path} is a file; give -o a folder for the site.")
        self.path = path
        for name in INDEX, SCRIPT:
            if (path / name).exists() and _stamp_of(path / name, _UNSEALED[name]) is None:
                raise BadInput(
                    f"{path / name} is not from a site of battles; move it, or give -o another folder."
                )
        found = {
            f"{PAGES}/{page.name}": _stamp_of(page, _UNSEALED[PAGES]) for page in path.glob(f"{PAGES}/*.html")
        }
        self.stamps = {address: stamp for address, stamp in found.items() if stamp is not None}
        self._taken = {address.lower() for address in found.keys() - self.stamps.keys()}

    def claim(self, name: str) -> str:
        """A free address for a page: lower case and plain, so that it is one file on every system."""
        stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:100]
        address, number = f"{PAGES}/{stem}.html", 1
        while address in self._taken:
            number += 1
            address = f"{PAGES}/{stem}-{number}.html"
        self._taken.add(address)
        return address

    def keep_only(self, stamps: dict[str, str]) -> int:
        """Remove our pages but those with these addresses and stamps. Returns how many addresses are gone."""
        (self.path / PAGES).mkdir(parents=True, exist_ok=True)
        for draft in self.path.glob(f"{PAGES}/.*.html.tmp"):  # left by a run that was killed
            draft.unlink()
        for address, stamp in self.stamps.items():
            if stamps.get(address) != stamp:
                (self.path / address).unlink()
        return len(self.stamps.keys() - stamps.keys())


def write_sealed(path: Path, text: str, stamp: str = "0") -> None:
    """`stamp` stands for all that went into the file."""
    seal = f"Battle Drones site: {path.name} {stamp}"
    line = f"// {seal}" if path.suffix == ".js" else f"<!-- {seal} -->"
    files.replace(path, f"{text}\n{line}\n".encode())


def _stamp_of(path: Path, unsealed: bytes) -> str | None:
    """None if the file is not ours."""
    content = path.read_bytes() if path.is_file() else b""
    if seals := _SEAL.findall(content):
        name, stamp = (word.decode(errors="replace") for word in seals[-1])
        return stamp if name == path.name else None
    return "" if unsealed in content else None
