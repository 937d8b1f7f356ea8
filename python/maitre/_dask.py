"""Spreads jobs over a Dask cluster as ranges of runs. Dask does all the scheduling, and redoes what a worker loses."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native

if TYPE_CHECKING:
    from distributed import Client

TASKS_A_THREAD = 4
# Dask cannot stop a task that has begun, so short ones leave the workers idle soon after Ctrl-C.
MOST_RUNS_A_TASK = 5000
MOST_PARTIES_A_TASK = 1_000_000
# A study of any size keeps no more than this before the scheduler.
MOST_TASKS_A_THREAD = 128
MOST_PARTS_A_SPLIT = 1000
SECONDS_BETWEEN_CHECKS = 0.2


class Task(NamedTuple):
    job_number: int
    part: bytes


def spread(client: "Client", runs: int, jobs: list[bytes], is_cancelled: Callable[[], bool]) -> list[bytes]:
    """The merged tally of each job. None has more than `runs` runs."""
    dask: Any = client
    threads = max(1, sum(dask.nthreads().values()))
    parts_a_job = math.ceil(TASKS_A_THREAD * threads / len(jobs))
    even_share = math.ceil(runs / parts_a_job)
    tasks = (
        Task(number, part)
        for number, job in enumerate(jobs)
        for part in split(job, runs, min(even_share, most_runs_a_task(job)))
    )

    totals: dict[int, bytes] = {}
    while batch := list(islice(tasks, MOST_TASKS_A_THREAD * threads)):
        for number, tally in run_batch(dask, batch, is_cancelled).items():
            totals[number] = _native.merge_tallies([totals[number], tally]) if number in totals else tally
    return [totals[number] for number in range(len(jobs))]


def most_runs_a_task(job: bytes) -> int:
    """A long service or a large room takes fewer runs to fill a task."""
    affordable = int(MOST_PARTIES_A_TASK / max(1.0, _native.parties_a_run(job)))
    return max(1, min(MOST_RUNS_A_TASK, affordable))


def split(job: bytes, runs: int, runs_a_task: int) -> Iterator[bytes]:
    """Splits by stages, so that the parts of a huge job are never all in memory."""
    if runs <= runs_a_task:
        yield job
        return
    parts = min(MOST_PARTS_A_SPLIT, math.ceil(runs / runs_a_task))
    for part in _native.split_job(job, parts):
        yield from split(part, math.ceil(runs / parts), runs_a_task)


def run_batch(dask: Any, batch: list[Task], is_cancelled: Callable[[], bool]) -> dict[int, bytes]:
    """The merged tally of each job's tasks, by the job's number."""
    futures = dask.map(_native.run_job, [task.part for task in batch], pure=False)
    by_job = defaultdict(list)
    for task, future in zip(batch, futures, strict=True):
        by_job[task.job_number].append(future)
    merged = {number: dask.submit(_native.merge_tallies, tallies) for number, tallies in by_job.items()}
    try:
        return {number: wait_for(future, is_cancelled) for number, future in merged.items()}
    finally:
        dask.cancel([*merged.values(), *futures])


def wait_for(future: Any, is_cancelled: Callable[[], bool]) -> bytes:
    while not is_cancelled():
        try:
            return bytes(future.result(timeout=SECONDS_BETWEEN_CHECKS))
        except (asyncio.TimeoutError, TimeoutError):
            if future.status == "error":
                # The task may have failed just as the wait ended, and its own exception is the one to raise.
                raise future.exception() from None
    raise KeyboardInterrupt
