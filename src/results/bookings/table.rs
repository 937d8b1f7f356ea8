//! The table of bookings that may have to wait.

use super::BookingOutlook;
use crate::measure::Unit;
use crate::show::page::TextTable;
use crate::show::words::amount;
use crate::time::{Hours, minutes};

/// The table shows losses once a booking is lost on this share of nights.
const OFTEN_LOST: f64 = 0.05;

pub(crate) fn table(hours: Hours, bookings: &[BookingOutlook]) -> TextTable {
    let mut header = vec![
        "Line",
        "Time",
        "Size",
        "Tables",
        "Waits",
        "Over 10 min",
        "Mean wait",
    ];
    let is_often_lost = |booking: &BookingOutlook| booking.lost_share >= Some(OFTEN_LOST);
    let shows_losses = bookings.iter().any(is_often_lost);
    header.extend(shows_losses.then_some("Lost"));
    let rows = bookings.iter().map(|booking| {
        let mut row = vec![
            booking.line.to_string(),
            hours.clock(minutes::to_millis(booking.time)),
            booking.size.to_string(),
            booking.tables.join("+"),
            amount(Unit::Share, booking.waited_share),
            amount(Unit::Share, booking.waited_over_10_share),
            amount(Unit::Minutes, booking.wait_mean),
        ];
        row.extend(shows_losses.then(|| amount(Unit::Share, booking.lost_share)));
        row
    });
    TextTable::new("Bookings at risk of waiting", header, rows).with_words_under(&["Tables"])
}
