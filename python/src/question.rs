//! What a study's threads ask of the thread that called it, and the room that they show it.

use std::sync::mpsc::Sender;

use maitre::{RoomView, TableView, WaitingParty};
use pyo3::prelude::*;

/// What a study's threads tell the thread that called it.
pub(crate) enum Message {
    Question(Question),
    Finished,
}

/// A copy of a [`RoomView`] that Python may keep. It arrives as a dict, as do its parts.
#[derive(IntoPyObject)]
pub(crate) struct Room {
    now: f64,
    tables: Vec<Table>,
    waiting: Vec<Party>,
}

#[derive(IntoPyObject)]
struct Table {
    id: String,
    seats: u16,
    free: bool,
    expected_free: f64,
}

#[derive(IntoPyObject)]
struct Party {
    size: u16,
    waited: f64,
    booked: bool,
    /// The table ids of each.
    options: Vec<Vec<String>>,
}

/// Read from the attributes of the Python class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Choice {
    /// Of the party, in the waitlist.
    pub(crate) position: usize,
    pub(crate) tables: Vec<String>,
}

pub(crate) struct Question {
    pub(crate) room: Room,
    /// Dropped unused if the study is to end.
    pub(crate) answer: Sender<Option<Choice>>,
}

impl Room {
    pub(crate) fn of(room: &RoomView<'_>) -> Self {
        Self {
            now: room.now(),
            tables: room.tables().map(Table::of).collect(),
            waiting: room.waiting().map(|party| Party::of(party, room)).collect(),
        }
    }
}

impl Table {
    fn of(table: TableView<'_>) -> Self {
        Self {
            id: table.id.to_owned(),
            seats: table.seats,
            free: table.is_free,
            expected_free: table.expected_free,
        }
    }
}

impl Party {
    fn of(party: WaitingParty<'_, '_>, room: &RoomView<'_>) -> Self {
        let table_ids = |option| {
            room.table_ids(option)
                .into_iter()
                .map(String::from)
                .collect()
        };
        Self {
            size: party.size(),
            waited: party.waited(),
            booked: party.is_booked(),
            options: party.options().into_iter().map(table_ids).collect(),
        }
    }
}
