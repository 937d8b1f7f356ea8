//! Parties, times and taps in the host's words.

use super::{Desk, Tap};
use crate::floor::Setup;
use crate::numerals::counted;
use crate::policy::PartyId;
use crate::stand::Command;
use crate::time::Millis;

impl Desk<'_> {
    pub(super) fn clock(&self, time: Millis) -> String {
        self.service().hours.clock(time)
    }

    pub(super) fn minutes_since(&self, time: Millis) -> f64 {
        (self.now() - time).as_minutes().floor()
    }

    pub(super) fn label(&self, setup: Setup) -> String {
        self.floor().label(setup)
    }

    /// Its name, or else one such as `Walk-in 7`.
    pub(super) fn name(&self, party: PartyId) -> String {
        match self.guest(party).name {
            name if !name.is_empty() => name,
            _ if self.stand.entry(party).is_booked() => format!("Booking #{}", party + 1),
            _ => format!("Walk-in #{}", party + 1),
        }
    }

    /// Such as `Lee (4 at 19:30)`.
    pub(super) fn who(&self, party: PartyId) -> String {
        let entry = self.stand.entry(party);
        let (name, size) = (self.name(party), entry.party.size);
        match entry.booked_for().filter(|_| entry.presence.is_to_sit()) {
            Some(due) => format!("{name} ({size} at {})", self.clock(due)),
            None => format!(
                "{name} ({size} {})",
                if size == 1 { "guest" } else { "guests" }
            ),
        }
    }

    /// Of a booking whose tables change.
    pub(super) fn move_in_words(&self, party: PartyId, to: &[String]) -> String {
        let (who, had) = (self.who(party), self.stand.entry(party).tables);
        match (had.is_none(), to.join("+")) {
            (true, to) => format!("{who} gets table {to}."),
            (false, to) if to.is_empty() => {
                format!("{who} loses table {}, and has none.", self.label(had))
            }
            (false, to) => format!("{who} moves from {} to {to}.", self.label(had)),
        }
    }

    /// What the last `tap` did.
    pub(super) fn tap_in_words(&self, tap: &Tap) -> String {
        let is_a_promise = |command: &&Command| matches!(command, Command::Promise { .. });
        let deed = tap.commands.iter().rfind(|command| !is_a_promise(command));
        let own = match deed {
            Some(Command::Expect { .. }) => self.next_number() - 1,
            Some(Command::Rebook { party, .. } | Command::Resize { party, .. }) => *party,
            _ => 0,
        };
        let moves = tap.commands.iter().filter(|command| matches!(command, Command::Promise { party, tables } if *party != own && !tables.is_empty()));
        match (deed, moves.count()) {
            (Some(_), moves @ 1..) => format!(
                "{}, and {} moved",
                self.deed_in_words(deed),
                counted(moves, "booking")
            ),
            _ => self.deed_in_words(deed),
        }
    }

    fn deed_in_words(&self, deed: Option<&Command>) -> String {
        let newest = || self.who(self.next_number() - 2);
        let who = |number: &u32| self.who(number - 1);
        match deed {
            Some(Command::Expect { .. }) => format!("{} is booked", newest()),
            Some(Command::Rebook { party, .. }) => format!("{} is expected", who(party)),
            Some(Command::WalkIn { .. }) => format!("{} is on the list", newest()),
            Some(Command::Squeeze { party, tables }) => {
                format!("{} sits at {}", who(party), tables.join("+"))
            }
            Some(Command::Arrive { party }) => format!("{} is here", who(party)),
            Some(Command::GiveUp { party }) => format!("{} has walked away", who(party)),
            Some(Command::NoShow { party }) => format!("{} did not show", who(party)),
            Some(Command::Cancel { party }) => format!("{} has cancelled", who(party)),
            Some(Command::Pay { party }) => format!("{} has paid", who(party)),
            Some(Command::Leave { party }) => format!("{} has left", who(party)),
            Some(Command::Clear { party }) => format!(
                "Table {} is ready",
                self.label(self.stand.entry(party - 1).tables)
            ),
            Some(Command::Resize { party, size }) => {
                format!("{} is now a party of {size}", self.name(party - 1))
            }
            Some(Command::Close { table }) => format!("Table {table} is closed"),
            Some(Command::Open { table }) => format!("Table {table} is open"),
            _ => "The bookings have their new tables".to_owned(),
        }
    }
}
