//! The kitchen and the servers during a service: whom they let sit, and what a seating asks of them.

use super::{BEFOREHAND, Entry};
use crate::scenario::{Servers, Service};
use crate::time::Millis;

/// Who may be seated now, whatever tables are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Open,
    /// Only booked parties may.
    KitchenIsBehind,
    /// Nobody may.
    NoServer,
}

#[derive(Clone, Copy, Debug)]
struct Server {
    parties: u32,
    guests: u32,
    /// When the gap since the last seating is over.
    rested: Millis,
}

impl Server {
    const IDLE: Self = Self {
        parties: 0,
        guests: 0,
        rested: BEFOREHAND,
    };

    /// From when the server can take another party, unless one leaves first.
    #[inline]
    fn ready(&self, rules: &Servers) -> Millis {
        if self.parties < rules.parties_each {
            self.rested
        } else {
            Millis::NEVER
        }
    }
}

/// With no kitchen and no servers, its gate is always open.
#[derive(Clone, Debug)]
pub(super) struct Crew {
    /// When the kitchen will have done all the orders that it has.
    orders_done: Millis,
    /// From when a new order would wait no longer than allowed.
    kitchen_ready: Millis,
    /// Everyone who is ever on duty. Those who are now come first.
    servers: Vec<Server>,
    on_duty: usize,
    /// When `on_duty` is next worked out.
    duty_until: Millis,
    /// The earliest that any server on duty is [ready](Server::ready).
    server_ready: Millis,
}

impl Crew {
    pub(super) fn new(service: &Service) -> Self {
        let rotas = service.servers.iter();
        let counts = rotas.flat_map(|servers| servers.count.stretches(Millis::NEVER));
        let most = counts.map(|(_, count)| count as usize).max();
        Self::of(vec![Server::IDLE; most.unwrap_or(0)])
    }

    fn of(servers: Vec<Server>) -> Self {
        Self {
            orders_done: Millis::ZERO,
            kitchen_ready: BEFOREHAND,
            servers,
            on_duty: 0,
            duty_until: BEFOREHAND,
            server_ready: BEFOREHAND,
        }
    }

    pub(super) fn start_over(&mut self) {
        self.servers.fill(Server::IDLE);
        *self = Self::of(std::mem::take(&mut self.servers));
    }

    #[inline]
    pub(super) fn gate(&self, now: Millis) -> Gate {
        if self.server_ready > now {
            Gate::NoServer
        } else if self.kitchen_ready > now {
            Gate::KitchenIsBehind
        } else {
            Gate::Open
        }
    }

    /// The first time after `now` at which the gate may change with nobody sitting down or leaving.
    #[inline]
    pub(super) fn next_change(&self, now: Millis) -> Millis {
        let if_ahead = |time: Millis| if time > now { time } else { Millis::NEVER };
        self.duty_until
            .min(if_ahead(self.kitchen_ready))
            .min(if_ahead(self.server_ready))
    }

    #[inline]
    pub(super) fn advance_to(&mut self, now: Millis, service: &Service) {
        if now >= self.duty_until {
            self.change_duty(now.max(Millis::ZERO), service);
        }
    }

    #[cold]
    fn change_duty(&mut self, now: Millis, service: &Service) {
        self.duty_until = Millis::NEVER;
        if let Some(rules) = &service.servers {
            self.on_duty = rules.on_duty(now).into();
            self.duty_until = rules.count.next_change(now);
            self.find_next_ready(rules);
        }
    }

    fn find_next_ready(&mut self, rules: &Servers) {
        let on_duty = self.servers[..self.on_duty].iter();
        self.server_ready =
            on_duty.fold(Millis::NEVER, |next, server| next.min(server.ready(rules)));
    }

    /// Takes the order of a party that has just sat down, and gives it a server.
    #[inline]
    pub(super) fn receive(&mut self, entry: &mut Entry, service: &Service) {
        if let Some(kitchen) = service.kitchen {
            let begun = self.orders_done.max(entry.sat);
            entry.kitchen_delay = begun - entry.sat;
            self.orders_done = begun + kitchen.work(entry.party.size);
            if let Some(most) = kitchen.max_delay {
                self.kitchen_ready = self.orders_done - most;
            }
        }
        if let Some(rules) = &service.servers {
            entry.server = self.take_on(entry, rules);
        }
    }

    /// Of those who are ready, the server with the fewest guests, and of those the first. A host who seats a party
    /// when none is ready gives it to the least busy of all.
    fn take_on(&mut self, entry: &Entry, rules: &Servers) -> Option<u16> {
        let mut least = u64::MAX;
        for (server, number) in self.servers[..self.on_duty].iter().zip(0..) {
            // The three in one number compare with no branch.
            let is_busy = u64::from(server.ready(rules) > entry.sat);
            least = least.min(is_busy << 48 | u64::from(server.guests) << 16 | number);
        }
        let number = (self.on_duty > 0).then_some(least as u16)?;
        let server = &mut self.servers[usize::from(number)];
        server.parties += 1;
        server.guests += u32::from(entry.party.size);
        server.rested = server.rested.max(entry.sat + rules.gap);
        self.find_next_ready(rules);
        Some(number)
    }

    /// The party of `entry` now has so many guests.
    pub(super) fn recount(&mut self, entry: &Entry, size: u16) {
        if let Some(number) = entry.server {
            let server = &mut self.servers[usize::from(number)];
            server.guests = server.guests + u32::from(size) - u32::from(entry.party.size);
        }
    }

    #[inline]
    pub(super) fn let_go(&mut self, entry: &Entry, service: &Service) {
        if let Some((number, rules)) = entry.server.map(usize::from).zip(service.servers.as_ref()) {
            let server = &mut self.servers[number];
            server.parties -= 1;
            server.guests -= u32::from(entry.party.size);
            if number < self.on_duty {
                self.server_ready = self.server_ready.min(server.ready(rules));
            }
        }
    }
}
