//! The kitchen and the servers during a service: whom they let sit, and what a seating asks of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::record::Record;
use crate::scenario::{Kitchen, Servers, Service};
use crate::time::Millis;

/// Who may be seated now, whatever tables are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gate {
    Open,
    /// Only booked parties may.
    KitchenIsBehind,
    /// Nobody may.
    NoServer,
}

#[derive(Clone, Debug)]
pub(super) struct Crew<'s> {
    kitchen: Option<KitchenQueue>,
    staff: Option<Staff<'s>>,
}

impl<'s> Crew<'s> {
    /// `None` for a service with neither a kitchen nor servers.
    pub(super) fn new(service: &'s Service) -> Option<Self> {
        let kitchen = service.kitchen.map(|rules| KitchenQueue {
            rules,
            idle_from: Millis::ZERO,
        });
        let staff = service.servers.as_ref().map(Staff::new);
        (kitchen.is_some() || staff.is_some()).then_some(Self { kitchen, staff })
    }

    pub(super) fn clear(&mut self) {
        if let Some(kitchen) = &mut self.kitchen {
            kitchen.idle_from = Millis::ZERO;
        }
        if let Some(staff) = &mut self.staff {
            staff.clear();
        }
    }

    /// `now` never goes back.
    pub(super) fn gate(&mut self, now: Millis) -> Gate {
        if let Some(staff) = &mut self.staff {
            staff.advance_to(now);
            if staff.next_server(now).is_none() {
                return Gate::NoServer;
            }
        }
        match self.kitchen.and_then(KitchenQueue::catches_up) {
            Some(time) if time > now => Gate::KitchenIsBehind,
            _ => Gate::Open,
        }
    }

    /// The first time after `now` at which the gate may change with nobody being seated.
    pub(super) fn next_change(&mut self, now: Millis) -> Millis {
        let catches_up = self.kitchen.and_then(KitchenQueue::catches_up);
        let mut next = catches_up
            .filter(|&time| time > now)
            .unwrap_or(Millis::NEVER);
        if let Some(staff) = &mut self.staff {
            staff.advance_to(now);
            next = next.min(staff.next_change(now));
        }
        next
    }

    /// Takes the order of a party that sits down now, and gives it a server. Its record comes with the stay that an
    /// idle kitchen would give. The gate must have let it in.
    pub(super) fn receive(&mut self, record: &mut Record) {
        let now = record.waited.end;
        if let Some(kitchen) = &mut self.kitchen {
            record.kitchen_delay = kitchen.take_order(now, record.party.size);
            record.left = record.left + record.kitchen_delay;
        }
        if let Some(staff) = &mut self.staff {
            record.server = staff.next_server(now);
            staff.take_on(record);
        }
    }

    /// For a room that is opened midway.
    pub(super) fn take_over_orders(&mut self, busy_until: Millis) {
        if let Some(kitchen) = &mut self.kitchen {
            kitchen.idle_from = busy_until;
        }
    }

    /// For a party that was seated before the room was opened midway. Its order is in, and the least busy server
    /// has it, even beyond the limit.
    pub(super) fn take_over(&mut self, now: Millis, record: &mut Record) {
        if let Some(staff) = &mut self.staff {
            staff.advance_to(now);
            record.server = staff.least_busy(|_| true);
            staff.take_on(record);
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct KitchenQueue {
    rules: Kitchen,
    /// When it will have done all the orders that it has.
    idle_from: Millis,
}

impl KitchenQueue {
    /// Returns how long the order waits for its turn.
    fn take_order(&mut self, now: Millis, size: u16) -> Millis {
        let start = self.idle_from.max(now);
        self.idle_from = start + self.rules.work(size);
        start - now
    }

    /// From when a new order would wait no longer than allowed, if there is a limit.
    fn catches_up(self) -> Option<Millis> {
        Some(self.idle_from - self.rules.max_delay?)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Server {
    parties: u32,
    guests: u32,
    /// When the gap since the last seating is over.
    ready: Millis,
}

/// Fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Leaving {
    at: Millis,
    server: u16,
    guests: u16,
}

#[derive(Clone, Debug)]
struct Staff<'s> {
    rules: &'s Servers,
    /// Everyone who is ever on duty. Those who are now come first.
    servers: Vec<Server>,
    on_duty: usize,
    /// When `on_duty` next changes.
    duty_until: Millis,
    leavings: BinaryHeap<Reverse<Leaving>>,
}

impl<'s> Staff<'s> {
    fn new(rules: &'s Servers) -> Self {
        let counts = rules.count.stretches(Millis::NEVER);
        let most = counts.map(|(_, count)| count as usize).max();
        Self {
            rules,
            servers: vec![Server::default(); most.unwrap_or(0)],
            on_duty: 0,
            duty_until: Millis::ZERO,
            leavings: BinaryHeap::new(),
        }
    }

    fn clear(&mut self) {
        self.servers.fill(Server::default());
        self.duty_until = Millis::ZERO;
        self.leavings.clear();
    }

    fn advance_to(&mut self, now: Millis) {
        if now >= self.duty_until {
            self.on_duty = self.rules.on_duty(now).into();
            self.duty_until = self.rules.count.next_change(now);
        }
        while let Some(&Reverse(leaving)) = self.leavings.peek()
            && leaving.at <= now
        {
            self.leavings.pop();
            let server = &mut self.servers[usize::from(leaving.server)];
            server.parties -= 1;
            server.guests -= u32::from(leaving.guests);
        }
    }

    fn has_room(&self, server: &Server) -> bool {
        server.parties < self.rules.parties_each
    }

    /// Who would get the next party.
    fn next_server(&self, now: Millis) -> Option<u16> {
        self.least_busy(|server| self.has_room(server) && server.ready <= now)
    }

    /// Of those on duty who will do, the one with the fewest guests, and of those the first.
    fn least_busy(&self, will_do: impl Fn(&Server) -> bool) -> Option<u16> {
        let on_duty = self.servers[..self.on_duty].iter().zip(0..);
        let able = on_duty.filter(|(server, _)| will_do(server));
        let (_, number) = able.min_by_key(|(server, _)| server.guests)?;
        Some(number)
    }

    fn take_on(&mut self, party: &Record) {
        let Some(number) = party.server else {
            return;
        };
        let guests = party.party.size;
        let server = &mut self.servers[usize::from(number)];
        server.parties += 1;
        server.guests += u32::from(guests);
        server.ready = server.ready.max(party.stay().start + self.rules.gap);
        self.leavings.push(Reverse(Leaving {
            at: party.left,
            server: number,
            guests,
        }));
    }

    /// While a server can take a party, only the end of a duty changes that.
    fn next_change(&self, now: Millis) -> Millis {
        let mut next = self.duty_until;
        for server in &self.servers[..self.on_duty] {
            if !self.has_room(server) {
                continue;
            }
            if server.ready <= now {
                return self.duty_until;
            }
            next = next.min(server.ready);
        }
        match self.leavings.peek() {
            Some(Reverse(leaving)) => next.min(leaving.at),
            None => next,
        }
    }
}
