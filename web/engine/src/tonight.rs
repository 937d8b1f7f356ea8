//! Tonight's book and room.

use maitre::{Diagnostic, Error, Input, Outcome, Reading, Record, Replay, Result, Scenario};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::restaurant::scenario_of;

/// The service that a question is about, and how its file is read.
#[derive(Deserialize, TS)]
pub(crate) struct Tonight {
    toml: String,
    /// Null leaves it to the file's days and times.
    shift: Option<String>,
    /// The ids of tables that are out of use tonight.
    closed: Vec<String>,
    pub(crate) reading: Reading,
}

impl Tonight {
    pub(crate) fn scenario(&self) -> Result<Scenario> {
        scenario_of(&self.toml, self.shift.as_deref())?.with_closed(&self.closed)
    }
}

/// What the app shows beside a replay's outline.
#[derive(Serialize, TS)]
pub(crate) struct Book {
    /// The rules that the file's own tables and times break.
    problems: Vec<Diagnostic>,
    /// If a time was asked about, those who are seated or waiting then, and the bookings to come.
    present: Vec<Attendee>,
}

/// A row of a room file.
#[derive(Serialize, TS)]
struct Attendee {
    status: Presence,
    time: String,
    size: u16,
    tables: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Presence {
    Seated,
    Waiting,
    Booked,
}

impl Book {
    pub(crate) fn of(
        replay: &Replay,
        scenario: &Scenario,
        file: &Input,
        reading: &Reading,
        now: Option<&str>,
    ) -> Result<Self> {
        let service = match replay.shift() {
            Some(shift) => &scenario.shift(&shift.name)?,
            None => scenario,
        };
        let mut present = Vec::new();
        if let Some(now) = now {
            let now = service.minutes_at(now)?;
            for record in replay.records() {
                let record = record?;
                if record.run > 0 {
                    return Err(Error::new(
                        "the book has several dates; pick one under how the file was read",
                    ));
                }
                present.extend(Attendee::at(now, record, service));
            }
        }
        Ok(Self {
            problems: maitre::check(service, file, None, reading)?.faults(),
            present,
        })
    }
}

impl Attendee {
    /// A booking that has no table at its time is still to come, and so is listed with none.
    fn at(now: f64, record: Record, service: &Scenario) -> Option<Self> {
        if record.outcome == Outcome::Declined {
            return None;
        }
        let due = record.booked_for.or(record.arrived)?;
        let (status, time) = match record.seated.zip(record.left) {
            Some((seated, left)) if (seated..left).contains(&now) => (Presence::Seated, seated),
            Some((seated, _)) if (due..seated).contains(&now) => (Presence::Waiting, due),
            _ if due > now && record.booked_for.is_some() => (Presence::Booked, due),
            _ => return None,
        };
        let is_on_time = record.seated == Some(time);
        Some(Self {
            status,
            time: service.clock(time),
            size: record.size,
            tables: if is_on_time {
                record.tables
            } else {
                Vec::new()
            },
        })
    }
}
