//! A policy written in Python. The study's threads send their questions to the thread that called the study, where
//! Ctrl-C and a debugger work.

use std::sync::mpsc::{Sender, channel};

use maitre::{Error, Policy, Result, RoomView, Seating, TableView, WaitingParty};
use pyo3::prelude::*;

use crate::running::Message;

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
    position: usize,
    tables: Vec<String>,
}

pub(crate) struct Question {
    pub(crate) room: Room,
    /// Dropped unused if the study is to end.
    pub(crate) answer: Sender<Option<Choice>>,
}

pub(crate) struct AskTheCaller(pub(crate) Sender<Message>);

impl Policy for AskTheCaller {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        let (answer, answered) = channel();
        let question = Question {
            room: Room::of(room),
            answer,
        };
        // If it cannot be sent it is dropped, and then no answer comes.
        _ = self.0.send(Message::Question(question));
        let choice = answered
            .recv()
            .map_err(|_| Error::new("the policy gave no answer"))?;
        let Some(choice) = choice else {
            return Ok(None);
        };
        match room.waiting().nth(choice.position) {
            Some(party) => party.option_at(&choice.tables).map(Some),
            None => Err(Error::new("the policy chose a party that is not waiting")),
        }
    }
}

impl Room {
    fn of(room: &RoomView<'_>) -> Self {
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
