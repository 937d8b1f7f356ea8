"""How a study is run: how many times, from which seed, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _dask, _native, _policy
from ._arguments import whole, whole_or_none

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True, kw_only=True)
class Runs:
    count: int
    seed: int
    threads: int | None
    spread: Callable[[list[bytes], Callable[[], bool]], list[bytes]] | None
    ask_policy: Callable[[dict[str, Any]], _policy.Choice | None] | None

    @staticmethod
    def of(
        *,
        seed: int,
        threads: int | None,
        runs: float = _native.DEFAULT_RUNS,
        client: "Client | None" = None,
        policy: _policy.Policy | None = None,
    ) -> "Runs":
        if policy is not None:
            if not callable(policy):
                raise _native.MaitreError(f"policy=: expected a function of the room, found {policy!r}")
            if client is not None:
                raise _native.MaitreError("a policy runs only in this process; give policy= or client=, not both")
            # Python answers one question at a time, and with one thread those of a service come together.
            threads = 1 if threads is None else threads
        count = whole("runs", runs)
        return Runs(
            count=count,
            seed=whole("seed", seed),
            threads=whole_or_none("threads", threads),
            spread=None if client is None else partial(_dask.spread, client, count),
            ask_policy=None if policy is None else partial(_policy.ask, policy),
        )
