"""How a study is run: how many times, from which seed, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from . import _dask, _native
from ._arguments import whole, whole_or_none

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True, kw_only=True)
class Runs:
    count: int
    seed: int
    threads: int | None
    spread: Callable[[list[bytes], Callable[[], bool]], list[bytes]] | None

    @staticmethod
    def of(
        *,
        seed: int,
        threads: int | None,
        runs: float = _native.DEFAULT_RUNS,
        client: "Client | None" = None,
    ) -> "Runs":
        count = whole("runs", runs)
        return Runs(
            count=count,
            seed=whole("seed", seed),
            threads=whole_or_none("threads", threads),
            spread=None if client is None else partial(_dask.spread, client, count),
        )
