//! All that a review counts. What the files cannot show is `None`, or an empty list.

pub(super) mod bookings;
pub(super) mod door;
pub(super) mod fullness;
pub(super) mod hours;
pub(super) mod money;
pub(super) mod servers;
pub(super) mod sizes;
pub(super) mod tables;
pub(super) mod trend;
pub(super) mod week_hour;

use super::site::Site;
use crate::stats::{Moments, ratio};
use bookings::Bookings;
use door::Door;
use fullness::Fullness;
use hours::HourFigures;
use money::Money;
use servers::ServerFigures;
use sizes::Sizes;
use tables::RoomFigures;
use trend::Trend;

#[derive(Clone, Debug)]
pub(super) struct Figures {
    /// The name of each site, by which the other figures number them.
    pub(super) sites: Vec<String>,
    pub(super) money: Money,
    pub(super) trend: Trend,
    pub(super) hours: Vec<HourFigures>,
    pub(super) fullness: Option<Fullness>,
    pub(super) sizes: Sizes,
    pub(super) rooms: Vec<RoomFigures>,
    pub(super) bookings: Option<Bookings>,
    pub(super) door: Option<Door>,
    pub(super) servers: Vec<ServerFigures>,
}

impl Figures {
    pub(super) fn of(sites: &[Site], is_till: bool, marks_no_shows: bool) -> Self {
        let money = Money::of(sites);
        let has_sales = money.total.revenue.is_some();
        Self {
            sites: sites.iter().map(|site| site.name.clone()).collect(),
            trend: Trend::of(sites, has_sales),
            hours: hours::of(sites, has_sales),
            fullness: Fullness::of(sites),
            sizes: Sizes::of(sites),
            rooms: tables::of(sites, has_sales),
            bookings: Bookings::of(sites, marks_no_shows).filter(|_| !is_till),
            door: Door::of(sites).filter(|_| !is_till),
            servers: servers::of(sites),
            money,
        }
    }
}

/// `None` if there are none.
fn mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    figures.collect::<Moments>().mean()
}

/// The share of `items` that pass `test`. `None` if there are none.
pub(super) fn share_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Option<f64> {
    ratio(
        items.iter().filter(|item| test(item)).count() as f64,
        items.len() as f64,
    )
}

/// A sum of amounts, without the error that adding them up has left.
fn tidied(sum: f64) -> f64 {
    (sum * 1e4).round() / 1e4
}
