//! A policy written in Python. The study's threads send their questions to the thread that called the study, where
//! Ctrl-C and a debugger work.

use std::sync::mpsc::{Sender, channel};

use maitre::{Error, Policy, Result, RoomView, Seating};

use crate::question::{Message, Question, Room};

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
