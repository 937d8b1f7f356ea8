//! The most that each night of a shift had at one time.

use crate::history::evidence::visits::{at_once, measured_stay, rough_stay};
use crate::history::fit::shifts::ShiftHistory;
use crate::read::Visit;
use crate::time::Millis;

/// There are none if the history has no stays.
pub(super) fn parties_at_once(shift: &ShiftHistory) -> Vec<f64> {
    let peaks = shift
        .nights()
        .into_iter()
        .filter_map(|night| loads(&night).into_iter().max());
    peaks.map(|parties| parties as f64).collect()
}

/// For each of the `parties` that has a stay, how many of them sat as it sat down.
pub(super) fn loads(parties: &[&Visit]) -> Vec<usize> {
    let with_stays = parties
        .iter()
        .filter(|visit| measured_stay(visit).is_some());
    at_once(with_stays.map(|visit| rough_stay(visit)))
}

/// The guests who sat down within a `stretch` of time.
pub(super) fn covers_within(shift: &ShiftHistory, stretch: Millis) -> Vec<f64> {
    let sat_at = |visit: &Visit| rough_stay(visit).start;
    let mut peaks = Vec::new();
    for mut night in shift.nights() {
        night.sort_by_key(|visit| sat_at(visit));
        let (mut first, mut covers, mut most) = (0, 0, 0);
        for visit in &night {
            covers += u32::from(visit.size);
            while sat_at(night[first]) + stretch <= sat_at(visit) {
                covers -= u32::from(night[first].size);
                first += 1;
            }
            most = most.max(covers);
        }
        peaks.push(f64::from(most));
    }
    peaks
}
