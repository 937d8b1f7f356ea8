//! A booked service played through the engine, for its figures and records.

use crate::engine::{Engine, Idle, Monitor, Record};
use crate::error::Result;
use crate::guests::{Conduct, Guest, Listed, Source};
use crate::scenario::Service;
use crate::tonight::desk::Placed;

pub(super) fn play(
    engine: &mut Engine<'_>,
    service: &Service,
    parties: &[Placed],
    monitor: &mut impl Monitor,
) -> Result<()> {
    let guests = parties
        .iter()
        .map(|placed| punctual_guest(service, &placed.request));
    *engine.new_guest_list() = guests.collect();
    let booked: Vec<_> = parties.iter().map(|placed| placed.reservation).collect();
    engine.run(&booked, &mut WithOutcomes { parties, monitor })
}

/// A guest who comes on time, waits as long as the book says, and stays as planned.
fn punctual_guest(service: &Service, request: &Listed) -> Guest {
    Guest {
        time: request.time,
        party: request.party,
        source: Source::Replayed,
        order: 0,
        conduct: Conduct::patient(request.planned_stay(service)),
    }
}

/// The engine sees only that a party has no tables. This tells a monitor why.
struct WithOutcomes<'a, M> {
    parties: &'a [Placed],
    monitor: &'a mut M,
}

impl<M: Monitor> Monitor for WithOutcomes<'_, M> {
    fn record(&mut self, record: Record) {
        let outcome = self.parties[record.guest as usize].outcome();
        self.monitor.record(Record { outcome, ..record });
    }

    fn idle(&mut self, idle: Idle) {
        self.monitor.idle(idle);
    }
}
