//! What to tell a caller who asks for a table.

use crate::book::Breach;
use crate::show::words::spelled;
use crate::tonight::placing::{Obstacle, Placed};
use crate::tonight::replay::Replay;

impl Replay {
    /// The answer to each added request, in sentences. One that offers tables says what was tested, and what was not.
    pub(crate) fn answers_to_callers(&self) -> Vec<String> {
        let mut answers = Vec::new();
        for caller in self.callers() {
            let mut answer = self.answer(caller);
            if caller.reservation.has_tables() {
                answer = format!("{answer} {}", self.scope.sentences().join(" "));
            }
            answers.push(answer);
        }
        answers
    }

    pub(super) fn callers(&self) -> impl Iterator<Item = &Placed> {
        let parties = self.placed().map(|(_, placed)| placed);
        parties.filter(|placed| placed.is_added())
    }

    pub(super) fn answer(&self, caller: &Placed) -> String {
        let answer = self.answer_as_booked(caller);
        let Some(moves) = caller.moves_to_fit else {
            return answer;
        };
        let how = match moves {
            0 => "if the bookings that name no tables get others".to_owned(),
            1 => "if one booking changes tables".to_owned(),
            _ => format!("if {} bookings change tables", spelled(moves)),
        };
        let wanted = self.service.hours.clock(caller.request.time);
        format!("{answer} It could sit at {wanted} {how}. Re-seat the book to see how.")
    }

    fn answer_as_booked(&self, caller: &Placed) -> String {
        let hours = self.service.hours;
        let size = caller.request.party.size;
        let wanted = hours.clock(caller.request.time);
        let cause = match caller.obstacle {
            None => {
                return format!(
                    "Yes: {size} at {wanted} can have {}.",
                    self.tables_of(caller)
                );
            }
            Some(Obstacle::FitsNowhere) => {
                return format!("No: nothing that can be booked seats a party of {size}.");
            }
            Some(Obstacle::TablesTaken) => String::new(),
            Some(Obstacle::Rule(breach @ (Breach::OverPacing { .. } | Breach::NoSitting(_)))) => {
                format!(": {}", breach.explain(caller.request.time, hours))
            }
            Some(Obstacle::Rule(breach)) => {
                return format!("No: {}.", breach.explain(caller.request.time, hours));
            }
        };
        if !caller.reservation.has_tables() {
            return format!(
                "No, not at {wanted}{cause}. No later time can be booked for {size} either."
            );
        }
        format!(
            "Not at {wanted}{cause}. The next time for {size} is {}, on {}.",
            hours.clock(caller.reservation.start),
            self.tables_of(caller)
        )
    }

    /// Such as `tables 11+12`.
    pub(crate) fn tables_of(&self, placed: &Placed) -> String {
        let setup = placed.reservation.setup;
        let floor = &self.service.floor;
        let is_shared = floor.table(floor.first_member(setup)).is_seat();
        let noun = if is_shared { "seat" } else { "table" };
        let plural = if setup.count() > 1 { "s" } else { "" };
        format!("{noun}{plural} {}", floor.label(setup))
    }
}
