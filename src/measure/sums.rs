//! What the metrics are worked out from.

use super::level::{ByLevel, Level};
use super::shares::TableShares;
use super::tally::{Orders, Parties};
use crate::scenario::{Profile, Service};
use crate::stats::ratio;
use crate::time::Span;

/// Profit is kept in millionths, so that rounding it once a batch does not show.
const PROFIT_UNITS: f64 = 1e6;

/// The sums of some parties and some time, over some runs.
#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    pub(super) runs: u64,
    pub(super) parties: Parties,
    /// The area under each level, with time in milliseconds.
    pub(super) areas: ByLevel<i128>,
    pub(super) capacity: Capacity,
    pub(super) orders: Orders,
    /// In [`PROFIT_UNITS`].
    pub(super) profit: i128,
}

impl Sums {
    pub(super) fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.parties.add(&other.parties);
        for level in Level::ALL {
            self.areas[level] += other.areas[level];
        }
        self.capacity = self.capacity.plus(other.capacity, 1);
        self.orders.add(&other.orders);
        self.profit += other.profit;
    }

    /// As if each run had been played so many times.
    pub(super) fn times(mut self, times: u64) -> Self {
        self.runs *= times;
        self.parties.multiply(times);
        for level in Level::ALL {
            self.areas[level] *= i128::from(times);
        }
        self.capacity = self.capacity.times(times);
        self.orders.multiply(times);
        self.profit *= i128::from(times);
        self
    }

    /// `wages` are those of one run.
    pub(super) fn work_out_profit(&mut self, margin: f64, wages: f64) {
        let kept = self.parties.spend as f64 * (PROFIT_UNITS / Profile::SPEND_UNITS) * margin;
        self.profit = (kept - wages * PROFIT_UNITS * self.runs as f64).round() as i128;
    }

    pub(super) fn profit_per_run(&self) -> Option<f64> {
        ratio(self.profit as f64, self.runs as f64 * PROFIT_UNITS)
    }

    pub(super) fn kitchen_use(&self) -> Option<f64> {
        ratio(self.area(Level::Cooking), self.capacity.kitchen_time as f64)
    }

    pub(super) fn server_use(&self) -> Option<f64> {
        ratio(self.area(Level::Served), self.capacity.serving_time as f64)
    }

    /// These sums less a part that was added before.
    pub(super) fn without(&self, part: &Self) -> Self {
        let mut rest = self.clone();
        rest.runs -= part.runs;
        rest.parties.remove(&part.parties);
        for level in Level::ALL {
            rest.areas[level] -= part.areas[level];
        }
        rest.capacity = rest.capacity.plus(part.capacity, -1);
        rest.orders.remove(&part.orders);
        rest.profit -= part.profit;
        rest
    }

    pub(super) fn arrived(&self) -> f64 {
        self.parties.seated as f64 + self.parties.lost as f64
    }

    pub(super) fn area(&self, level: Level) -> f64 {
        self.areas[level] as f64
    }

    pub(super) fn per_run(&self, amount: f64) -> Option<f64> {
        ratio(amount, self.runs as f64)
    }

    /// `spend` is in thousandths.
    pub(super) fn money_per_run(&self, spend: u128) -> Option<f64> {
        ratio(spend as f64, self.runs as f64 * Profile::SPEND_UNITS)
    }

    pub(super) fn per_table_time(&self, amount: f64) -> Option<f64> {
        ratio(amount, self.capacity.table_time as f64)
    }

    pub(super) fn per_seat_time(&self, amount: f64) -> Option<f64> {
        ratio(amount, self.capacity.seat_time as f64)
    }
}

fn length(span: Span) -> i128 {
    i128::from(span.length().0)
}

/// The time on offer, in milliseconds of one table, one seat, the kitchen, and one server's place for a party.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Capacity {
    /// Tables count as in [`TableShares`], and so they do in the levels of tables in use and held.
    table_time: i128,
    seat_time: i128,
    kitchen_time: i128,
    serving_time: i128,
}

impl Capacity {
    /// What the room, or a section of it, offers in `span` of one run. Closed tables and blocked time are not on offer.
    pub(super) fn of(service: &Service, span: Span, section: Option<u16>) -> Self {
        let mut capacity = Self::of_tables(service, span, section, std::iter::repeat(1));
        if service.kitchen.is_some() {
            capacity.kitchen_time = length(span);
        }
        if let Some(servers) = &service.servers {
            capacity.serving_time = servers.duty_during(span) * i128::from(servers.parties_each);
        }
        capacity
    }

    /// What it comes to without the tables that were shut, each for so many runs.
    pub(super) fn less_shut(
        self,
        service: &Service,
        span: Span,
        section: Option<u16>,
        shut_runs: &[u64],
    ) -> Self {
        self.plus(
            Self::of_tables(service, span, section, shut_runs.iter().copied()),
            -1,
        )
    }

    /// Of the tables alone, each for its number of `runs`.
    fn of_tables(
        service: &Service,
        span: Span,
        section: Option<u16>,
        runs: impl Iterator<Item = u64>,
    ) -> Self {
        let mut capacity = Self::default();
        let shares = TableShares::new(&service.floor);
        for ((table, index), runs) in service.floor.tables.iter().zip(0..).zip(runs) {
            if table.is_closed || section.is_some_and(|section| section != table.section) {
                continue;
            }
            let blocks = table.blocked.iter().filter_map(|block| block.common(span));
            let open = (length(span) - blocks.map(length).sum::<i128>()) * i128::from(runs);
            capacity.table_time += open * i128::from(shares.of(index));
            capacity.seat_time += open * i128::from(table.seats);
        }
        capacity
    }

    pub(super) fn times(self, runs: u64) -> Self {
        Self::default().plus(self, runs.into())
    }

    /// With `times` another added, which may be negative.
    fn plus(self, other: Self, times: i128) -> Self {
        Self {
            table_time: self.table_time + times * other.table_time,
            seat_time: self.seat_time + times * other.seat_time,
            kitchen_time: self.kitchen_time + times * other.kitchen_time,
            serving_time: self.serving_time + times * other.serving_time,
        }
    }
}
