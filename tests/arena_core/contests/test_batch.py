import _thread
import signal
from concurrent.futures import Future
from threading import Timer

import pytest

from arena_core.contests.batch import result_of, run_batch


@pytest.mark.parametrize(
    "wait", [result_of, lambda future: next(run_batch([1], lambda _: future, lambda *_: False))]
)
def test_a_wait_hears_a_ctrl_c_that_wakes_no_lock_as_on_windows(wait):
    future = Future()
    rescue = Timer(30, future.set_result, [None])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            rescue.start()
            Timer(0.05, _thread.interrupt_main).start()
            wait(future)
    finally:
        rescue.cancel()
        signal.signal(signal.SIGINT, before)
    assert not future.done()
