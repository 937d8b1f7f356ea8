//! Why tables stand free beside a queue, at one moment of an evening.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::stand::{Presence, Stand};

/// What the app's playback says beside the room.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reasons {
    /// Why each party waits, by its number.
    waiting: BTreeMap<u32, &'static str>,
    /// What each free table is kept for, by its id: the time of its next booking, or `4+` for parties so large.
    kept: BTreeMap<String, String>,
}

impl Reasons {
    pub(super) fn of(stand: &Stand) -> Self {
        /// Nobody reads a longer list.
        const MOST_EXPLAINED: usize = 100;
        let (service, floor) = (stand.service(), stand.floor());
        let mut reasons = Self::default();
        let waiting = (0..)
            .zip(stand.entries())
            .filter(|(_, entry)| entry.presence == Presence::Waiting);
        for (party, _) in waiting.take(MOST_EXPLAINED) {
            reasons
                .waiting
                .extend(stand.why_waiting(party).map(|why| (party + 1, why)));
        }
        for piece in floor.pieces().filter(|piece| !piece.is_shared()) {
            let mut rules = service
                .rules
                .keep
                .iter()
                .filter(|rule| stand.time() < rule.until);
            if let Some(rule) = rules.find(|rule| rule.covers(piece.first)) {
                reasons
                    .kept
                    .insert(piece.id.to_owned(), format!("{}+", rule.smallest));
            }
        }
        let mut bookings = Vec::from_iter(
            stand
                .entries()
                .iter()
                .filter(|entry| entry.presence.is_to_sit()),
        );
        bookings.sort_by_key(|entry| entry.booked_for());
        for entry in bookings.into_iter().rev() {
            for &table in floor.members(entry.tables) {
                let clock = service.hours.clock(entry.reservation().start);
                reasons.kept.insert(floor.table(table).id.clone(), clock);
            }
        }
        reasons
    }
}
