//! Which steps a stand can take. These are the laws of the room, and not the house's rules: a host may seat a party
//! out of turn, but never two at one table.

use super::tables::on_any;
use super::{Outcome, Presence, Reservation, Stand, Step};
use crate::error::{Error, Result};
use crate::floor::Setup;
use crate::policy::PartyId;
use crate::time::Millis;

impl Stand {
    pub(crate) fn check(&self, time: Millis, step: Step) -> Result<()> {
        if time < self.now {
            let [time, last] = [time, self.now].map(|time| self.service.hours.clock(time));
            return Err(Error::new(format!(
                "{time} is before the last command, at {last}"
            )));
        }
        let is_new = |presence| presence == Presence::Unknown;
        match step {
            Step::Wait | Step::Lapse | Step::Close(_) | Step::Open(_) => Ok(()),
            Step::Book(party, _, booking) => {
                let can_book_again = |now| {
                    matches!(
                        now,
                        Presence::Expected
                            | Presence::Cancelled
                            | Presence::WentWithout(Outcome::NoShow)
                    ) && self.entry(party).tables.is_none()
                };
                self.need(party, |now| is_new(now) || can_book_again(now), "book")?;
                self.need_clear(booking, Setup::NONE)
            }
            Step::Move(party, setup) => self.check_move(party, setup),
            Step::Cancel(party) => self.need(party, |now| now == Presence::Expected, "cancel"),
            Step::WalkIn(party, ..) => self.need(party, is_new, "walk in"),
            Step::Arrive(party) => {
                let is_due = |now| now == Presence::Early && self.entry(party).due <= time;
                self.need(
                    party,
                    |now| now == Presence::Expected || is_due(now),
                    "arrive",
                )
            }
            Step::Hold(party, _) | Step::Bar(party, _) => {
                self.need(party, Presence::is_at_the_door, "wait for tables")
            }
            Step::Seat(party, setup) => {
                self.need(party, Presence::is_to_sit, "be seated")?;
                self.need_free(setup, Setup::NONE)
            }
            Step::Resize(party, _) => self.need(
                party,
                |now| now.is_to_sit() || now.is_at_a_table(),
                "change its size",
            ),
            Step::Pay(party) => self.need(party, |now| now == Presence::Seated, "pay"),
            Step::Leave(party) => self.need(party, Presence::is_at_a_table, "leave its tables"),
            Step::Clear(party) => {
                let has_tables = |now: Presence| now.is_at_a_table() || now == Presence::Left;
                self.need(party, has_tables, "have its tables cleared")
            }
            Step::GoWithout(party, outcome) if outcome.arrived() => {
                self.need(party, Presence::is_at_the_door, "give up")
            }
            Step::GoWithout(party, _) => {
                self.need(party, |now| now == Presence::Expected, "be a no-show")
            }
        }
    }

    fn check_move(&self, party: PartyId, setup: Setup) -> Result<()> {
        let entry = self.entry(party);
        if entry.presence.is_at_a_table() {
            return self.need_free(setup, entry.tables);
        }
        self.need(
            party,
            |now| now.is_to_sit() && entry.is_booked(),
            "be moved",
        )?;
        self.need_clear(
            Reservation {
                setup,
                ..entry.reservation()
            },
            entry.tables,
        )
    }

    pub(super) fn need(
        &self,
        party: PartyId,
        will_do: impl Fn(Presence) -> bool,
        act: &str,
    ) -> Result<()> {
        let entry = self.entries.get(party as usize);
        let presence = entry.map_or(Presence::Unknown, |entry| entry.presence);
        if will_do(presence) {
            return Ok(());
        }
        let (number, state) = (party + 1, in_words(presence));
        Err(Error::new(format!(
            "party {number} {state}, so it cannot {act}"
        )))
    }

    /// Of the tables that are not the party's `own`.
    fn need_free(&self, setup: Setup, own: Setup) -> Result<()> {
        let floor = self.floor();
        let is_taken = |&&table: &&_| !self.is_free(table) && !floor.members(own).contains(&table);
        match floor.members(setup).iter().find(is_taken) {
            Some(&table) => Err(Error::new(format!(
                "table {} is not free",
                floor.table(table).id
            ))),
            None => Ok(()),
        }
    }

    /// `own` are the tables that the same booking has now.
    fn need_clear(&self, booking: Reservation, own: Setup) -> Result<()> {
        let floor = self.floor();
        let had = Reservation {
            setup: own,
            ..booking
        };
        let is_clear = on_any!(&self.tables, tables => {
            let busy = tables.timetable.booked_by_others(floor, had, booking.still_needed(booking.start));
            floor.members(booking.setup).iter().all(|&table| !busy.contains(table))
        });
        if is_clear {
            return Ok(());
        }
        Err(Error::new(format!(
            "{} is booked or blocked during a stay from {}",
            floor.label(booking.setup),
            self.service.hours.clock(booking.start)
        )))
    }
}

fn in_words(presence: Presence) -> &'static str {
    match presence {
        Presence::Unknown => "is not known",
        Presence::Expected => "has not come",
        Presence::Early | Presence::Waiting => "is waiting",
        Presence::Seated => "is seated",
        Presence::Paid => "has paid",
        Presence::Left | Presence::Cleared => "has left",
        Presence::Cancelled => "has cancelled",
        Presence::WentWithout(outcome) if outcome.arrived() => "has gone",
        Presence::WentWithout(_) => "did not show",
    }
}
