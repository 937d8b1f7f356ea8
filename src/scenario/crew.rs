//! What limits a service beside its tables: `[kitchen]` and `[servers]`.

use super::file::Cursor;
use super::schedule::Schedule;
use crate::time::{Hours, Millis, Span};

const MOST_SERVERS: u16 = 1000;

/// It takes orders in turn, each for its party's size over the rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kitchen {
    pub(crate) covers_per_hour: f64,
    /// No walk-in is seated while a new order would wait longer.
    pub(crate) max_delay: Option<Millis>,
}

impl Kitchen {
    pub(crate) fn read(field: Cursor<'_>) -> Option<Self> {
        field.table(&["covers_per_hour", "max_delay"])?;
        let max_delay = field.read("max_delay", Cursor::duration);
        let rate = field.need("covers_per_hour")?;
        Some(Self {
            covers_per_hour: rate.number_in(0.01..=1e12, "a number above 0")?,
            max_delay,
        })
    }

    /// How long it works on the order of a party.
    pub(crate) fn work(self, size: u16) -> Millis {
        Millis::nearest(f64::from(size) * Millis::HOUR.0 as f64 / self.covers_per_hour)
    }
}

/// Servers are numbered from 0, and the highest go off duty first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Servers {
    pub(crate) count: Schedule,
    pub(crate) parties_each: u32,
    /// The least time between one server's seatings.
    pub(crate) gap: Millis,
    /// Of one server for an hour.
    pub(crate) cost: f64,
}

impl Servers {
    pub(crate) fn read(field: Cursor<'_>, hours: Hours) -> Option<Self> {
        field.table(&["count", "parties_each", "gap", "cost"])?;
        let whole = |count: Cursor<'_>| count.whole::<u16>(0..=MOST_SERVERS.into()).map(f64::from);
        let count_field = field.need("count");
        let count = count_field.and_then(|count| Schedule::read_of_a_day(count, hours, whole));
        let parties_each = field
            .need("parties_each")
            .and_then(|most| most.whole(1..=1_000_000));
        let gap = field.read("gap", Cursor::duration).unwrap_or_default();
        let cost = field.read("cost", Cursor::amount).unwrap_or(0.0);
        let count = count?;
        if count.stretches(hours.last_arrival).next().is_none() {
            let arrivals = hours.range(Span::new(Millis::ZERO, hours.last_arrival));
            return count_field?.fault(format!(
                "no server is on duty while guests arrive, {arrivals}, so nobody could be seated"
            ));
        }
        Some(Self {
            count,
            parties_each: parties_each?,
            gap,
            cost,
        })
    }

    pub(crate) fn on_duty(&self, time: Millis) -> u16 {
        self.count.at(time) as u16
    }

    /// The time on duty of all servers together, during `span`.
    pub(crate) fn duty_during(&self, span: Span) -> i128 {
        let mut total = 0;
        for (stretch, count) in self.count.stretches(span.end) {
            if let Some(common) = stretch.common(span) {
                total += count as i128 * i128::from((common.end - common.start).0);
            }
        }
        total
    }

    /// When the last server goes off duty for good, if one does.
    pub(crate) fn all_gone(&self) -> Option<Millis> {
        let (last, _) = self.count.stretches(Millis::NEVER).last()?;
        (last.end < Millis::NEVER).then_some(last.end)
    }

    /// The first stretch of the hours of arrivals in which nobody is on duty.
    pub(crate) fn first_gap_in(&self, hours: Hours) -> Option<Span> {
        let mut covered_until = Millis::ZERO;
        for (stretch, _) in self.count.stretches(hours.last_arrival) {
            if stretch.start > covered_until {
                return Some(Span::new(covered_until, stretch.start));
            }
            covered_until = stretch.end;
        }
        (covered_until < hours.last_arrival).then(|| Span::new(covered_until, hours.last_arrival))
    }
}
