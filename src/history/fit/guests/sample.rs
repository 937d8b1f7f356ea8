//! The parties that speak for one shift.

use super::shrinkage::DataSize;
use super::slices::Slices;
use crate::history::evidence::day_part::DayPart;
use crate::history::fit::shifts::ShiftHistory;
use crate::read::Visit;
use crate::time::Millis;

const PERIOD: Millis = Millis::minutes(30);
/// Ample data show how arrivals bunch within the half hour.
const SHORT_PERIOD: Millis = Millis::minutes(15);
/// Within this factor.
const AS_BUSY: f64 = 1.35;

/// A party of any shift, timed from the opening of the one being fitted.
#[derive(Clone, Copy)]
pub(super) struct Timed<'a> {
    pub(super) visit: &'a Visit,
    pub(super) time: Millis,
}

pub(crate) struct Sample<'a> {
    pub(in crate::history::fit) history: &'a ShiftHistory,
    pub(super) services: usize,
    pub(super) own: Vec<Timed<'a>>,
    /// Those of all shifts of its part of the day, its own among them.
    pub(super) kin: Vec<Timed<'a>>,
    /// Those of its kin that are about as busy. A full room flattens its arrivals, so it is no model for a quiet one.
    pub(super) as_busy: Vec<Timed<'a>>,
    /// Rates go by these.
    pub(in crate::history::fit) periods: Slices,
    /// Sizes and stays go by these hours.
    pub(in crate::history::fit) bands: Slices,
}

impl<'a> Sample<'a> {
    pub(super) fn of(history: &'a ShiftHistory, week: &'a [ShiftHistory]) -> Self {
        let hours = history.hours();
        let timed = |shift: &'a ShiftHistory| {
            let later = hours.since_opening(shift.hours().opens);
            shift.visits.iter().map(move |visit| Timed {
                visit,
                time: visit.time + later,
            })
        };
        let is_kin = |shift: &&ShiftHistory| DayPart::of(shift.hours()) == DayPart::of(hours);
        let parties_a_service =
            |shift: &ShiftHistory| shift.visits.len() as f64 / shift.services() as f64;
        let own = parties_a_service(history);
        let is_as_busy = |shift: &&ShiftHistory| {
            let other = parties_a_service(shift);
            own.max(other) <= AS_BUSY * own.min(other)
        };
        let kin = week.iter().filter(is_kin);
        let period = match DataSize::of(kin.clone().map(|shift| shift.visits.len()).sum()) {
            DataSize::Thin => PERIOD,
            DataSize::Ample => SHORT_PERIOD,
        };
        Self {
            history,
            services: history.services(),
            own: timed(history).collect(),
            kin: kin.clone().flat_map(timed).collect(),
            as_busy: kin.filter(is_as_busy).flat_map(timed).collect(),
            periods: Slices::every(period, hours),
            bands: Slices::every(Millis::HOUR, hours),
        }
    }

    /// Whether the shift has enough of its own to differ from its kin in small ways.
    pub(super) fn data(&self) -> DataSize {
        DataSize::of(self.own.len())
    }

    pub(super) fn has_other_kin(&self) -> bool {
        self.kin.len() > self.own.len()
    }
}
