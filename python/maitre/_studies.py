"""A function for each study, made from the options that the library declares."""

import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from . import _dask, _native, _policy
from ._arguments import Parameter, Request
from ._result import MaitreWarning, Result

SAVING = ("out", "records", "plots", "report", "force")
ONLY_IN_PYTHON = {
    "client": "A Dask client, whose workers do the runs",
    "policy": "A function of the room that says who sits next, in place of the scenario's queue",
}


@dataclass(frozen=True)
class Runs:
    """Where a study is run, and who chooses the next party."""

    threads: int | None
    spread: Callable[[list[bytes], Callable[[], bool]], list[bytes]] | None
    ask_policy: Callable[[dict[str, Any]], _policy.Choice | None] | None

    @staticmethod
    def of(options: dict[str, Any], client: Any, policy: _policy.Policy | None) -> "Runs":
        threads = options.get("threads")
        if policy is not None:
            if not callable(policy):
                raise _native.MaitreError(f"policy=: expected a function of the room, found {policy!r}")
            if client is not None:
                raise _native.MaitreError("a policy runs only in this process; give policy= or client=, not both")
            # Python answers one question at a time, and with one thread those of a service come together.
            threads = 1 if threads is None else threads
        count = options.get("runs", _native.DEFAULT_RUNS)
        return Runs(
            threads=threads,
            spread=None if client is None else partial(_dask.spread, client, count),
            ask_policy=None if policy is None else partial(_policy.ask, policy),
        )


@dataclass(frozen=True)
class Study:
    """As `_native.signatures` describes it."""

    name: str
    help: str
    parameters: list[Parameter]
    can_spread: bool
    takes_a_policy: bool
    has_formats: bool

    def signature(self) -> inspect.Signature:
        declared = [parameter.declared() for parameter in self.parameters]
        for name, is_taken in [("client", self.can_spread), ("policy", self.takes_a_policy)]:
            if is_taken:
                declared.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None))
        return inspect.Signature(sorted(declared, key=lambda parameter: parameter.kind))

    def run(self, arguments: dict[str, Any]) -> Result | list[str]:
        request = Request(self.name)
        for parameter in self.parameters:
            request.add(parameter, arguments.get(parameter.keyword))
        options = request.options
        saving = {name: options[name] for name in SAVING if name in options}
        runs = Runs.of(options, arguments.get("client"), arguments.get("policy"))
        outcome = _native.run(options, request.files, saving, request.paths, runs)
        for warning in outcome.warnings():
            warnings.warn(warning, MaitreWarning, stacklevel=3)
        if not self.has_formats:
            return outcome.text().splitlines()
        if runs.ask_policy is not None or all(parameter.keyword != "records" for parameter in self.parameters):
            return Result(outcome)
        # A client cannot be pickled, so a result that has travelled does its runs again wherever it is.
        return Result(outcome, partial(_native.run, options, request.files, {}, [], replace(runs, spread=None)))

    def function(self) -> Callable[..., Any]:
        signature = self.signature()

        def call(*positional: Any, **keywords: Any) -> Any:
            return self.run(signature.bind(*positional, **keywords).arguments)

        # Pickle finds a function by these names, and so can send it to a cluster.
        call.__name__ = call.__qualname__ = self.name
        call.__module__ = "maitre"
        lines = [f"{parameter.keyword}: {parameter.help}" for parameter in self.parameters]
        lines += [f"{name}: {about}" for name, about in ONLY_IN_PYTHON.items() if name in signature.parameters]
        call.__doc__ = "\n".join([f"{self.help}.", "", *lines])
        vars(call)["__signature__"] = signature
        return call


def study_of(described: dict[str, Any]) -> Study:
    parameters = [Parameter(**parameter) for parameter in described["parameters"]]
    return Study(**{**described, "parameters": parameters})


STUDIES = {described["name"]: study_of(described).function() for described in _native.signatures()}
