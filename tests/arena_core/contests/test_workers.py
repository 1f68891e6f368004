import itertools
import math
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

import pytest

from arena_core.contests.workers import Workers


def test_a_job_that_raises_or_kills_its_process_does_not_stop_the_rest():
    with Workers(1) as workers:
        done = dict(workers.run(math.sqrt, [4, -1, 9]))
        assert (done[4].result(), done[9].result()) == (2, 3)
        assert isinstance(done[-1].exception(), ValueError)
        assert isinstance(workers.submit(os._exit, 1).exception(), BrokenExecutor)
        assert workers.submit(math.sqrt, 16).result() == 4


def test_jobs_are_taken_only_as_there_is_room():
    endless = itertools.count()
    with Workers(1) as workers:
        assert [job for job, _ in itertools.islice(workers.run(abs, endless), 3)] == [0, 1, 2]
    assert next(endless) <= 5


def test_a_worker_that_is_still_starting_does_not_hear_ctrl_c():
    before = set(multiprocessing.active_children())
    with Workers(1) as workers:
        job = workers.submit(abs, -1)
        (worker,) = set(multiprocessing.active_children()) - before
        os.kill(worker.pid, signal.SIGINT)
        assert job.result() == 1


def test_leaving_ends_the_processes_whatever_they_are_doing():
    before = set(multiprocessing.active_children())
    with Workers(1) as workers:
        workers.submit(abs, 1).result()
        workers.submit(time.sleep, 3600)
    assert set(multiprocessing.active_children()) <= before


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    with Workers(1):  # A pool imports its parts for the real system first.
        pass
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with pytest.raises(ValueError, match="61"):
            ProcessPoolExecutor(128)
        with Workers(128) as workers:
            assert workers.room == 128  # The other jobs queue.
