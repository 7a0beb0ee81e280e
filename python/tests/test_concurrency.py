"""Threads and forks. Time limits only turn a hang into a failure."""

import multiprocessing
import sys
import threading
from contextlib import contextmanager

import pytest

import slidebase

BOARDS = slidebase.sample("last", 50_000, seed=1)
TEXTS = [" ".join(map(str, board)) for board in BOARDS.tolist()]
CALLS = {
    "distances": lambda: slidebase.distances(BOARDS, "last"),
    "strings": lambda: slidebase.distances(TEXTS, "last"),
    "best_moves": lambda: slidebase.best_moves(BOARDS, "last"),
    "sample": lambda: slidebase.sample("last", 50_000, seed=1),
}


@contextmanager
def repeating(call, times):
    """Has a thread repeat `call`. Yields a list with one entry for each call that has ended."""
    stop, ended = threading.Event(), []

    def repeat():
        while len(ended) < times and not stop.is_set():
            call()
            ended.append(None)

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield ended
    finally:
        stop.set()
        thread.join()


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_batches_release_the_gil(call):
    call()
    interval = sys.getswitchinterval()
    # Now this thread can run again only if the other one lets go, or ends.
    sys.setswitchinterval(1000)
    try:
        with repeating(call, times=2000) as ended:
            assert len(ended) < 2000
    finally:
        sys.setswitchinterval(interval)


def answers():
    small = slidebase.sample("last", 100, seed=1, shape=(2, 5), metric="mtm")
    return [small.tolist(), *(call()[:100].tolist() for call in CALLS.values())]


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_in_mid_batch_answers_and_builds_tables():
    with (
        repeating(CALLS["best_moves"], times=sys.maxsize),
        multiprocessing.get_context("fork").Pool(2) as pool,
    ):
        found = pool.apply_async(answers).get(timeout=120)
    assert found == answers()
