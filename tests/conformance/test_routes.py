"""Runs cases.py against the real plugin of each route, in a guarded process of the plugins' own environment.

UV_PROJECT_ENVIRONMENT=.venv-providers uv sync --package llm-tools-battledrones --group providers
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from conformance.standins import KEY, ROUTES
from support.needs import require

HERE = Path(__file__).parent
PYTHON = HERE.parents[1] / ".venv-providers" / "bin" / "python"
KEYS = ("openai", "anthropic", "gemini", "openrouter", "mistral", "compatible")


def install(folder):
    """Make llm's folder, with made-up keys and the lists of models that two plugins would fetch."""
    routed = [
        {"id": name, "supported_parameters": ["tools", "reasoning"]}
        for name in ("anthropic/claude-sonnet-5", "openai/gpt-6-sol")
    ]
    compatible = {"api_base": "https://compatible.test/v1", "api_key_name": "compatible"}
    files = {
        "keys.json": dict.fromkeys(KEYS, KEY),
        "openrouter_models.json": {"data": routed},
        "mistral_models.json": {
            "data": [{"id": "magistral-medium-latest", "capabilities": {"function_calling": True}}]
        },
        "extra-openai-models.yaml": [
            {"model_id": name, "model_name": name, "supports_tools": True, **compatible}
            for name in ("deepseek-reasoner", "devstral-small")
        ],
    }
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_a_route_conforms(route, tmp_path):
    require(
        PYTHON.exists(), f"llm's provider plugins in an environment of their own: {__doc__.splitlines()[2]}"
    )
    install(tmp_path / "llm")
    env = {  # Nothing else is inherited, so no real key or proxy.
        "PATH": os.defpath,
        "HOME": os.fspath(tmp_path),
        "PYTHONPATH": os.fspath(HERE / "guard"),
        "LLM_USER_PATH": os.fspath(tmp_path / "llm"),
        "OLLAMA_HOST": "http://ollama.test:11434",
        # No TLS is spoken, and each request would load all the system's certificates.
        "SSL_CERT_DIR": os.fspath(tmp_path),
        "ROUTE": route,
        # Each plugin takes seconds to import. The first two routes are llm's own.
        "LLM_LOAD_PLUGINS": "llm-tools-battledrones" + f",llm-{route}" * (route not in ("responses", "chat")),
    }
    flags = ["-q", "--tb=short", "-o", "addopts=--import-mode=importlib", "-p", "no:cacheprovider"]
    command = [PYTHON, "-m", "pytest", HERE / "cases.py", *flags, "--basetemp", tmp_path / "cases"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=900)
    print(done.stdout, done.stderr)
    assert done.returncode == 0
