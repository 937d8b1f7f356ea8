//! Changes to what was booked or counted, and the tables that bookings then get.

use super::{Choice, Desk};
use crate::floor::{LARGEST_PARTY, Piece};
use crate::policy::PartyId;
use crate::stand::{Command, Presence, Stand};
use crate::time::Millis;

const POSTPONEMENT: Millis = Millis::minutes(15);

impl Desk<'_> {
    /// One guest fewer or more, and for a booking that has not come, a later time.
    pub(super) fn amendments(&self, id: PartyId) -> Vec<Choice> {
        let (entry, party) = (self.stand.entry(id), id + 1);
        let seats = self.floor().seats_at(self.floor().members(entry.tables));
        let mut choices = Vec::new();
        for (size, title) in [
            (entry.party.size - 1, "One guest fewer"),
            (entry.party.size + 1, "One guest more"),
        ] {
            let resize = Command::Resize { party, size };
            if entry.is_booked()
                && entry.presence.is_to_sit()
                && size > 0
                && (seats < size.into() || entry.tables.count() > 1)
            {
                choices.push(self.with_new_tables(title, id, resize));
            } else if (1..=LARGEST_PARTY).contains(&size) {
                choices.push(Choice::new(title, [resize]));
            }
        }
        if entry.presence == Presence::Expected {
            let at = entry.reservation().start.max(self.now()) + POSTPONEMENT;
            choices.push(self.rebooking("15 minutes later", id, at));
        }
        choices
    }

    pub(super) fn rebooking(&self, title: &str, id: PartyId, at: Millis) -> Choice {
        self.with_new_tables(
            title,
            id,
            Command::Rebook {
                party: id + 1,
                at: at.as_minutes(),
            },
        )
    }

    /// After the `change`, the booking has its own tables if they still will do, or else any that are clear.
    fn with_new_tables(&self, title: &str, id: PartyId, change: Command) -> Choice {
        let (entry, party) = (self.stand.entry(id), id + 1);
        let release = entry.presence.is_to_sit().then_some(Command::Promise {
            party,
            tables: Vec::new(),
        });
        let mut choice = Choice::new(title, Vec::from_iter(release.into_iter().chain([change])));
        let Ok(mut after) = self.after(&choice.commands) else {
            return choice;
        };
        let (booking, own) = (*after.entry(id), self.stand.ids_of(entry.tables));
        let keeping = Command::Move {
            party,
            tables: own.clone(),
        };
        let tables = if !own.is_empty() && after.apply(self.now().as_minutes(), keeping).is_ok() {
            own
        } else {
            let class = after.class_of(booking.party, true);
            let vacant = after.vacant_setup(after.class(class), booking.reservation(), self.now());
            vacant.map(|setup| after.ids_of(setup)).unwrap_or_default()
        };
        choice.commands.push(Command::Promise { party, tables });
        choice
    }

    /// The moves are spelled out, so that the journal gives the same room under any later rules.
    pub(super) fn closing_or_opening(&self, piece: &Piece<'_>) -> Choice {
        let table = piece.id.to_owned();
        if piece.first.is_closed {
            return Choice::new(format!("Open table {table}"), [Command::Open { table }]);
        }
        let title = format!("Close table {table}");
        let closing = Command::Close { table };
        let after = self.after(std::slice::from_ref(&closing));
        let moves = after.map(|after| self.moves_to(&after)).unwrap_or_default();
        self.moving(&title, Some(closing), moves)
    }

    fn moves_to(&self, after: &Stand) -> Vec<(PartyId, Vec<String>)> {
        let moved = self
            .parties()
            .filter(|&(party, entry)| after.entry(party).tables != entry.tables);
        moved
            .map(|(party, _)| (party, after.ids_of(after.entry(party).tables)))
            .collect()
    }
}
