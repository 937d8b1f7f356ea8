//! How each booking fares in a simulation around a book.

use serde::Serialize;

use super::minutes;
use super::simulate::Simulation;
use crate::floor::{Floor, Setup};
use crate::guests::Listed;
use crate::measure::Risk;
use crate::run::Roster;

/// A booking is called at risk if it waits on this share of nights.
const AT_RISK: f64 = 0.05;

/// One booking, over the nights on which it turns up. Times are in minutes.
#[derive(Serialize)]
pub(crate) struct BookingOutlook<'a> {
    pub(crate) line: usize,
    #[serde(serialize_with = "minutes::serialize")]
    pub(crate) time: f64,
    pub(crate) size: u16,
    pub(crate) tables: Vec<&'a str>,
    pub(crate) waited_share: Option<f64>,
    pub(crate) waited_over_10_share: Option<f64>,
    pub(crate) lost_share: Option<f64>,
    pub(crate) wait_mean: Option<f64>,
}

impl<'a> BookingOutlook<'a> {
    fn new(floor: &'a Floor, booking: &Listed, setup: Setup, risk: &Risk) -> Self {
        Self {
            line: booking.line,
            time: booking.time.as_minutes(),
            size: booking.party.size,
            tables: floor.ids(floor.members(setup)),
            waited_share: risk.waited_share,
            waited_over_10_share: risk.waited_long_share,
            lost_share: risk.lost_share,
            wait_mean: risk.wait_mean,
        }
    }
}

impl Simulation {
    pub(crate) fn is_around_a_book(&self) -> bool {
        matches!(self.plan.roster, Roster::Booked(_))
    }

    /// In the order of the file.
    pub(crate) fn bookings(&self) -> Vec<BookingOutlook<'_>> {
        let floor = &self.plan.scenario.floor;
        let booked = self.plan.listed().iter().zip(&self.plan.booked);
        let mut bookings = Vec::new();
        for ((booking, reservation), risk) in booked.zip(&self.summary.risks) {
            bookings.push(BookingOutlook::new(floor, booking, reservation.setup, risk));
        }
        bookings
    }

    /// The likeliest to wait come first.
    pub(crate) fn bookings_at_risk(&self) -> Vec<BookingOutlook<'_>> {
        let risk = |booking: &BookingOutlook<'_>| booking.waited_share.unwrap_or(0.0);
        let mut bookings = self.bookings();
        bookings.retain(|booking| risk(booking) >= AT_RISK);
        bookings.sort_by(|a, b| risk(b).total_cmp(&risk(a)));
        bookings
    }
}
