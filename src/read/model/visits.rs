//! The parties of an export, set on a scenario's floor and hours.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::account::{Account, Reason};
use super::inspection::{Overview, Status};
use crate::floor::{Party, Shut, TableIndex, Wish};
use crate::guests::{Listed, Place, SourceKind};
use crate::time::{Hours, Millis};

/// A shorter stay is no meal, but a drink at the bar or a further order of a party that sits.
pub(crate) const SHORTEST_STAY: Millis = Millis::minutes(10);
/// A longer one was never closed.
pub(crate) const LONGEST_STAY: Millis = Millis::minutes(6 * 60);

/// The hours of a history that has no scenario to go by. A service day begins at 04:00.
pub(crate) const WHOLE_DAY: Hours = Hours {
    opens: Millis::minutes(4 * 60),
    last_arrival: Millis::DAY,
};

/// Where a party sat, in the file's own words.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    /// Empty where the file does not say.
    pub(crate) section: String,
    pub(crate) tables: Vec<String>,
}

/// How far a party has come, where its status says. The later is the further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// It holds no table, and is at the door once its time has come.
    Waitlisted,
    Expected,
    Waiting,
    /// It booked, and is here.
    Arrived,
    Seated,
    /// It still sits.
    Paid,
    Finished,
}

/// Either is empty unless its column was asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Remark {
    pub(crate) name: String,
    pub(crate) note: String,
}

pub(crate) type Remarks = BTreeMap<Place, Remark>;

/// One party of an export. Times count from the opening of its service.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) place: Place,
    /// The day on which its service opened.
    pub(crate) date: Option<Date>,
    pub(crate) time: Millis,
    pub(crate) size: u16,
    pub(crate) status: Status,
    pub(crate) stage: Option<Stage>,
    /// `None` where the file does not say.
    pub(crate) source: Option<SourceKind>,
    /// `Err` holds the words for a table that is not on the floor.
    pub(crate) tables: Result<Vec<TableIndex>, String>,
    pub(crate) wish: Wish,
    /// Its position among the history's spots.
    pub(crate) spot: usize,
    pub(crate) seated: Option<Millis>,
    pub(crate) stay: Option<Millis>,
    /// How long it waited, if it gave up.
    pub(crate) gave_up_after: Option<Millis>,
    pub(crate) spend: Option<f64>,
    /// More than one where a till gave each of its checks a number of its own.
    pub(crate) orders: u16,
    /// A number that stands for the name, which is not kept.
    pub(crate) server: Option<u32>,
    pub(crate) booked_on: Option<Date>,
    /// The wait that it was told to expect.
    pub(crate) quoted: Option<Millis>,
}

impl Visit {
    /// As a booking for `time`, with no tables yet.
    pub(super) fn asking(&self, time: Millis) -> Listed {
        let party = Party {
            size: self.size,
            wish: self.wish,
        };
        Listed {
            origin: self.place.origin,
            ..Listed::asking(self.place.line, time, party)
        }
    }

    /// Why it is no party at a table, if it is not.
    pub(crate) fn absence(&self) -> Option<Reason> {
        match self.status {
            Status::Live => None,
            Status::Cancelled => Some(Reason::Cancelled),
            Status::NoShow => Some(Reason::NoShow),
            Status::GaveUp => Some(Reason::GaveUp(self.gave_up_after)),
        }
    }
}

/// The column that names each party's section.
#[derive(Clone, Debug)]
pub(crate) struct SectionColumn {
    pub(crate) header: String,
    /// Whether the user has picked rows by it.
    pub(crate) is_filtered: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub(crate) account: Account,
    pub(crate) overview: Overview,
    pub(crate) visits: Vec<Visit>,
    /// Whether it lists orders, and so only guests who got a table.
    pub(crate) is_till: bool,
    /// Whether a no-show would have been marked as one.
    pub(crate) marks_no_shows: bool,
    pub(crate) spots: Vec<Spot>,
    pub(crate) remarks: Remarks,
    /// The side rooms that its one service says are shut.
    pub(crate) shut: Shut,
    pub(crate) section_column: Option<SectionColumn>,
    /// Whether its times are by the clock, and not minutes after some opening.
    pub(crate) has_clock: bool,
}

impl History {
    /// Sets aside each party for which `reason_for` has a reason.
    pub(crate) fn sift(&mut self, mut reason_for: impl FnMut(&Visit) -> Option<Reason>) {
        self.visits.retain(|visit| match reason_for(visit) {
            Some(reason) => {
                self.account.put_aside(visit.place, reason);
                false
            }
            None => true,
        });
    }
}
