"""What a build makes beyond the sources. Each step returns the files that it made, which git ignores."""

import ast
import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLE = "arena_server/viewer/web/vendor/three.js"
SHOWCASE = "battles/showcase"
HOT = ["sim/*.py", "view/look.py", "view/model.py", "orders/placement.py", "players/commander/*.py"]
HOT += ["chance/strength.py"]
# pydantic reads Command's annotations, which compiling would erase.
NEVER_COMPILED = ["__init__.py", "commands.py", "events.py"]
SETUP = """
from mypyc.build import mypycify
from setuptools import setup
# The package names its public Python, and so modules whose libraries a build does not have.
flags = ["--follow-imports=silent"]
modules = mypycify(flags + {names}, group_name="arena_core.hot", opt_level={level!r}, debug_level="0")
setup(packages=[], ext_modules=modules)
"""


SERIALIZABLE = """\
import typing
if typing.TYPE_CHECKING:
    import mypy_extensions
@mypy_extensions.mypyc_attr(serializable=True)
"""


def spell_out_inits(module: Path) -> None:
    """Give each dataclass its `__init__`, since the one that Python makes is never compiled."""
    tree = ast.parse(module.read_text(encoding="utf-8"))
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            fields = [it for it in node.body if isinstance(it, ast.AnnAssign)]
            names = [ast.unparse(field.target) for field in fields]
            head = f"def __init__(self, {', '.join(map(ast.unparse, fields))}) -> None:"
            node.body += ast.parse(head + ";".join(f"self.{name} = {name}" for name in names)).body
    module.write_text(ast.unparse(tree), encoding="utf-8")


def allow_copies(module: Path) -> None:
    """Mark each class that has an `__init__`. Compiled unmarked, it cannot be made empty, as a copy needs."""
    lines = module.read_text(encoding="utf-8").splitlines(keepends=True)
    for node in ast.parse("".join(lines)).body:
        if isinstance(node, ast.ClassDef) and any(getattr(it, "name", "") == "__init__" for it in node.body):
            first = min(it.lineno for it in [node, *node.decorator_list]) - 1
            lines[first] = SERIALIZABLE + lines[first]
    module.write_text("".join(lines), encoding="utf-8")


class BuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_data["artifacts"] += [f"/{name}" for name in self.bundle_three()]
        if self.target_name == "wheel" and version != "editable":
            if os.environ.get("BATTLEDRONES_COMPILE") == "1":
                build_data["force_include"] |= self.compile_hot_modules()
                build_data |= {"pure_python": False, "infer_tag": True}
            for record in Path(self.root, SHOWCASE).glob("*.json"):
                build_data["force_include"][str(record)] = f"arena_server/viewer/showcase/{record.name}"

    def dependencies(self) -> list[str]:
        compiling = os.environ.get("BATTLEDRONES_COMPILE") == "1"
        return ["mypy[mypyc]", "setuptools", "pydantic"] if compiling else []

    def compile_hot_modules(self) -> dict[str, str]:
        """Compile in a copy: a library left in the checkout would hide every later edit to its source."""
        self.scratch = TemporaryDirectory()  # lives as long as the build
        copy = Path(self.scratch.name)
        package = Path(shutil.copytree(Path(self.root, "arena_core"), copy / "arena_core"))
        modules = [path for pattern in HOT for path in sorted(package.glob(pattern))]
        names = [str(path.relative_to(copy)) for path in modules if path.name not in NEVER_COMPILED]
        spell_out_inits(package / "view/model.py")
        for name in names:
            allow_copies(copy / name)
        script = SETUP.format(names=names, level=os.environ.get("MYPYC_OPT_LEVEL", "2"))
        subprocess.run([sys.executable, "-c", script, "-q", "build_ext", "--inplace"], cwd=copy, check=True)
        return {str(path): str(path.relative_to(copy)) for path in package.rglob(f"*{EXTENSION_SUFFIXES[0]}")}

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
