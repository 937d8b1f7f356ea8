//! What limits a service beside its tables: `[kitchen]` and `[servers]`.

use super::keys::{Kitchen, Servers};
use crate::time::{Hours, Millis, Span};

impl Kitchen {
    /// How long it works on the order of a party.
    pub(crate) fn work(self, size: u16) -> Millis {
        Millis::nearest(f64::from(size) * Millis::HOUR.0 as f64 / self.covers_per_hour)
    }
}

impl Servers {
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
