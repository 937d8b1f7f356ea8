//! All that the stand's screen shows at one minute.

use serde::Serialize;

use super::choices::Choices;
use super::{Choice, Desk, Focus, keeps_its_tables};
use crate::book::HouseRules;
use crate::floor::Piece;
use crate::numerals::counted;
use crate::policy::PartyId;
use crate::stand::{Entry, OVERDUE, Outcome, Presence};
use crate::time::Millis;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct View {
    /// The time of a tap now.
    pub minute: f64,
    pub clock: String,
    /// Why there are no quotes, if there are none.
    pub shut: Option<String>,
    /// Whether it was left open overnight, and can only be closed.
    pub is_over: bool,
    /// Those of 2, 4 and 6 for which a walk-in has a table now.
    pub at_once: Vec<u16>,
    pub tables: Vec<TableNow>,
    pub waiting: Vec<PartyNow>,
    pub to_come: Vec<PartyNow>,
    /// The bookings that were cancelled or did not show.
    pub called_off: Vec<PartyNow>,
    /// With those whose tables are being cleared.
    pub seated: Vec<PartyNow>,
    /// The bookings that cannot count on their tables.
    pub troubled: usize,
    pub next: Option<Choice>,
    pub choices: Option<Choices>,
    /// The times that can still be booked.
    pub slots: Vec<Slot>,
    pub last_tap: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum TableState {
    Free,
    Seated,
    Paid,
    Clearing,
    Closed,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableNow {
    pub id: String,
    pub state: TableState,
    /// Who sits there, or else what it is.
    pub caption: String,
    /// Such as `4 · 35m`.
    pub stay: Option<String>,
    /// The time of its next booking.
    pub booked: Option<String>,
    pub is_closed: bool,
    pub parties: Vec<u32>,
    /// Whether a party could be put there by hand.
    pub has_room: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PartyNow {
    pub party: u32,
    pub name: String,
    pub note: String,
    pub size: u16,
    /// Those that it has, or is booked on.
    pub tables: String,
    pub booked_for: Option<String>,
    /// The minutes for which it has waited, has sat, or is overdue.
    pub minutes: f64,
    pub quoted: Option<f64>,
    /// Whether it is a booking past its grace, or has waited beyond its quote.
    pub is_late: bool,
    pub trouble: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Slot {
    pub minute: f64,
    pub clock: String,
}

impl Desk<'_> {
    /// `picked` are tables that the host has chosen for the party in `focus`.
    pub fn view(&self, focus: Option<&Focus>, picked: &[String]) -> View {
        let row = |(party, entry): (PartyId, &Entry)| self.party_now(party, entry);
        let mut to_come = Vec::from_iter(
            self.parties()
                .filter(|(_, entry)| entry.presence == Presence::Expected),
        );
        to_come.sort_by_key(|(_, entry)| entry.booked_for());
        View {
            minute: self.now().as_minutes(),
            clock: self.clock(self.now()),
            shut: self.why_shut(),
            is_over: self.is_over(),
            at_once: [2, 4, 6]
                .into_iter()
                .filter(|&size| self.ways_of_a_walk_in(size).1)
                .collect(),
            called_off: self
                .parties()
                .filter(|(_, entry)| {
                    matches!(
                        entry.presence,
                        Presence::Cancelled | Presence::WentWithout(Outcome::NoShow)
                    )
                })
                .map(row)
                .collect(),
            tables: self
                .floor()
                .pieces()
                .map(|piece| self.table_now(&piece))
                .collect(),
            waiting: self.at_the_door().into_iter().map(row).collect(),
            to_come: to_come.into_iter().map(row).collect(),
            seated: self
                .parties()
                .filter(|(_, entry)| keeps_its_tables(entry))
                .map(row)
                .collect(),
            troubled: self.troubled_count(),
            next: self.next_seating(),
            choices: focus
                .filter(|_| !self.is_over())
                .and_then(|focus| self.choices(focus, picked)),
            slots: self.slots(),
            last_tap: self.journal.taps.last().map(|tap| self.tap_in_words(tap)),
        }
    }

    fn party_now(&self, party: PartyId, entry: &Entry) -> PartyNow {
        let is_expected = entry.presence == Presence::Expected;
        let since = match entry.booked_for() {
            _ if keeps_its_tables(entry) => entry.sat,
            Some(due) if !entry.presence.is_at_the_door() => due,
            _ => entry.waits_from(),
        };
        let (minutes, quoted) = (self.minutes_since(since), self.quoted.get(&party).copied());
        PartyNow {
            party: party + 1,
            name: self.name(party),
            note: self.guest(party).note,
            size: entry.party.size,
            tables: self.label(entry.tables),
            booked_for: entry.booked_for().map(|due| self.clock(due)),
            minutes,
            quoted,
            is_late: if is_expected {
                self.is_overdue(entry)
            } else {
                entry.presence.is_at_the_door() && minutes > quoted.unwrap_or(OVERDUE.as_minutes())
            },
            trouble: self.trouble_of(entry),
        }
    }

    fn table_now(&self, piece: &Piece<'_>) -> TableNow {
        let tables = Vec::from_iter(piece.tables.clone());
        let (here, to_come): (Vec<_>, Vec<_>) = self
            .parties_of(&tables)
            .partition(|(_, entry)| keeps_its_tables(entry));
        let free = tables
            .iter()
            .filter(|&&table| self.stand.is_free(table))
            .count();
        let block = piece
            .first
            .blocked
            .iter()
            .find(|block| (block.start..block.end).contains(&self.now()));
        let (mut stay, seats) = (None, piece.seats);
        let (state, caption) = match (here.first(), block) {
            (None, _) if piece.first.is_closed => (TableState::Closed, "closed".to_owned()),
            (None, Some(block)) => (
                TableState::Closed,
                format!("blocked to {}", self.clock(block.end)),
            ),
            (None, None) => (TableState::Free, counted(seats, "seat")),
            _ if piece.is_shared() => (
                if free > 0 {
                    TableState::Free
                } else {
                    TableState::Seated
                },
                format!("{free} of {seats} free"),
            ),
            (Some((_, entry)), _) if entry.presence == Presence::Left => {
                (TableState::Clearing, "clearing".to_owned())
            }
            (Some(&(party, entry)), _) => {
                let size = entry.party.size;
                let is_paid = entry.presence == Presence::Paid;
                stay = Some(if is_paid {
                    "paid".to_owned()
                } else {
                    format!("{size} · {}m", self.minutes_since(entry.sat))
                });
                let name = Some(self.guest(party).name).filter(|name| !name.is_empty());
                (
                    if is_paid {
                        TableState::Paid
                    } else {
                        TableState::Seated
                    },
                    name.unwrap_or(format!("#{}", party + 1)),
                )
            }
        };
        let next = to_come
            .iter()
            .filter_map(|(_, entry)| entry.booked_for())
            .min();
        TableNow {
            id: piece.id.to_owned(),
            state,
            caption,
            stay,
            booked: next.map(|due| self.clock(due)),
            is_closed: piece.first.is_closed,
            parties: here.iter().map(|(party, _)| party + 1).collect(),
            has_room: !piece.first.is_closed && (free > 0 || state == TableState::Clearing),
        }
    }

    fn slots(&self) -> Vec<Slot> {
        let rules = HouseRules::new(self.service());
        let first = rules.next_start(self.now().max(Millis::ZERO));
        let times = std::iter::successors(first, |&time| rules.next_start(time + Millis::TICK));
        let open = times.take_while(|&time| rules.hours_breach(time).is_none());
        open.map(|time| Slot {
            minute: time.as_minutes(),
            clock: self.clock(time),
        })
        .collect()
    }
}
