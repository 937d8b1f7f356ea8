//! What a restaurant's own files say, whatever their shape.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use crate::error::{Error, Result, quote};
use crate::floor::{Party, TableIndex, Wish};
use crate::guests::Listed;
use crate::time::Millis;

/// A shorter stay is a second order at a table that was already taken.
pub(crate) const SHORTEST_STAY: Millis = Millis::minutes(10);
/// A longer one was never closed.
pub(crate) const LONGEST_STAY: Millis = Millis::minutes(6 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Live,
    Cancelled,
    NoShow,
}

/// One row of an export. Times count from the opening of its service.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) line: usize,
    /// The day on which its service opened.
    pub(crate) date: Option<Date>,
    pub(crate) time: Millis,
    pub(crate) size: u16,
    pub(crate) status: Status,
    /// `None` where the file does not say.
    pub(crate) walk_in: Option<bool>,
    /// `Err` holds a name that is not on the floor.
    pub(crate) tables: Result<Vec<TableIndex>, String>,
    pub(crate) seated: Option<Millis>,
    pub(crate) stay: Option<Millis>,
    pub(crate) cancelled: Option<Millis>,
    pub(crate) spend: Option<f64>,
}

impl Visit {
    /// How long a walk-in waited before it gave up.
    pub(crate) fn gave_up_after(&self) -> Option<Millis> {
        let wait =
            self.cancelled.filter(|_| self.walk_in == Some(true) && self.status == Status::Cancelled)? - self.time;
        (Millis::ZERO..LONGEST_STAY).contains(&wait).then_some(wait)
    }

    /// Why the row is no party at a table, if it is not.
    pub(crate) fn absence(&self) -> Option<String> {
        match (self.status, self.gave_up_after()) {
            (Status::NoShow, _) => Some("no-show".to_owned()),
            (Status::Cancelled, Some(wait)) => {
                Some(format!("walk-in who left (after {:.0} minutes)", wait.as_minutes()))
            }
            (Status::Cancelled, None) => Some("cancelled".to_owned()),
            (Status::Live, _) => None,
        }
    }

    pub(crate) fn second_order(&self) -> Option<String> {
        let stay = self.stay.filter(|stay| *stay < SHORTEST_STAY)?;
        Some(format!("second order (open for only {:.0} minutes)", stay.as_minutes()))
    }
}

/// A row that was read and not used.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SetAside {
    pub(crate) line: usize,
    pub(crate) reason: String,
    /// The rule that `check` reports it under, if someone should mend it.
    #[serde(skip)]
    pub(crate) fault: Option<&'static str>,
}

/// How the rows of a file were read. Those used and those set aside add up to `rows`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub(crate) file: String,
    pub(crate) rows: usize,
    pub(crate) set_aside: Vec<SetAside>,
    pub(crate) warnings: Vec<String>,
}

impl Account {
    pub(crate) fn put_aside(&mut self, line: usize, reason: impl Into<String>, fault: Option<&'static str>) {
        self.set_aside.push(SetAside { line, reason: reason.into(), fault });
    }

    pub(crate) fn used(&self) -> usize {
        self.rows - self.set_aside.len()
    }

    pub(crate) fn in_line_order(mut self) -> Self {
        self.set_aside.sort_by_key(|row| row.line);
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub(crate) account: Account,
    pub(crate) visits: Vec<Visit>,
    /// Whether it lists orders, and so only guests who got a table.
    pub(crate) is_till: bool,
    pub(crate) has_status: bool,
}

/// Parties to put in the book, by service.
#[derive(Clone, Debug, Default)]
pub(crate) struct BookingList {
    pub(crate) account: Account,
    pub(crate) services: BTreeMap<Option<Date>, Vec<Listed>>,
    /// Live rows that name a table which the floor lacks, and their covers.
    pub(crate) unplaced: (usize, u64),
    pub(crate) is_export: bool,
}

impl BookingList {
    /// The parties of the list's one service, which `flag` needs.
    pub(crate) fn only_service(&mut self, flag: &str) -> Result<&mut Vec<Listed>> {
        let dates: Vec<Option<Date>> = self.services.keys().copied().collect();
        if let [Some(first), .., Some(last)] = dates[..] {
            let problem = format!(
                "{flag} needs one service, and the file has {} from {first} to {last}; choose with --date",
                dates.len()
            );
            return Err(Error::in_file(&self.account.file, problem));
        }
        Ok(self.services.entry(dates.last().copied().flatten()).or_default())
    }
}

/// What a list of bookings is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Replay,
    /// Parties count from when they sat down, where that is known.
    Check,
    /// Walk-ins are left out, since they will be drawn.
    Tonight,
}

impl History {
    /// Sets aside the rows of other services, if a date is given.
    pub(crate) fn keep_date(&mut self, date: Option<Date>) {
        let others =
            self.visits.extract_if(.., |visit| date.zip(visit.date).is_some_and(|(wanted, own)| wanted != own));
        others.for_each(|visit| self.account.put_aside(visit.line, "another date", None));
    }

    /// The live rows.
    pub(crate) fn into_bookings(self, purpose: Purpose) -> BookingList {
        let mut list = BookingList { account: self.account, is_export: true, ..BookingList::default() };
        for visit in self.visits {
            let reason = visit.absence().or_else(|| visit.second_order().filter(|_| self.is_till));
            let time = visit
                .seated
                .filter(|_| purpose == Purpose::Check)
                .map_or(visit.time, |seated| seated.max(Millis::ZERO));
            let (reason, fault) = match (reason, visit.tables) {
                (Some(reason), _) => (reason, None),
                _ if purpose == Purpose::Tonight && visit.walk_in == Some(true) => {
                    ("a walk-in, not a booking".to_owned(), None)
                }
                _ if visit.time < Millis::ZERO => {
                    ("before the scenario's opening time".to_owned(), Some("before-opening"))
                }
                (None, Err(name)) => {
                    list.unplaced = (list.unplaced.0 + 1, list.unplaced.1 + u64::from(visit.size));
                    (format!("the floor has no table {}", quote(&name)), Some("unknown-table"))
                }
                (None, Ok(tables)) => {
                    let mut listed =
                        Listed::asking(visit.line, time, Party { size: visit.size, wish: Wish::default() });
                    // A length that was planned can be anything; one that was clocked may never have been closed.
                    let stay = visit
                        .stay
                        .filter(|stay| *stay > Millis::ZERO && (visit.seated.is_none() || *stay <= LONGEST_STAY));
                    (listed.given.stay, listed.given.planned_stay, listed.given.tables) = (stay, stay, tables);
                    list.services.entry(visit.date).or_default().push(listed);
                    continue;
                }
            };
            list.account.put_aside(visit.line, reason, fault);
        }
        BookingList { account: list.account.in_line_order(), ..list }
    }
}
