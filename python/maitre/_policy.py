"""What a seating policy sees of the room, and what it may answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from ._native import MaitreError


@dataclass(frozen=True)
class Table:
    """One table now."""

    id: str
    seats: int
    free: bool
    """Whether it is empty and reset. It may still be booked, blocked or held."""
    expected_free: float
    """In minutes after opening, by planned stays. It is now for a free table."""


@dataclass(frozen=True, eq=False)
class Party:
    """One party on the waitlist."""

    size: int
    waited: float
    """In minutes."""
    booked: bool
    options: list[tuple[str, ...]]
    """The table ids of each setup that it may take now, the scenario's choice first."""


class Room:
    """The room at one moment, as a host sees it: never a true stay, a patience or a no-show."""

    now: float
    """Minutes after opening."""
    waiting: list[Party]
    """By arrival."""

    def __init__(self, now: float, waiting: list[Party], tables: list[dict[str, Any]]) -> None:
        self.now = now
        self.waiting = waiting
        self._tables = tables

    @cached_property
    def tables(self) -> list[Table]:
        """Every table, in the scenario's order."""
        return [Table(**table) for table in self._tables]

    def __repr__(self) -> str:
        return f"Room(now={self.now}, waiting={self.waiting}, tables={self.tables})"


Policy: TypeAlias = Callable[[Room], tuple[Party, Sequence[str]] | None]


class Choice(NamedTuple):
    position: int
    tables: Sequence[str]


def ask(policy: Policy, view: dict[str, Any]) -> Choice | None:
    """The library refuses tables that are not among the party's options."""
    waiting = [
        Party(party["size"], party["waited"], party["booked"], [tuple(ids) for ids in party["options"]])
        for party in view["waiting"]
    ]
    # The policy gets a list of its own, which it may sort.
    answer = policy(Room(view["now"], list(waiting), view["tables"]))
    match answer:
        case None:
            return None
        case (Party() as party, [*ids]) if all(isinstance(table, str) for table in ids):
            if party not in waiting:
                raise MaitreError("the policy chose a party of an earlier room; choose one of room.waiting")
            return Choice(waiting.index(party), ids)
        case _:
            raise MaitreError(
                f"the policy must return (party, option) or None, and returned {answer!r}; "
                'an option is a tuple of table ids as text, such as ("11", "12")'
            )
