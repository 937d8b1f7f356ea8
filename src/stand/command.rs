//! A stand as its caller drives it: by numbers of parties, ids of tables and minutes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::seating::is_blocked;
use super::{Next, Outcome, Presence, Reservation, Stand, Step};
use crate::error::{Error, Result, quote};
use crate::floor::{Class, LARGEST_PARTY, Names, Party, Setup, TableIndex, TableSet, Wish};
use crate::policy::PartyId;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// Something that a host does or sees. Tables are named by their ids, and the seats of a shared one as `Bar:1-2`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each command tells of its fields")]
pub enum Command {
    /// A new party books for the minute `at`. With no `tables` the book picks them, and with no `stay` the scenario
    /// plans it. The hours and the pacing are the host's to weigh. It may wish for a `section` and a `kind` of table.
    Book {
        size: u16,
        at: f64,
        stay: Option<f64>,
        #[serde(default)]
        tables: Vec<String>,
        section: Option<String>,
        kind: Option<String>,
    },
    /// A booking is called off.
    Cancel { party: u32 },
    /// A booked party is given up on.
    NoShow { party: u32 },
    /// A new party comes with no booking, and waits.
    WalkIn {
        size: u16,
        section: Option<String>,
        kind: Option<String>,
    },
    /// A booked party comes.
    Arrive { party: u32 },
    /// A waiting party goes away.
    GiveUp { party: u32 },
    /// A party sits down at free tables that suit it. It may be out of turn, and in the way of a booking.
    Seat { party: u32, tables: Vec<String> },
    /// A booking or a seated party gets other tables. A booking may also get none, and then waits ahead of the walk-ins.
    Move { party: u32, tables: Vec<String> },
    /// A seated party pays.
    Pay { party: u32 },
    /// A party gets up from its tables.
    Leave { party: u32 },
    /// A party's tables are ready again. If it had not been seen to leave, it has now.
    Clear { party: u32 },
    /// A table goes out of use. A party that sits there stays, and a booking of it loses its tables.
    Close { table: String },
    /// A closed table comes into use.
    Open { table: String },
}

impl Command {
    /// A booking of so many guests for the minute `at`, with no wishes.
    pub fn book(size: u16, at: f64) -> Self {
        Self::Book {
            size,
            at,
            stay: None,
            tables: Vec::new(),
            section: None,
            kind: None,
        }
    }

    /// So many guests, with no wishes.
    pub fn walk_in(size: u16) -> Self {
        Self::WalkIn {
            size,
            section: None,
            kind: None,
        }
    }
}

/// A command that was applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Logged {
    /// In minutes after opening.
    pub time: f64,
    /// A booking names the tables and the stay that it was given.
    #[serde(flatten)]
    pub command: Command,
}

/// One party as its host knows it. Times are minutes after opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyAtStand {
    /// From 1.
    pub party: u32,
    /// Its guests.
    pub size: u16,
    /// Where it is in its evening.
    pub presence: Presence,
    /// The ids of those that are booked for it until it sits, and then of those that it sat at last.
    pub tables: Vec<String>,
    /// `None` for a walk-in.
    pub booked_for: Option<f64>,
    /// When it came.
    pub arrived: Option<f64>,
    /// When it sat down.
    pub seated: Option<f64>,
    /// When it paid, left or went without, whichever it did last.
    pub finished: Option<f64>,
}

impl Stand {
    /// An empty room and an empty book, for [one service](Scenario::one_service).
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let service = scenario.sole_service()?;
        service.need_tables()?;
        Ok(Self::of(service))
    }

    /// Carries out a command at `minute`, which is no earlier than the last. After an error nothing has changed.
    pub fn apply(&mut self, minute: f64, command: Command) -> Result<()> {
        let time = minutes(minute)?;
        let (steps, command) = self.steps_for(command, time)?;
        for &step in &steps {
            self.check(time, step)?;
        }
        self.list_those_due(time);
        for step in steps {
            self.take(time, step);
        }
        self.log.push(Logged {
            time: minute,
            command,
        });
        Ok(())
    }

    /// Every command that has been applied. On a new stand of the same scenario they give this one.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// All who have booked or come, by number.
    pub fn parties(&self) -> Vec<PartyAtStand> {
        let known = |time: Millis| (time < Millis::NEVER).then(|| time.as_minutes());
        let mut parties = Vec::new();
        for (entry, party) in self.entries.iter().zip(1..) {
            parties.push(PartyAtStand {
                party,
                size: entry.party.size,
                presence: entry.presence,
                tables: self.ids_of(entry.tables),
                booked_for: known(entry.due),
                arrived: known(entry.arrived),
                seated: known(entry.sat),
                finished: known(entry.finished),
            });
        }
        parties
    }

    /// What the scenario's rules would do at `minute`: any moves of bookings, and then one seating. It is empty if they
    /// would seat nobody.
    pub fn next_seating(&self, minute: f64) -> Result<Vec<Command>> {
        let time = minutes(minute)?;
        self.check(time, Step::Wait)?;
        let mut then = self.clone();
        then.list_those_due(time);
        then.take(time, Step::Wait);
        let mut moves = Vec::new();
        let Next::Seat(party, setup) = then.who_sits_next(0, &mut moves)? else {
            return Ok(Vec::new());
        };
        let mut commands = Vec::new();
        for planned in moves {
            commands.push(Command::Move {
                party: planned.party + 1,
                tables: self.ids_of(planned.to),
            });
        }
        commands.push(Command::Seat {
            party: party + 1,
            tables: self.ids_of(setup),
        });
        Ok(commands)
    }

    /// Those who came early begin to wait at their booked times.
    fn list_those_due(&mut self, time: Millis) {
        let mut due = Vec::new();
        for (entry, party) in self.entries.iter().zip(0..) {
            if entry.presence == Presence::Early && entry.due <= time {
                due.push((entry.due, party));
            }
        }
        due.sort_unstable();
        for (time, party) in due {
            self.take(time, Step::Arrive(party));
        }
    }

    /// With the command as it is to be logged.
    fn steps_for(&self, mut command: Command, time: Millis) -> Result<(Vec<Step>, Command)> {
        let newcomer = self.entries.len() as PartyId;
        let step = match &mut command {
            Command::Book {
                size,
                at,
                stay,
                tables,
                section,
                kind,
            } => {
                let party = self.party_of(*size, section.as_deref(), kind.as_deref())?;
                let booking = self.booking_for(party, minutes(*at)?, *stay, tables)?;
                *tables = self.ids_of(booking.setup);
                *stay = Some((booking.length - self.service.timing.reset).as_minutes());
                Step::Book(newcomer, party, booking)
            }
            Command::WalkIn {
                size,
                section,
                kind,
            } => {
                let party = self.party_of(*size, section.as_deref(), kind.as_deref())?;
                Step::WalkIn(newcomer, party, self.service.planned_use(*size))
            }
            Command::Cancel { party } => Step::Cancel(self.id_of(*party)?),
            Command::NoShow { party } => Step::GoWithout(self.id_of(*party)?, Outcome::NoShow),
            Command::Arrive { party } => self.arrival_of(self.id_of(*party)?)?,
            Command::GiveUp { party } => Step::GoWithout(self.id_of(*party)?, Outcome::GaveUp),
            Command::Seat { party, tables } => {
                let party = self.id_of(*party)?;
                Step::Seat(party, self.tables_to_sit_at(party, tables, time)?)
            }
            Command::Move { party, tables } => {
                let party = self.id_of(*party)?;
                let entry = self.entry(party);
                Step::Move(
                    party,
                    match tables[..] {
                        _ if entry.presence.is_at_a_table() => {
                            self.tables_to_sit_at(party, tables, time)?
                        }
                        [] => Setup::NONE,
                        _ => self.setup_in(self.class(entry.class), entry.party, tables)?,
                    },
                )
            }
            Command::Pay { party } => Step::Pay(self.id_of(*party)?),
            Command::Leave { party } => Step::Leave(self.id_of(*party)?),
            Command::Clear { party } => Step::Clear(self.id_of(*party)?),
            Command::Close { table } => {
                return Ok((self.whole(table)?.map(Step::Close).collect(), command));
            }
            Command::Open { table } => {
                return Ok((self.whole(table)?.map(Step::Open).collect(), command));
            }
        };
        Ok((vec![step], command))
    }

    fn id_of(&self, number: u32) -> Result<PartyId> {
        let known = number
            .checked_sub(1)
            .filter(|&party| (party as usize) < self.entries.len());
        known.ok_or_else(|| Error::new(format!("there is no party {number}")))
    }

    fn arrival_of(&self, party: PartyId) -> Result<Step> {
        if self.entry(party).presence == Presence::Early {
            return Err(Error::new(format!("party {} has come already", party + 1)));
        }
        Ok(Step::Arrive(party))
    }

    fn party_of(&self, size: u16, section: Option<&str>, kind: Option<&str>) -> Result<Party> {
        if !(1..=LARGEST_PARTY).contains(&size) {
            return Err(Error::bad_value(format!(
                "expected from 1 to {LARGEST_PARTY} guests, found {size}"
            )));
        }
        let find = |what: &str, names: &Names, word: Option<&str>| {
            let unknown = |word| Error::new(format!("the floor has no {what} {}", quote(word)));
            word.map(|word| names.find(word).ok_or_else(|| unknown(word)))
                .transpose()
        };
        let wish = Wish {
            section: find("section", &self.floor().sections, section)?,
            kind: find("kind of table", &self.floor().kinds, kind)?,
        };
        Ok(Party { size, wish })
    }

    fn booking_for(
        &self,
        party: Party,
        start: Millis,
        stay: Option<f64>,
        tables: &[String],
    ) -> Result<Reservation> {
        let service = self.service();
        let stay = stay.map_or(Ok(service.planned_stay(party.size)), minutes)?;
        if start < Millis::ZERO || stay < Millis::ZERO {
            return Err(Error::new(
                "a booking cannot begin before opening, or end before it begins",
            ));
        }
        let booking = Reservation {
            start,
            length: stay + service.timing.reset,
            setup: Setup::NONE,
        };
        let class = Class::new(self.floor(), party, true, &[]);
        let setup = match tables {
            [] => self.clear_setup(&class, booking).ok_or_else(|| {
                let (size, clock) = (party.size, service.hours.clock(start));
                Error::new(format!(
                    "no tables are clear for a party of {size} at {clock}"
                ))
            })?,
            _ => self.setup_in(&class, party, tables)?,
        };
        Ok(Reservation { setup, ..booking })
    }

    fn tables_to_sit_at(&self, party: PartyId, ids: &[String], time: Millis) -> Result<Setup> {
        let entry = self.entry(party);
        let setup = self.setup_in(self.class(entry.class), entry.party, ids)?;
        let rest_of_stay = entry.sat.min(time) + entry.length - time;
        if is_blocked(self.floor(), setup, Span::needed(time, rest_of_stay)) {
            let tables = self.floor().label(setup);
            return Err(Error::new(format!(
                "{tables} is blocked before this party would have left"
            )));
        }
        Ok(setup)
    }

    /// The setup of `class` that has just the tables with these `ids`.
    fn setup_in(&self, class: &Class, party: Party, ids: &[String]) -> Result<Setup> {
        let floor = self.floor();
        let mut tables = TableSet::EMPTY;
        for id in ids {
            for table in self.named(id)? {
                tables.set(table, true);
            }
        }
        let has_all = |setup: Setup| usize::from(setup.count()) == tables.count();
        class.find_where(floor, &tables, has_all).ok_or_else(|| {
            let mut named = ids.iter().filter_map(|id| floor.find_named(id)).flatten();
            Error::new(match named.find(|&table| floor.table(table).is_closed) {
                Some(closed) => format!("table {} is closed", floor.table(closed).id),
                None if ids.is_empty() => "the command names no tables".to_owned(),
                None => format!(
                    "{} does not suit this party of {}",
                    quote(&ids.join("+")),
                    party.size
                ),
            })
        })
    }

    fn named(&self, id: &str) -> Result<Range<TableIndex>> {
        self.floor().find_named(id).ok_or_else(|| no_such_table(id))
    }

    /// A shared table is closed with all its seats, or not at all.
    fn whole(&self, id: &str) -> Result<Range<TableIndex>> {
        let piece = self
            .floor()
            .find_piece(id)
            .ok_or_else(|| no_such_table(id))?;
        Ok(piece.tables)
    }

    fn ids_of(&self, setup: Setup) -> Vec<String> {
        self.floor().names(self.floor().members(setup))
    }
}

fn minutes(minutes: f64) -> Result<Millis> {
    Millis::checked_minutes(minutes)
        .ok_or_else(|| Error::bad_value(format!("{minutes} is not a number of minutes")))
}

fn no_such_table(id: &str) -> Error {
    Error::new(format!("the floor has no table {}", quote(id)))
}
