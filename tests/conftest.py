import os

# The tests start many short processes, which would otherwise each compile llm and the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
