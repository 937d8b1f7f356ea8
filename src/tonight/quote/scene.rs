//! The room as a file has it, made ready for the engine.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::book::{Reservation, closure};
use crate::engine::Midway;
use crate::error::{Diagnostics, Error, Result, Setting};
use crate::floor::{Classes, Setup, TableIndex, TableSet};
use crate::guests::{
    Attendee, Guest, Listed, Place, Presence, Source, draw_present, draw_walk_ins,
};
use crate::numerals::counted;
use crate::read::{Account, Reason, RoomNow, Stage, free_among};
use crate::run::book_as_promised;
use crate::scenario::Service;
use crate::time::Millis;

/// A stay that is planned to be so much longer than the scenario's is worth a warning.
const UNUSUAL: Millis = Millis::minutes(30);

#[derive(Clone, Debug)]
pub(super) struct Scene {
    /// Its floor also knows the setups that rows name.
    pub(super) service: Service,
    /// Those in the book come first, as the engine asks.
    pub(super) attendees: Vec<Attendee>,
    pub(super) midway: Midway,
    pub(super) account: Account,
    /// The tables at which nobody sits, and that are reset.
    pub(super) free: TableSet,
}

impl Scene {
    pub(super) fn of(service: &Service, room: RoomNow) -> Result<Self> {
        let mut slips = Diagnostics::new(&room.account.name());
        for slip in room.slips {
            slips.push(slip);
        }
        slips.finish()?;
        let mut scene = Self {
            service: service.clone(),
            midway: Midway {
                now: room.now,
                ..Midway::default()
            },
            attendees: Vec::new(),
            account: room.account,
            free: TableSet::full(service.floor.tables.len()),
        };
        let mut attendees = room.attendees;
        for Attendee { row, .. } in attendees.iter().filter(|party| party.is_seated()) {
            scene
                .free
                .retain(|table| !row.given.tables.contains(&table));
        }
        scene.find_tables(&mut attendees, &room.stages, room.date.is_some())?;
        for (mut tables, ready) in room.resetting {
            tables.retain(|&table| scene.free.contains(table));
            if !tables.is_empty() {
                let setup = scene.take(&tables);
                scene.midway.resetting.push((setup, ready));
            }
        }
        attendees.sort_by_key(|party| {
            let latest_first = party.is_seated().then_some(Reverse(party.row.time));
            (!party.is_in_the_book(), latest_first)
        });
        for party in &attendees {
            let setup = match party.is_seated() {
                true => scene.take(&party.row.given.tables),
                false => Setup::NONE,
            };
            scene.midway.tables.push(setup);
        }
        scene.attendees = attendees;
        scene.fill_the_kitchen();
        scene.book();
        scene.doubt_lengths();
        scene.doubt_closed_tables();
        scene.account = scene.account.in_line_order();
        Ok(scene)
    }

    pub(super) fn now(&self) -> Millis {
        self.midway.now
    }

    fn take(&mut self, tables: &[TableIndex]) -> Setup {
        let floor = &mut self.service.floor;
        let setup = floor.adopt(tables);
        self.free.set_all(floor, setup, false);
        setup
    }

    /// Gives tables to the seated who name none, from the latest. `stages` has those who are known to be here.
    fn find_tables(
        &mut self,
        attendees: &mut Vec<Attendee>,
        stages: &BTreeMap<Place, Stage>,
        is_dated: bool,
    ) -> Result<()> {
        let is_unplaced = |party: &Attendee| party.is_seated() && party.row.given.tables.is_empty();
        let is_known = |party: &Attendee| stages.contains_key(&party.row.place());
        let mut unplaced: Vec<Attendee> = attendees
            .extract_if(.., |party| is_unplaced(party))
            .collect();
        unplaced.sort_by_key(|party| (!is_known(party), Reverse(party.row.time)));
        let mut classes = Classes::default();
        let mut faults = Diagnostics::new(&self.account.name());
        for mut party in unplaced {
            let floor = &self.service.floor;
            let place = party.row.place();
            let class = classes.id(floor, &party.row.party, false);
            let problem = "this seated party names no table, and none that suits it is free";
            if let Some(setup) = classes[class].find(floor, &self.free) {
                let label = floor.label(setup);
                let warning =
                    format!("this seated party names no table, so it is taken to be at {label}");
                self.account.warn(place, warning);
                self.free.set_all(floor, setup, false);
                party.row.given.tables = floor.members(setup).to_vec();
                attendees.push(party);
            } else if !is_known(&party) {
                party.presence = Presence::Waiting;
                party.row.time = party.row.time.max(Millis::ZERO);
                attendees.push(party);
            } else if is_dated {
                let warning = format!("{problem}, so this one is taken to have left");
                self.account.warn(place, warning);
                self.account.put_aside(place, Reason::Gone);
            } else {
                let problem = format!("{problem}; take out the party that has left");
                faults.push(self.account.fault_at(place, problem));
            }
        }
        faults.finish()
    }

    /// The orders of those who are seated went to the kitchen in turn, and some may still be there.
    fn fill_the_kitchen(&mut self) {
        let Some(kitchen) = self.service.kitchen else {
            return;
        };
        let mut seated: Vec<&mut Attendee> = self
            .attendees
            .iter_mut()
            .filter(|party| party.is_seated())
            .collect();
        seated.sort_by_key(|party| party.row.time);
        let busy_until = &mut self.midway.kitchen_busy_until;
        for party in seated {
            let begun = party.row.time.max(*busy_until);
            if let Presence::Seated { kitchen_delay } = &mut party.presence {
                *kitchen_delay = begun - party.row.time;
            }
            *busy_until = begun + kitchen.work(party.row.party.size);
        }
    }

    /// As around a book, a length in the file is only what was planned: an export's is often a padded turn time.
    fn doubt_lengths(&mut self) {
        let service = &self.service;
        let is_unusual = |row: &&Listed| {
            row.planned_stay(service) > service.planned_stay(row.party.size) + UNUSUAL
        };
        let unusual: Vec<&Listed> = self
            .attendees
            .iter()
            .map(|party| &party.row)
            .filter(is_unusual)
            .collect();
        let Some(first) = unusual.iter().map(|row| row.place()).min() else {
            return;
        };
        let others = match unusual.len() - 1 {
            0 => String::new(),
            count => format!(", as in {}", counted(count, "later row")),
        };
        self.account.warn(first, format!(
            "this stay is planned to be longer than usual{others}, but true stays are drawn from the scenario, \
             so the waits may be longer"
        ));
    }

    fn doubt_closed_tables(&mut self) {
        let service = &self.service;
        for attendee in &self.attendees {
            let row = &attendee.row;
            if let Some(cause) = closure(&service.floor, row) {
                let warning = if attendee.is_seated() {
                    format!("{cause}, so nobody will sit there after this party")
                } else {
                    format!("{cause}, so this party needs other tables")
                };
                self.account.warn(row.place(), warning);
            }
        }
    }

    fn book(&mut self) {
        let mut in_use = Vec::new();
        for (attendee, &setup) in self.attendees.iter().zip(&self.midway.tables) {
            in_use.extend(attendee.is_seated().then(|| Reservation {
                start: attendee.row.time,
                length: attendee.row.planned_use(&self.service),
                setup,
            }));
        }
        let booked = self.attendees.iter().filter(|party| party.is_in_the_book());
        let rows: Vec<Listed> = booked.map(|party| party.row.clone()).collect();
        self.midway.booked = book_as_promised(&mut self.service, &rows, &in_use);
    }

    /// The attendees, and then the walk-ins who are yet to come.
    pub(super) fn guests(&self, seed: u64, run: u64) -> Vec<Guest> {
        let seed = self.service.own_seed(seed);
        let mut guests = Vec::new();
        draw_present(
            &self.service,
            &self.attendees,
            self.now(),
            seed,
            run,
            &mut guests,
        );
        let mut later = Vec::new();
        draw_walk_ins(&self.service, seed, run, &mut later);
        guests.extend(later.into_iter().filter(|guest| guest.time > self.now()));
        guests
    }

    /// The party on `line` at some tables, which must be free.
    pub(super) fn propose(&mut self, line: usize, named: &[TableIndex]) -> Result<Proposal> {
        let fault = |problem: String| Error::in_setting(Setting::Try, problem);
        let is_meant =
            |party: &Attendee| party.row.line == line && party.presence == Presence::Waiting;
        let Some(party) = self.attendees.iter().position(is_meant) else {
            return Err(fault(format!(
                "line {line} has no party that is waiting; mark a booked one as arrived"
            )));
        };
        let floor = &self.service.floor;
        let label = floor.names(named).join("+");
        let row = &self.attendees[party].row;
        let tables = free_among(floor, &self.free, named, row.party.size)
            .filter(|tables| floor.first_closed(tables).is_none());
        let tables = tables.ok_or_else(|| fault(format!("{label} is not free now")))?;
        let seats: u32 = tables
            .iter()
            .map(|&table| u32::from(floor.table(table).seats))
            .sum();
        if seats < row.party.size.into() {
            let warning = format!(
                "{label} has only {seats} seats for this party of {}",
                row.party.size
            );
            self.account.warn(row.place(), warning);
        }
        Ok(Proposal {
            party,
            setup: self.service.floor.adopt(&tables),
        })
    }

    /// The room once the party has sat down there.
    pub(super) fn taking_up(&self, proposal: Proposal, guests: &mut [Guest]) -> Midway {
        let mut midway = self.midway.clone();
        let guest = &mut guests[proposal.party];
        guest.time = midway.now;
        guest.source = Source::WalkIn;
        midway.tables[proposal.party] = proposal.setup;
        if let Some(kitchen) = self.service.kitchen {
            let begun = midway.now.max(midway.kitchen_busy_until);
            guest.conduct.stay = guest.conduct.stay + (begun - midway.now);
            midway.kitchen_busy_until = begun + kitchen.work(guest.party.size);
        }
        midway
    }

    /// The room if the party may have any tables but those.
    pub(super) fn passing_over(&self, proposal: Proposal) -> Midway {
        let floor = &self.service.floor;
        let mut midway = self.midway.clone();
        midway.passed_over = Some((proposal.party as u32, proposal.setup));
        let is_meant = |table| floor.members(proposal.setup).contains(table);
        if let Some(booking) = midway.booked.get_mut(proposal.party)
            && floor.members(booking.setup).iter().any(is_meant)
        {
            booking.setup = Setup::NONE;
        }
        midway
    }
}

/// Tables that a party could be given now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proposal {
    /// Its position among the attendees.
    pub(super) party: usize,
    pub(super) setup: Setup,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;
    use crate::{Input, Options, Reading, Report};

    /// At 19:40, in a room of two open tables whose scenario knows only pairs.
    fn quoted(parties: &str) -> crate::Quote {
        let text = "version = 1
            tables = [{ ids = '1-3', seats = 4 }]
            closed = ['3']
            parties = [{ size = 2, share = 1, stay = 90 }]
            service = { opens = '18:00', last_arrival = '23:00', reset = 5 }";
        let scenario = Scenario::from_toml("room", text).unwrap();
        let room = Input::read("in", parties.as_bytes()).unwrap();
        let options = Options::default().runs(2);
        let quote = crate::quote(
            &scenario,
            &room,
            &Reading::default(),
            "19:40",
            &[],
            &options,
        );
        quote.unwrap()
    }

    fn scene(parties: &str) -> Scene {
        quoted(parties).scene
    }

    #[test]
    fn a_booking_of_an_unknown_size_keeps_its_table_as_long_as_the_nearest_size() {
        let scene = scene("time,size,status,tables\n20:00,3,booked,1\n20:30,2,booked,\n");
        let booked = &scene.midway.booked;
        assert_eq!(booked[0].length, Millis::minutes(95));
        assert_ne!(booked[0].setup, booked[1].setup);
    }

    #[test]
    fn a_walk_in_of_an_unknown_size_does_not_take_a_table_that_is_soon_booked() {
        let room =
            "time,size,status,tables\n19:35,3,waiting,\n20:00,2,booked,1\n20:00,2,booked,2\n";
        let text = quoted(room).text();
        assert!(text.contains("115 min"), "{text}");
    }

    #[test]
    fn only_the_sizes_that_were_tried_are_said_to_sit_at_once() {
        let quote = quoted("time,size,status,tables\n19:20,3,seated,1\n");
        assert!(quote.text().contains("a walk-in of two can sit at once"));
        assert!(
            quote.warnings()[0]
                .message
                .contains("as long as a party of 2")
        );
    }

    #[test]
    fn a_booking_on_a_closed_table_is_told() {
        let quote = quoted("time,size,status,tables\n20:00,2,booked,3\n");
        assert!(quote.warnings()[0].message.contains("table 3 is closed"));
    }

    #[test]
    fn long_bookings_keep_their_tables_in_the_book_and_are_all_told() {
        let scene =
            scene("time,size,status,tables,stay\n20:00,2,booked,1,180\n20:00,2,booked,2,150\n");
        assert_eq!(scene.midway.booked[0].length, Millis::minutes(185));
        let mut warnings = scene.account.warnings.iter();
        assert!(warnings.any(|warning| {
            warning
                .message
                .contains("longer than usual, as in 1 later row")
        }));
    }
}
