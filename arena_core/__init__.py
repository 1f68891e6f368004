"""The game and its battles: no HTTP, no llm, no terminal.

The names in `__all__` are the public Python. Each is imported when it is first used, because every `llm`
command imports this package.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["BadInput", "Battle", "Prompt", "Seat", "standard_drills"]

if TYPE_CHECKING:
    from arena_core.api import BadInput, Battle, Prompt, Seat, standard_drills
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("arena_core.api"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
