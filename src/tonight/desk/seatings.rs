//! Who should sit next and why, and where any party could.

use super::{Choice, Desk};
use crate::floor::{Class, LARGEST_PARTY, Party, Setup};
use crate::policy::PartyId;
use crate::stand::{Command, Entry, Next, Presence, Stand, Step, Way};
use crate::time::Millis;

impl Desk<'_> {
    /// From the one that has waited longest.
    pub(super) fn at_the_door(&self) -> Vec<(PartyId, &Entry)> {
        let mut waiting = Vec::from_iter(
            self.parties()
                .filter(|(_, entry)| entry.presence.is_at_the_door()),
        );
        waiting.sort_by_key(|(_, entry)| entry.waits_from());
        waiting
    }

    /// What the house's rules would do now.
    pub(super) fn next_seating(&self) -> Option<Choice> {
        let (party, way) = self.next_of(&mut self.stand.clone())?;
        let mut choice = self.seating(party + 1, &way);
        choice.title = format!("Seat {} at {}", self.who(party), self.label(way.setup));
        let (first, _) = *self.at_the_door().first()?;
        if first != party {
            let why = self.why_passed_over(first, party);
            choice.details.insert(
                0,
                format!("{} is first in line, but {why}.", self.who(first)),
            );
        }
        Some(choice)
    }

    fn next_of(&self, stand: &mut Stand) -> Option<(PartyId, Way)> {
        let mut moves = Vec::new();
        let is_open = (Millis::ZERO..=stand.service().closes()).contains(&self.now());
        match stand.who_sits_next(0, &mut moves) {
            Ok(Next::Seat(party, setup)) if is_open => Some((party, Way { setup, moves })),
            _ => None,
        }
    }

    fn why_passed_over(&self, first: PartyId, chosen: PartyId) -> &'static str {
        self.stand.why_waiting(first).unwrap_or(
            if self.stand.entry(chosen).is_booked() && !self.stand.entry(first).is_booked() {
                "bookings go first"
            } else {
                "the house's rules put a larger party first"
            },
        )
    }

    /// Where a party that is here or expected could sit, or move to, without costing a booking its table.
    pub(super) fn ways_of(&self, party: PartyId) -> Vec<Way> {
        let (entry, now) = (self.stand.entry(party), self.now());
        let mut then = self.stand.clone();
        if entry.presence.is_at_a_table() {
            // It has the choices of a walk-in who would stay for the rest of its time.
            let stand_in = self.next_number() - 1;
            then.take(now, Step::Clear(party));
            then.take(
                now,
                Step::WalkIn(
                    stand_in,
                    entry.party,
                    (self.back_at(entry) - now).max(Millis::MINUTE),
                ),
            );
            let mut ways = then.ways_to_seat(stand_in);
            ways.retain(|way| way.setup != entry.tables);
            return ways;
        }
        if entry.presence == Presence::Expected {
            then.take(now, Step::Arrive(party));
        }
        // Before its time, even its own tables may be another booking's.
        if then.entry(party).presence == Presence::Early {
            then.take(now, Step::Move(party, Setup::NONE));
        }
        let mut ways = then.ways_to_seat(party);
        ways.sort_by_key(|way| way.setup != entry.tables);
        ways
    }

    /// Where a party that walks in now could sit, and whether the first is its own after all who go before it.
    pub(super) fn ways_of_a_walk_in(&self, size: u16) -> (Vec<Way>, bool) {
        let (newcomer, now) = (self.next_number() - 1, self.now());
        let mut then = self.stand.clone();
        then.take(now, then.walking_in(newcomer, Party::of(size)));
        let mut ways = then.ways_to_seat(newcomer);
        while let Some((party, way)) = self.next_of(&mut then) {
            if party == newcomer {
                ways.sort_by_key(|other| other.setup != way.setup);
                let is_its_turn = ways.first().is_some_and(|first| first.setup == way.setup);
                return (ways, is_its_turn);
            }
            for moved in way.moves {
                then.take(now, Step::Move(moved.party, moved.to));
            }
            then.take(now, Step::Seat(party, way.setup));
        }
        (ways, false)
    }

    /// Seats the party of that `number`, which may be yet to walk in.
    pub(super) fn seating(&self, number: u32, way: &Way) -> Choice {
        let entry = self.stand.entries().get(number as usize - 1);
        let verb = if entry.is_some_and(|entry| entry.presence.is_at_a_table()) {
            "Move to"
        } else {
            "Seat at"
        };
        let mut choice = Choice::new(format!("{verb} {}", self.label(way.setup)), []);
        // A booking that makes way may go to the tables that this party gives up.
        if entry.is_some_and(|entry| entry.is_booked() && entry.presence.is_to_sit()) {
            choice.commands.push(Command::Promise {
                party: number,
                tables: Vec::new(),
            });
        }
        for moved in &way.moves {
            let tables = self.stand.ids_of(moved.to);
            choice
                .details
                .push(self.move_in_words(moved.party, &tables));
            choice.commands.push(Command::Promise {
                party: moved.party + 1,
                tables,
            });
        }
        choice.commands.push(Command::Squeeze {
            party: number,
            tables: self.stand.ids_of(way.setup),
        });
        choice
    }

    /// What would seat a party that no table or join does.
    pub(super) fn what_would_seat(&self, size: u16) -> Option<String> {
        let floor = self.floor();
        let can_sit = |size: u16| Class::new(floor, Party::of(size), false, &[]).is_seatable();
        if can_sit(size) {
            return None;
        }
        let parts_of = |count: u16| (0..count).map(move |part| (size + part) / count).rev();
        let split = (2..=size.min(LARGEST_PARTY)).find(|&count| parts_of(count).all(can_sit));
        let split = split
            .map(|count| Vec::from_iter(parts_of(count).map(|part| part.to_string())).join(" + "));
        Some(match split {
            Some(parts) => format!(
                "No table or join takes a party of {size}. Seat them as {parts}, or tap any free tables to put together."
            ),
            None => format!(
                "No table takes a party of {size}. Tap any free table to seat them there all the same."
            ),
        })
    }
}
