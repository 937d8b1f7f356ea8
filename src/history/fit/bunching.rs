//! Whether a till gives a book away: parties that have booked sit down on the quarter hour, or soon after.
//!
//! Only its presence tells. In a real room where most book, orders were spread almost evenly over the quarter.

use std::f64::consts::TAU;

use super::shifts::ShiftHistory;
use crate::time::Millis;

const QUARTER: Millis = Millis::minutes(15);
/// A till that rounds its times to this bunches them whoever comes.
const ROUND_TIME: Millis = Millis::minutes(5);
/// The rush at opening can lean this far to one part of the quarter.
const LEAST_LEANING: f64 = 0.05;
/// So often do walk-ins pass for a book by luck.
const CHANCE: f64 = 0.001;

pub(super) fn shows_a_book(shifts: &[ShiftHistory]) -> bool {
    let mut clocks = Vec::new();
    for shift in shifts {
        clocks.extend(shift.seated().map(|visit| shift.hours().opens + visit.time));
    }
    !are_round(&clocks) && bunch_on_the_quarter(&clocks)
}

/// Whether nine times in ten are.
pub(super) fn are_round(clocks: &[Millis]) -> bool {
    let round = clocks.iter().filter(|clock| clock.0 % ROUND_TIME.0 == 0);
    round.count() * 10 >= clocks.len() * 9
}

/// Rayleigh's test, with each time as a direction on a dial of one quarter hour.
fn bunch_on_the_quarter(clocks: &[Millis]) -> bool {
    let (mut across, mut up) = (0.0, 0.0);
    for clock in clocks {
        let angle = TAU * (clock.0 % QUARTER.0) as f64 / QUARTER.0 as f64;
        across += angle.cos();
        up += angle.sin();
    }
    let count = clocks.len() as f64;
    let leaning = f64::hypot(across, up) / count;
    leaning >= LEAST_LEANING && (-count * leaning * leaning).exp() < CHANCE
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
        assert!(bunch_on_the_quarter(&clocks(100, 200)));
        assert!(!bunch_on_the_quarter(&clocks(10, 20)));
        assert!(!bunch_on_the_quarter(&clocks(10_000, 5_000)));
    }
}
