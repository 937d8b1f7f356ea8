//! What became of each party.

mod columns;

pub(crate) use columns::{COLUMNS, cells};

use serde::Serialize;

use crate::engine::{self};
use crate::guests::SourceKind;
use crate::scenario::{Profile, Service};
use crate::stand::Outcome;
use crate::time::{Millis, minutes};

/// What became of one party in one run. Times are minutes after opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Record {
    /// The run, from 0.
    pub run: u64,
    /// Its number in the run, from 1, in input order. Drawn walk-ins come before requests.
    pub party: u32,
    /// Whether it booked or walked in.
    pub source: SourceKind,
    /// Its guests.
    pub size: u16,
    /// The section that it asked for, if any.
    pub section: Option<String>,
    /// The kind of table that it asked for, if any.
    pub kind: Option<String>,
    /// The time that it booked, or wanted if it was declined. A walk-in has none.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub booked_for: Option<f64>,
    /// When it came. A no-show and a declined request never do.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub arrived: Option<f64>,
    /// Whether it was seated, or why not.
    pub outcome: Outcome,
    /// The minutes from the later of its arrival and its booked time, until it sat down or went away.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub wait: Option<f64>,
    /// When it sat down.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub seated: Option<f64>,
    /// When it left, seated or not.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub left: Option<f64>,
    /// The ids of its tables, in rank order.
    pub tables: Vec<String>,
    /// The name of its shift, if the scenario has shifts. Parties and times count from that shift's opening.
    pub shift: Option<String>,
    /// What the whole party spent, if it was seated.
    pub spend: Option<f64>,
    /// The section of its first table.
    pub seated_section: Option<String>,
    /// The minutes that its order waited, if it was seated and there is a kitchen.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub kitchen_delay: Option<f64>,
    /// The number of its server, from 1, if it had one.
    pub server: Option<u16>,
}

impl Record {
    pub(crate) fn new(service: &Service, run: u64, record: &engine::Record) -> Self {
        let floor = &service.floor;
        let if_arrived = |time: Millis| record.outcome.arrived().then(|| time.as_minutes());
        let is_seated = record.outcome == Outcome::Seated;
        let wish = record.party.wish;
        let tables = floor.names(floor.members(record.setup));
        let spend = service
            .profile(service.nearest_size(record.party.size))
            .map_or(0, |profile| profile.spend);
        let first_table = is_seated.then(|| floor.table(floor.first_member(record.setup)));
        let has_ordered = is_seated && service.kitchen.is_some();
        Self {
            shift: service.shift.as_ref().map(|shift| shift.name.clone()),
            spend: is_seated.then(|| spend as f64 / Profile::SPEND_UNITS),
            seated_section: first_table
                .map(|table| floor.sections.word(Some(table.section)).to_owned()),
            kitchen_delay: has_ordered.then(|| record.kitchen_delay.as_minutes()),
            server: record.server.map(|server| server + 1),
            run,
            party: record.guest + 1,
            source: match record.booked_for {
                Some(_) => SourceKind::Booked,
                None => SourceKind::WalkIn,
            },
            size: record.party.size,
            section: wish
                .section
                .map(|section| floor.sections.word(Some(section)).to_owned()),
            kind: wish
                .kind
                .map(|kind| floor.kinds.word(Some(kind)).to_owned()),
            booked_for: record.booked_for.map(Millis::as_minutes),
            arrived: if_arrived(record.arrived),
            outcome: record.outcome,
            wait: if_arrived(record.wait()),
            seated: is_seated.then(|| record.waited.end.as_minutes()),
            left: if_arrived(record.left),
            tables,
        }
    }
}
