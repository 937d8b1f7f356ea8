//! No party takes a table that an earlier one could use.

use std::sync::Arc;

use super::{Queue, QueueRule};
use crate::error::Result;
use crate::policy::{Policy, RoomView, Seating};

pub(super) const QUEUE: Queue = Queue {
    word: "first-come",
    durations: &[],
    build: |_| Arc::new(FirstCome),
};

#[derive(Debug)]
struct FirstCome;

impl Policy for FirstCome {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        Ok(room.first_to_sit(self))
    }
}

impl QueueRule for FirstCome {
    fn describe(&self) -> String {
        "No party takes a table that an earlier one could use.".to_owned()
    }

    fn instruct(&self) -> String {
        self.describe()
    }

    fn forbids_overtaking(&self) -> bool {
        true
    }
}
