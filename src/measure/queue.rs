//! Whether a waitlist settles.

/// A queue that has settled ends at about its mean, and one that grows evenly ends at twice its mean.
const GROWTH: f64 = 1.4;
/// One that ends at more than this many times its mean has built up only in the last third of the service.
const LATE_RUSH: f64 = 6.0;
/// A queue is worth a remark if it holds this many minutes' arrivals.
const LONG_MINUTES: f64 = 20.0;
/// It must also hold this many parties.
const LONG_PARTIES: f64 = 2.0;

/// Those who leave keep a queue in check if they are this part of its length at the end.
const FEW_LEAVE: f64 = 0.1;

/// The waitlist of an average run, from opening to the last arrival, in parties.
pub(super) struct Queue {
    pub(super) at_end: f64,
    pub(super) mean: f64,
    pub(super) arrivals_a_minute: f64,
    /// Those who gave up or found the list full.
    pub(super) leavers: f64,
}

/// A waitlist that is long and still building up at the last arrival, so that waits depend on the length of the service.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GrowingQueue {
    /// The parties that are waiting then.
    pub(crate) parties: f64,
}

impl Queue {
    pub(super) fn growing(&self) -> Option<GrowingQueue> {
        let is_long = self.at_end >= LONG_PARTIES.max(LONG_MINUTES * self.arrivals_a_minute);
        let has_grown = self.at_end >= GROWTH * self.mean;
        // Where parties leave, a long queue at the end is kept in check by their leaving.
        let is_unchecked = self.leavers < FEW_LEAVE * self.at_end;
        let is_a_late_rush = self.at_end > LATE_RUSH * self.mean;
        (is_long && !is_a_late_rush && has_grown && is_unchecked).then_some(GrowingQueue {
            parties: self.at_end,
        })
    }
}
