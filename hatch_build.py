"""What a build makes beyond the sources. Each step returns the files that it made, which git ignores."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLE = "arena_server/viewer/web/vendor/three.js"
SHOWCASE = "battles/showcase"


class BuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_data["artifacts"] += [f"/{name}" for name in self.bundle_three()]
        if self.target_name == "wheel" and version != "editable":
            for record in Path(self.root, SHOWCASE).glob("*.json"):
                build_data["force_include"][str(record)] = f"arena_server/viewer/showcase/{record.name}"

    def bundle_three(self) -> list[str]:
        """Bundle three.js, if npm can. The viewer draws in 2D without it."""
        root = Path(self.root)
        came_in_sdist = (root / "PKG-INFO").exists() and (root / BUNDLE).exists()
        if not came_in_sdist and (npm := shutil.which("npm")):
            # A developer's node_modules also holds the linters, which `--omit=dev` would remove.
            install = ["install", "--no-audit", "--no-fund", "--fetch-retries=0", "--fetch-timeout=60000"]
            install += [] if (root / "node_modules" / "typescript").exists() else ["--omit=dev"]
            try:
                for arguments in (install, ["run", "build"]):
                    subprocess.run([npm, *arguments], cwd=root, check=True, capture_output=True, text=True)
            except subprocess.CalledProcessError as failure:
                self.app.display_warning(f"npm could not bundle three.js:\n{failure.stderr}")
        if (root / BUNDLE).exists():
            return [BUNDLE]
        self.app.display_warning("Building without three.js, so the viewer will be 2D; 3D needs npm.")
        return []
