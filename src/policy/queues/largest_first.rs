//! The largest party that fits goes first.

use std::sync::Arc;

use super::{Queue, QueueRule};
use crate::error::Result;
use crate::policy::{Policy, RoomView, Seating};
use crate::time::Millis;

pub(super) const QUEUE: Queue = Queue {
    word: "largest-first",
    durations: &[],
    build: |_| Arc::new(LargestFirst),
};

#[derive(Debug)]
struct LargestFirst;

impl Policy for LargestFirst {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        Ok(room.first_to_sit(self))
    }
}

impl QueueRule for LargestFirst {
    fn describe(&self) -> String {
        "The host seats the largest waiting party that fits.".to_owned()
    }

    fn instruct(&self) -> String {
        "Seat the largest waiting party that fits.".to_owned()
    }

    fn rank(&self, size: u16, _waited: Millis) -> i64 {
        -i64::from(size)
    }
}
