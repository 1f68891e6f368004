"""What a harness says when its libraries are not installed."""

from importlib.util import find_spec

from arena_core.build import install_command


def require(extra: str, *modules: str) -> None:
    for module in modules:
        if not find_spec(module):
            sentence = f"This harness needs {module}; install it with `{install_command(extra)}`."
            raise ModuleNotFoundError(sentence, name=module)
