import os

# The tests start many short processes, which would otherwise each compile llm and the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A suggested command starts with `uv run` where uv started the process. Tests must not depend on that.
os.environ.pop("UV_RUN_RECURSION_DEPTH", None)
