//! How the parties of a list fare, as its headline tells it.

use crate::time::Millis;
use crate::tonight::placing::Placed;
use crate::tonight::replay::Replay;

/// The rows of the list, without the requests that were added to it.
#[derive(Default)]
pub(super) struct Turnout<'a> {
    pub(super) on_time: usize,
    /// Those who sit later than they wanted.
    pub(super) waiting: usize,
    /// The first of those who wait longest.
    pub(super) longest_wait: Option<&'a Placed>,
    /// In the order of the list.
    pub(super) unseated: Vec<&'a Placed>,
    pub(super) seated_covers: u64,
}

impl Turnout<'_> {
    pub(super) fn parties(&self) -> usize {
        self.on_time + self.waiting + self.unseated.len()
    }
}

impl Replay {
    pub(super) fn turnout(&self) -> Turnout<'_> {
        let mut turnout = Turnout::default();
        for (_, placed) in self.placed().filter(|(_, placed)| !placed.is_added()) {
            if !placed.reservation.has_tables() {
                turnout.unseated.push(placed);
                continue;
            }
            turnout.seated_covers += u64::from(placed.request.party.size);
            if placed.wait() == Millis::ZERO {
                turnout.on_time += 1;
                continue;
            }
            turnout.waiting += 1;
            if turnout
                .longest_wait
                .is_none_or(|longest| placed.wait() > longest.wait())
            {
                turnout.longest_wait = Some(placed);
            }
        }
        turnout
    }
}
