"""Spreads jobs over a Dask cluster as ranges of runs. Dask does all the scheduling, and redoes what a worker loses."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from distributed import Client

TASKS_A_THREAD = 4
SECONDS_BETWEEN_CHECKS = 0.2


def spread(client: "Client", jobs: list[bytes], is_cancelled: Callable[[], bool]) -> list[bytes]:
    """The merged tally of each job."""
    dask: Any = client
    parts = -(-TASKS_A_THREAD * max(1, sum(dask.nthreads().values())) // len(jobs))
    merged = [
        dask.submit(_native.merge_tallies, dask.map(_native.run_job, _native.split_job(job, parts), pure=False))
        for job in jobs
    ]
    try:
        return [wait_for(future, is_cancelled) for future in merged]
    finally:
        dask.cancel(merged)


def wait_for(future: Any, is_cancelled: Callable[[], bool]) -> bytes:
    while not is_cancelled():
        try:
            return bytes(future.result(timeout=SECONDS_BETWEEN_CHECKS))
        except (asyncio.TimeoutError, TimeoutError):
            if future.status == "error":
                raise
    raise KeyboardInterrupt
