//! The bookings at risk in a simulation around a book.

use super::page::TextTable;
use super::words::{amount, counted};
use crate::measure::Unit;
use crate::study::{BookingOutlook, Simulation, minutes};

impl Simulation {
    pub(super) fn risk_sentence(&self, at_risk: usize) -> String {
        let bookings = counted(self.plan.booked.len(), "booking");
        let mut sentence =
            format!("At risk of waiting, on 1 night in 20 or more: {at_risk} of {bookings}.");
        if !self.account.set_aside.is_empty() {
            let rows = counted(self.account.set_aside.len(), "row");
            sentence += &format!(" {rows} of the file set aside; the JSON gives the reasons.");
        }
        sentence
    }

    pub(super) fn risk_table(&self, bookings: &[BookingOutlook<'_>]) -> TextTable {
        let hours = self.plan.scenario.service.hours;
        let header = [
            "Line",
            "Time",
            "Size",
            "Tables",
            "Waits",
            "Over 10 min",
            "Mean wait",
        ];
        let rows = bookings.iter().map(|booking| {
            vec![
                booking.line.to_string(),
                hours.clock(minutes::to_millis(booking.time)),
                booking.size.to_string(),
                booking.tables.join("+"),
                amount(Unit::Share, booking.waited_share),
                amount(Unit::Share, booking.waited_over_10_share),
                amount(Unit::Minutes, booking.wait_mean),
            ]
        });
        TextTable::new("Bookings at risk of waiting", header, rows)
    }
}
