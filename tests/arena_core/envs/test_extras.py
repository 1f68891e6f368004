import sys
from importlib import import_module

import pytest

from arena_core.build import install_command
from arena_core.envs import parallel_env


@pytest.mark.parametrize(
    ("extra", "module", "use"),
    [
        ("rl", "gymnasium", parallel_env),
        ("rl", "pettingzoo", parallel_env),
        ("inspect", "inspect_ai", lambda: import_module("arena_core.envs.inspect_tasks")),
    ],
)
def test_a_missing_library_gets_the_command_that_installs_it(monkeypatch, extra, module, use):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "arena_core.envs.inspect_tasks", raising=False)
    with pytest.raises(ModuleNotFoundError) as refusal:
        use()
    assert str(refusal.value) == f"This harness needs {module}; install it with `{install_command(extra)}`."
