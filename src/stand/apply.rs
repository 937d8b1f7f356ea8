//! A stand as its caller drives it: each command becomes a step, which is checked, taken and logged.

use std::sync::Arc;

use super::{Command, Logged, Next, Outcome, PartyAtStand, Presence, Reservation, Stand, Step};
use crate::error::{Error, Result};
use crate::floor::{Class, Party, Setup};
use crate::policy::PartyId;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

impl Stand {
    /// An empty room and an empty book, for [one service](Scenario::one_service).
    pub fn new(scenario: &Scenario) -> Result<Self> {
        Ok(Self::of(scenario.sole_service()?))
    }

    /// Carries out a command at `minute`, which is no earlier than the last. After an error nothing has changed.
    pub fn apply(&mut self, minute: f64, mut command: Command) -> Result<()> {
        let time = minutes(minute)?;
        let step = self.step_for(&mut command, time)?;
        self.check(time, step)?;
        if !matches!(command, Command::Promise { .. }) {
            self.check_the_plan(time, step)?;
        }
        self.list_those_due(time);
        self.take(time, step);
        if let Step::Arrive(party) = step {
            self.early.insert((self.entry(party).due, party));
        }
        Arc::make_mut(&mut self.log).push(Logged {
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
    /// would seat nobody, as before opening and after the last seating.
    pub fn next_seating(&self, minute: f64) -> Result<Vec<Command>> {
        let time = minutes(minute)?;
        self.check(time, Step::Wait)?;
        if !(Millis::ZERO..=self.service.closes()).contains(&time) {
            return Ok(Vec::new());
        }
        let mut then = self.later(time);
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

    /// The stand at a `time` that is no earlier than its own, if nothing has been done meanwhile.
    pub(crate) fn later(&self, time: Millis) -> Self {
        let mut then = self.clone();
        then.list_those_due(time);
        then.take(time, Step::Wait);
        then
    }

    /// A booking may be given no table whose party is planned to be there still, and is no no-show before its time.
    fn check_the_plan(&self, time: Millis, step: Step) -> Result<()> {
        let clock = |time| self.service.hours.clock(time);
        let (start, setup) = match step {
            Step::Book(_, _, booking) => (booking.start, booking.setup),
            Step::Move(party, setup) if self.entry(party).presence.is_to_sit() => {
                (self.entry(party).due, setup)
            }
            Step::GoWithout(party, Outcome::NoShow) if self.entry(party).due > time => {
                let due = clock(self.entry(party).due);
                return Err(Error::new(format!(
                    "party {} is not due until {due}; cancel it if it will not come",
                    party + 1
                )));
            }
            _ => return Ok(()),
        };
        let floor = self.floor();
        for &table in floor.members(setup) {
            let back = self.expected_free(table, time);
            if back > start.max(time) {
                let id = &floor.table(table).id;
                return Err(Error::new(format!(
                    "table {id} is planned to be in use until {}",
                    clock(back)
                )));
            }
        }
        Ok(())
    }

    /// Those who came early begin to wait at their booked times.
    fn list_those_due(&mut self, time: Millis) {
        while let Some(&(due, party)) = self.early.first().filter(|(due, _)| *due <= time) {
            self.early.pop_first();
            if self.entry(party).presence == Presence::Early {
                self.take(due, Step::Arrive(party));
            }
        }
    }

    /// It fills in what the stand chooses for a booking, so that the log gives the same stand under any later rules.
    fn step_for(&mut self, command: &mut Command, time: Millis) -> Result<Step> {
        let newcomer = self.entries.len() as PartyId;
        Ok(match command {
            Command::Book {
                size,
                at,
                stay,
                tables,
                section,
                kind,
            } => {
                let party = self.party_of(*size, section.as_deref(), kind.as_deref())?;
                let booking = self.booking_for(party, minutes(*at)?, *stay, tables, time)?;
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
                self.walking_in(newcomer, party)
            }
            Command::Expect {
                size,
                at,
                stay,
                section,
                kind,
            } => {
                let party = self.party_of(*size, section.as_deref(), kind.as_deref())?;
                let length = self.length_of(party, *stay)?;
                *stay = Some((length - self.service.timing.reset).as_minutes());
                Step::Book(newcomer, party, self.without_tables(*at, length)?)
            }
            Command::Rebook { party, at } => {
                let party = self.id_of(*party)?;
                let entry = self.entry(party);
                Step::Book(party, entry.party, self.without_tables(*at, entry.length)?)
            }
            Command::Promise { party, tables } => {
                let party = self.id_of(*party)?;
                self.need(party, Presence::is_to_sit, "be promised tables")?;
                Step::Move(
                    party,
                    if tables.is_empty() {
                        Setup::NONE
                    } else {
                        self.any_setup(party, tables)?
                    },
                )
            }
            Command::Squeeze { party, tables } => {
                let party = self.id_of(*party)?;
                let setup = self.any_setup(party, tables)?;
                if self.entry(party).presence.is_at_a_table() {
                    Step::Move(party, setup)
                } else {
                    Step::Seat(party, setup)
                }
            }
            Command::Resize { party, size } => {
                Step::Resize(self.id_of(*party)?, self.party_of(*size, None, None)?.size)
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
            Command::Close { table } => Step::Close(self.whole(table)?),
            Command::Open { table } => Step::Open(self.whole(table)?),
        })
    }

    fn arrival_of(&self, party: PartyId) -> Result<Step> {
        if self.entry(party).presence == Presence::Early {
            return Err(Error::new(format!("party {} has come already", party + 1)));
        }
        Ok(Step::Arrive(party))
    }

    fn booking_for(
        &self,
        party: Party,
        start: Millis,
        stay: Option<f64>,
        tables: &[String],
        now: Millis,
    ) -> Result<Reservation> {
        let service = self.service();
        let length = self.length_of(party, stay)?;
        if start < now.max(Millis::ZERO) {
            return Err(self.too_early(start));
        }
        let booking = Reservation {
            start,
            length,
            setup: Setup::NONE,
        };
        let class = Class::new(self.floor(), party, true, &[]);
        let setup = match tables {
            [] => self.vacant_setup(&class, booking, now).ok_or_else(|| {
                let (size, clock) = (party.size, service.hours.clock(start));
                Error::new(format!(
                    "no tables are clear for a party of {size} at {clock}"
                ))
            })?,
            _ => self.setup_in(&class, party, tables)?,
        };
        Ok(Reservation { setup, ..booking })
    }

    /// For any minute from opening, even one that has passed.
    fn without_tables(&self, at: f64, length: Millis) -> Result<Reservation> {
        let start = minutes(at)?;
        if start < Millis::ZERO {
            return Err(self.too_early(start));
        }
        Ok(Reservation {
            start,
            length,
            setup: Setup::NONE,
        })
    }

    /// With the reset.
    fn length_of(&self, party: Party, stay: Option<f64>) -> Result<Millis> {
        let stay = stay.map_or(Ok(self.service.planned_stay(party.size)), minutes)?;
        if stay < Millis::ZERO {
            return Err(Error::bad_value(format!("{stay} is not a length of stay")));
        }
        Ok(stay + self.service.timing.reset)
    }

    fn too_early(&self, start: Millis) -> Error {
        let problem = if start < Millis::ZERO {
            "is before opening"
        } else {
            "has passed"
        };
        Error::new(format!("{} {problem}", self.service.hours.clock(start)))
    }

    fn tables_to_sit_at(&self, party: PartyId, ids: &[String], time: Millis) -> Result<Setup> {
        let entry = self.entry(party);
        let setup = self.setup_in(self.class(entry.class), entry.party, ids)?;
        let rest_of_stay = entry.sat.min(time) + entry.length - time;
        if self
            .floor()
            .is_blocked(setup, Span::needed(time, rest_of_stay))
        {
            let tables = self.floor().label(setup);
            return Err(Error::new(format!(
                "{tables} is blocked before this party would have left"
            )));
        }
        Ok(setup)
    }
}

fn minutes(minutes: f64) -> Result<Millis> {
    Millis::checked_minutes(minutes)
        .ok_or_else(|| Error::bad_value(format!("{minutes} is not a number of minutes")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_tables() -> Stand {
        let text = "version = 1
            tables = [{ ids = '1-2', seats = 2 }]
            parties = [{ size = 2, stay = 90 }]
            service = { opens = '18:00', last_arrival = '22:00', last_seating = '22:30' }";
        Stand::new(&Scenario::from_toml("room", text).unwrap()).unwrap()
    }

    #[test]
    fn a_booking_goes_by_the_time_of_its_own_command() {
        let mut stand = two_tables();
        stand.apply(0.0, Command::walk_in(2)).unwrap();
        stand
            .apply(0.0, stand.next_seating(0.0).unwrap().remove(0))
            .unwrap();
        let refusal = stand.apply(200.0, Command::book(2, 195.0)).unwrap_err();
        assert_eq!(refusal.to_string(), "21:15 has passed");
        stand.apply(200.0, Command::book(2, 200.0)).unwrap();
        assert_eq!(stand.parties()[1].tables, ["2"]);
    }

    #[test]
    fn nobody_is_seated_outside_the_hours_or_before_their_time() {
        let mut stand = two_tables();
        stand.apply(-20.0, Command::book(2, 30.0)).unwrap();
        stand.apply(-10.0, Command::Arrive { party: 1 }).unwrap();
        let seats_anyone = |stand: &Stand, minute| !stand.next_seating(minute).unwrap().is_empty();
        let at =
            |stand: &Stand, minutes: [f64; 4]| minutes.map(|minute| seats_anyone(stand, minute));
        assert_eq!(
            at(&stand, [29.0, 30.0, 270.0, 271.0]),
            [false, true, true, false]
        );
        stand.apply(-10.0, Command::walk_in(2)).unwrap();
        assert!(!seats_anyone(&stand, -5.0) && seats_anyone(&stand, 0.0));
    }

    #[test]
    fn a_booking_keeps_off_a_table_in_use_and_leaves_a_closed_one() {
        let mut stand = two_tables();
        stand.apply(0.0, Command::book(2, 30.0)).unwrap();
        stand.apply(0.0, Command::book(2, 30.0)).unwrap();
        stand.apply(0.0, Command::Cancel { party: 2 }).unwrap();
        assert!(stand.apply(5.0, Command::NoShow { party: 1 }).is_err());
        stand
            .apply(5.0, Command::Close { table: "1".into() })
            .unwrap();
        assert_eq!(stand.parties()[0].tables, ["2"]);

        stand
            .apply(6.0, Command::Open { table: "1".into() })
            .unwrap();
        stand.apply(6.0, Command::walk_in(2)).unwrap();
        let tables = vec!["1".to_owned()];
        stand
            .apply(
                6.0,
                Command::Seat {
                    party: 3,
                    tables: tables.clone(),
                },
            )
            .unwrap();
        let refusal = stand
            .apply(7.0, Command::Move { party: 1, tables })
            .unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "table 1 is planned to be in use until 19:36"
        );
        stand
            .apply(8.0, Command::Close { table: "2".into() })
            .unwrap();
        assert!(stand.parties()[0].tables.is_empty());
    }

    #[test]
    fn a_stand_of_another_version_is_refused_as_that() {
        let later = r#"{"version": 2, "scenario": "", "log": [{"command": "dance"}]}"#;
        let error = serde_json::from_str::<Stand>(later).unwrap_err();
        assert!(error.to_string().contains("is of version 2"), "{error}");
    }
}
