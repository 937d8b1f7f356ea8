//! Whoever is told what happens in a run, and the log that keeps all of it.

use super::event::Event;
use super::record::{Cause, Idle, Record};
use crate::policy::PartyId;
use crate::stand::Stand;

/// Watches a run.
pub(crate) trait Monitor {
    fn record(&mut self, record: Record);

    /// The same for many records, which a monitor may take in one tight loop.
    #[inline]
    fn record_each(&mut self, records: impl Iterator<Item = Record>) {
        for record in records {
            self.record(record);
        }
    }

    fn idle(&mut self, idle: Idle);

    /// Whether a party whose turn has come only wanted to know when that would be. If so it goes as
    /// [declined](crate::stand::Outcome::Declined), and takes no table.
    fn is_only_asking(&self, _party: PartyId) -> bool {
        false
    }

    /// Whether it is to be told why parties wait.
    fn wants_causes(&self) -> bool {
        false
    }

    /// Parties have waited this long in all for something other than a table.
    fn held_up(&mut self, _cause: Cause, _party_millis: u128) {}

    /// Parties wait at the `stand`, and no server can take any.
    fn no_server(&mut self, _stand: &Stand) {}

    /// Whether it is to be told every [`Event`]. A monitor that is not pays nothing for them.
    fn wants_events(&self) -> bool {
        false
    }

    /// Events come in the order in which they happen.
    fn event(&mut self, _event: Event) {}
}

/// A monitor that keeps what it is told.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    pub(crate) records: Vec<Record>,
    pub(crate) idles: Vec<Idle>,
    /// `None` unless they were asked for.
    pub(crate) events: Option<Vec<Event>>,
}

impl Log {
    pub(crate) fn with_events() -> Self {
        Self {
            events: Some(Vec::new()),
            ..Self::default()
        }
    }

    pub(crate) fn in_guest_order(mut self) -> Self {
        self.records.sort_unstable_by_key(|record| record.guest);
        self
    }
}

impl Monitor for Log {
    fn record(&mut self, record: Record) {
        self.records.push(record);
    }

    fn idle(&mut self, idle: Idle) {
        self.idles.push(idle);
    }

    fn wants_events(&self) -> bool {
        self.events.is_some()
    }

    fn event(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }
}
