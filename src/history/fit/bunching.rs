//! Whether a till gives a book away: parties that have booked sit down on the quarter hour, or soon after.
//!
//! Only its presence tells. In a real room where most book, orders were spread almost evenly over the quarter.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use super::shifts::ShiftHistory;
use crate::time::Millis;

const QUARTER: Millis = Millis::minutes(15);
/// A till that rounds its times to this bunches them whoever comes.
const ROUND_TIME: Millis = Millis::minutes(5);
/// The rush at opening can lean this far to one part of the quarter.
const LEAST_LEANING: f64 = 0.05;
/// How far parties lean that have all booked, and are as late as a fit assumes.
const LEANING_OF_THE_BOOKED: f64 = 0.3;
/// How late they really are is not known, so the guess keeps within these.
const SHARES: RangeInclusive<f64> = 0.4..=0.7;
/// So often do walk-ins pass for a book by luck.
const CHANCE: f64 = 0.001;

/// The share of the parties that seem to have booked, to a tenth. `None` if the times do not show that any did.
pub(super) fn booked_share(shifts: &[ShiftHistory]) -> Option<f64> {
    let mut clocks = Vec::new();
    for shift in shifts {
        clocks.extend(shift.seated().map(|visit| shift.hours().opens + visit.time));
    }
    let leaning = leaning_to_the_quarter(&clocks).filter(|_| !are_round(&clocks))?;
    let share = (leaning / LEANING_OF_THE_BOOKED).clamp(*SHARES.start(), *SHARES.end());
    Some((10.0 * share).round() / 10.0)
}

/// Whether nine times in ten are.
pub(super) fn are_round(clocks: &[Millis]) -> bool {
    let round = clocks.iter().filter(|clock| clock.0 % ROUND_TIME.0 == 0);
    round.count() * 10 >= clocks.len() * 9
}

/// The length of their mean, with each time as a direction on a dial of one quarter hour. `None` if by Rayleigh's test
/// it could be chance.
fn leaning_to_the_quarter(clocks: &[Millis]) -> Option<f64> {
    let (mut across, mut up) = (0.0, 0.0);
    for clock in clocks {
        let angle = TAU * (clock.0 % QUARTER.0) as f64 / QUARTER.0 as f64;
        across += angle.cos();
        up += angle.sin();
    }
    let count = clocks.len() as f64;
    let leaning = f64::hypot(across, up) / count;
    (leaning >= LEAST_LEANING && (-count * leaning * leaning).exp() < CHANCE).then_some(leaning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_many_orders_that_lean_to_one_part_of_the_quarter() {
        let clocks = |quarters: i64, more_on_the_quarter: i64| {
            let even = (0..15 * quarters).map(Millis::minutes);
            let bunched = (0..more_on_the_quarter).map(|number| Millis::minutes(15 * number + 2));
            Vec::from_iter(even.chain(bunched))
        };
        let leaning = leaning_to_the_quarter(&clocks(100, 200)).unwrap();
        assert!((leaning - 200.0 / 1700.0).abs() < 1e-9);
        assert_eq!(leaning_to_the_quarter(&clocks(10, 20)), None);
        assert_eq!(leaning_to_the_quarter(&clocks(10_000, 5_000)), None);
    }
}
