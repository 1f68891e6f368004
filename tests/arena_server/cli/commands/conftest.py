from contextlib import ExitStack

import pytest

from arena_core.contests.workers import Workers


@pytest.fixture(scope="module")
def shared_worker():
    """One real worker process for all of a module's commands, since starting one outlasts their battles."""
    with ExitStack() as stack:
        executor = stack.enter_context(Workers(1))._executor
        stack.enter_context(pytest.MonkeyPatch.context()).setattr(
            Workers, "_start_processes", lambda _: executor
        )
        yield
