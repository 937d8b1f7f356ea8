//! How each booking fares in a simulation around a book, or in the rest of the evening after a quote.

mod table;

pub(crate) use table::table;

use serde::Serialize;

use crate::floor::{Classes, Setup};
use crate::guests::Listed;
use crate::measure::Risk;
use crate::scenario::Service;
use crate::stand::Reservation;
use crate::time::minutes;

/// A booking is called at risk if it waits on this share of nights.
const AT_RISK: f64 = 0.05;

/// Why a booking is sent away on every night, as soon as it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SentAway {
    AfterLastSeating,
    FitsNowhere,
}

impl SentAway {
    pub(crate) fn of(
        service: &Service,
        classes: &mut Classes,
        booking: &Listed,
        setup: Setup,
    ) -> Option<Self> {
        let class = classes.id(&service.floor, &booking.party, true);
        if setup.is_none() && !classes[class].is_seatable() {
            return Some(Self::FitsNowhere);
        }
        let last_seating = service.timing.last_seating?;
        (booking.time > last_seating).then_some(Self::AfterLastSeating)
    }

    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::AfterLastSeating => "it is booked after the last seating",
            Self::FitsNowhere => "nothing that can be booked seats it",
        }
    }
}

/// One booking, over the nights on which it turns up. Times are in minutes.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct BookingOutlook {
    pub(crate) line: usize,
    #[serde(serialize_with = "minutes::serialize")]
    pub(crate) time: f64,
    pub(crate) size: u16,
    pub(crate) tables: Vec<String>,
    pub(crate) waited_share: Option<f64>,
    pub(crate) waited_over_10_share: Option<f64>,
    pub(crate) lost_share: Option<f64>,
    pub(crate) wait_mean: Option<f64>,
    pub(crate) sent_away: Option<SentAway>,
}

/// There is a risk for each booking.
pub(crate) fn outlooks<'a>(
    service: &Service,
    booked: impl Iterator<Item = (&'a Listed, &'a Reservation)>,
    risks: &[Risk],
) -> Vec<BookingOutlook> {
    let mut classes = Classes::default();
    let mut bookings = Vec::new();
    for ((booking, reservation), risk) in booked.zip(risks) {
        let setup = reservation.setup;
        let sent_away = SentAway::of(service, &mut classes, booking, setup);
        // A party that is sent away at the door does not wait.
        let unless_sent_away = |share: Option<f64>| match sent_away {
            Some(_) => share.and(Some(0.0)),
            None => share,
        };
        bookings.push(BookingOutlook {
            sent_away,
            line: booking.line,
            time: booking.time.as_minutes(),
            size: booking.party.size,
            tables: service.floor.names(service.floor.members(setup)),
            waited_share: unless_sent_away(risk.waited_share),
            waited_over_10_share: unless_sent_away(risk.waited_long_share),
            lost_share: risk.lost_share,
            wait_mean: risk.wait_mean,
        });
    }
    bookings
}

/// The likeliest to wait come first.
pub(crate) fn at_risk(mut bookings: Vec<BookingOutlook>) -> Vec<BookingOutlook> {
    let risk = |booking: &BookingOutlook| booking.waited_share.unwrap_or(0.0);
    bookings.retain(|booking| risk(booking) >= AT_RISK);
    bookings.sort_by(|a, b| risk(b).total_cmp(&risk(a)));
    bookings
}
