//! The bookings at risk in a simulation around a book.

use crate::numerals::counted;
use crate::show::words::so_many;
use crate::simulation::Simulation;
use crate::time::minutes;

/// So many of the bookings that are sent away get a sentence each.
const MOST_SENT_AWAY: usize = 3;

impl Simulation {
    pub(super) fn risk_sentence(&self, at_risk: usize) -> String {
        let bookings = counted(self.plan.first().booked.len(), "booking");
        let at_risk = so_many(at_risk, "has", "have");
        let mut sentence =
            format!("The book has {bookings}, and {at_risk} to wait on at least 1 night in 20.");
        sentence += &self.sent_away_sentences();
        if !self.account.set_aside.is_empty() {
            let rows = counted(self.account.set_aside.len(), "row");
            sentence +=
                &format!(" These figures leave out {rows} of the file, and the JSON says why.");
        }
        sentence
    }

    /// Each opens with a space.
    fn sent_away_sentences(&self) -> String {
        let hours = self.hours();
        let mut sentences = Vec::new();
        for booking in self.bookings() {
            if let Some(sent_away) = booking.sent_away {
                sentences.push(format!(
                    " The party of {} at {} (line {}) is sent away: {}.",
                    booking.size,
                    hours.clock(minutes::to_millis(booking.time)),
                    booking.line,
                    sent_away.cause()
                ));
            }
        }
        let all = sentences.len();
        if all > MOST_SENT_AWAY {
            sentences.truncate(MOST_SENT_AWAY);
            sentences.push(format!(" In all, {all} bookings are sent away."));
        }
        sentences.concat()
    }
}
