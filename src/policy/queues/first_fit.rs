//! Each party that fits is seated, by arrival.

use std::sync::Arc;

use super::{Queue, QueueRule};
use crate::error::Result;
use crate::policy::{Policy, RoomView, Seating};

pub(super) const QUEUE: Queue = Queue {
    word: "first-fit",
    durations: &[],
    build: |_| Arc::new(FirstFit),
};

#[derive(Debug)]
struct FirstFit;

impl Policy for FirstFit {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        Ok(room.first_to_sit(self))
    }
}

impl QueueRule for FirstFit {
    fn describe(&self) -> String {
        "The host seats the earliest waiting party that fits.".to_owned()
    }

    fn instruct(&self) -> String {
        "Seat the earliest waiting party that fits.".to_owned()
    }

    fn is_first_fit(&self) -> bool {
        true
    }
}
