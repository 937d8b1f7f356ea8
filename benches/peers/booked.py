"""room40-booked.toml in SimPy: a book on slots, whose bookings the host moves to seat others. Tables are bit masks."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import simpy
from room import BY_PERCENT, Kind, Process, Totals

SLOT, LAST_ARRIVAL, GRACE, OVERDUE = 15, 480, 15, 10
ALL_TABLES = (1 << 40) - 1


@dataclass(slots=True, eq=False)
class Party:
    kind: Kind
    start: float = math.inf
    """Its booked time."""
    tables: int = 0
    """Those that are booked for it."""


def slots(start: float, end: float) -> range:
    return range(int(start // SLOT), math.ceil(end / SLOT))


def first_within(kind: Kind, room: int) -> int:
    if room & kind.reach:
        for tables in kind.setups:
            if room & tables == tables:
                return tables
    return 0


class Host:
    def __init__(self, env: simpy.Environment) -> None:
        self.env = env
        self.free = ALL_TABLES
        self.booked = [0] * 80
        """By slot."""
        self.bookings: list[Party] = []
        """Those that have tables, by start."""
        self.due_back: dict[int, float] = {}
        self.stuck: set[Party] = set()
        """The bookings that have nowhere to go, until some table is released."""
        self.waiting: dict[Party, simpy.Event] = {}

    def clear(self, start: float, end: float) -> int:
        room = ALL_TABLES
        for slot in slots(start, end):
            room &= ~self.booked[slot]
        return room

    def toggle(self, party: Party) -> None:
        """Enters its booking in the book, or takes it out."""
        for slot in slots(party.start, party.start + party.kind.planned):
            self.booked[slot] ^= party.tables

    def request(self, party: Party, wanted: float) -> bool:
        for shift in (0, -1, 1, -2, 2):
            start = (wanted // SLOT + shift) * SLOT
            room = self.clear(start, start + party.kind.planned) if 0 <= start <= LAST_ARRIVAL else 0
            if tables := first_within(party.kind, room):
                party.start, party.tables = start, tables
                self.toggle(party)
                self.bookings.append(party)
                return True
        return False

    def release(self, party: Party) -> None:
        if party.tables:
            self.toggle(party)
            self.bookings.remove(party)
            party.tables = 0

    def elsewhere(self, booking: Party, barred: int) -> int:
        now = self.env.now
        start = max(booking.start, now)
        self.toggle(booking)
        room = self.clear(booking.start, start + booking.kind.planned)
        self.toggle(booking)
        if room & booking.kind.reach & ~self.free:
            for tables, due in self.due_back.items():
                if (due if due > now else now + OVERDUE) > start:
                    room &= ~tables
        if not any(room & each == each != booking.tables for each in booking.kind.setups):
            self.stuck.add(booking)
            return 0
        return first_within(booking.kind, room & ~barred)

    def make_way(self, taken: int, in_the_way: list[Party]) -> bool:
        moves: list[tuple[Party, int]] = []
        for booking in in_the_way:
            if booking.tables & taken:
                if booking in self.stuck:
                    return False
                barred = taken
                for other, tables in moves:
                    if other.start + other.kind.planned > booking.start:
                        barred |= tables
                if not (tables := self.elsewhere(booking, barred)):
                    return False
                moves.append((booking, tables))
        for booking, tables in moves:
            self.toggle(booking)
            booking.tables = tables
            self.toggle(booking)
        return True

    def option(self, party: Party) -> int:
        free, kind = self.free, party.kind
        if party.tables and free & party.tables == party.tables:
            return party.tables
        if not first_within(kind, free):
            return 0
        end, in_the_way = self.env.now + kind.planned, []
        for other in self.bookings:
            if other.start >= end:
                break
            if other.tables & free and other is not party:
                in_the_way.append(other)
                if other in self.stuck:
                    free &= ~other.tables
        return next((each for each in kind.setups if free & each == each and self.make_way(each, in_the_way)), 0)

    def seat(self, party: Party) -> bool:
        if tables := self.option(party):
            self.release(party)
            self.free -= tables
            self.due_back[tables] = self.env.now + party.kind.planned
            self.waiting.pop(party).succeed(tables)
        return bool(tables)

    def seat_all(self) -> None:
        """After room has opened up. Booked parties go first, and a seating may open room to any."""
        self.stuck.clear()
        while any(map(self.seat, sorted(self.waiting, key=lambda party: party.start == math.inf))):
            self.stuck.clear()


def arrivals(per_hour: float, rng: random.Random) -> Iterator[tuple[float, Party]]:
    time = 0.0
    while (time := time + rng.expovariate(per_hour / 60)) < LAST_ARRIVAL:
        yield time, Party(BY_PERCENT[int(100 * rng.random())])


def simpy_room40_booked(seed: int, totals: Totals) -> None:
    env, rng = simpy.Environment(), random.Random(seed)
    host = Host(env)

    def visit(party: Party, arrives: float) -> Process:
        yield env.timeout(arrives)
        called = host.waiting[party] = env.event()
        own = party.tables
        if not host.seat(party):
            yield called | env.timeout(rng.expovariate(1 / 25))
        elif called.value != own:
            host.seat_all()
        if host.waiting.pop(party, None):
            totals.lost += 1
            if not party.tables:
                return
            host.release(party)
        else:
            totals.wait += env.now - arrives
            yield env.timeout(rng.lognormvariate(party.kind.mu, party.kind.sigma))
            host.free += called.value or 0
            del host.due_back[called.value or 0]
        host.seat_all()

    def grace_ends(party: Party) -> Process:
        yield env.timeout(party.start + GRACE)
        host.release(party)
        host.seat_all()

    requests, walk_ins = list(arrivals(25, rng)), list(arrivals(12.5, rng))
    totals.parties += len(requests) + len(walk_ins)
    rng.shuffle(requests)
    for wanted, party in requests:
        late = math.inf if rng.random() < 0.08 else max(0.0, rng.gauss(3, 7))
        is_booked = host.request(party, wanted)
        if is_booked and late > GRACE:
            env.process(grace_ends(party))
        if is_booked and late < math.inf:
            env.process(visit(party, party.start + late))
        else:
            totals.absent += 1
    host.bookings.sort(key=lambda party: party.start)
    for time, party in walk_ins:
        env.process(visit(party, time))
    env.run()
