//! The auditor. It works from the floor and the results alone, and shares no seating logic with the engine or the
//! book: it lists setups the slow way, and keeps its own ledger of who is where.

mod answers;
mod crew;
mod ledger;
mod night;
mod picture;
mod records;
mod requests;
mod setups;
mod stream;
#[cfg(test)]
mod tests;
mod waiting;

pub(crate) use answers::{audit_answers, audit_bookings};
pub(crate) use night::night_to_audit;
pub(crate) use records::audit_records;
pub(crate) use waiting::audit_waiting;

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    /// The position of the file or sheet, where several were read.
    pub(crate) origin: usize,
    /// The line of a file, or the number of a party.
    pub(crate) line: usize,
    pub(crate) rule: &'static str,
    pub(crate) message: String,
}

impl Problem {
    /// A fault in what became of the guest at this position.
    pub(crate) fn of_guest(guest: u32, rule: &'static str, message: String) -> Self {
        Self {
            origin: 0,
            line: guest as usize + 1,
            rule,
            message,
        }
    }
}
