//! One row, read.

use jiff::civil::Date;

use super::fate::{Fates, Tick};
use super::measures::{self, Measures};
use super::times::{A_TIME, Moment, RowDate, Times};
use crate::error::{Diagnostic, expected, quote};
use crate::guests::{Place, SourceKind};
use crate::read::container::Row;
use crate::read::export::columns::{Columns, Concept};
use crate::read::export::meanings::{self, Meaning};
use crate::read::export::oddities::{Oddities, Oddity};
use crate::read::export::start::Start;
use crate::read::export::tables::looks_like_date;
use crate::read::model::{Field, LONGEST_STAY, Reason, Stage, Status};
use crate::time::{Millis, Span};

/// What a row says. Once the rows of a party are joined, the first of them stands for the party.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(in crate::read::export) columns: &'a Columns<'a>,
    pub(in crate::read::export) row: Row<'a>,
    pub(in crate::read::export) place: Place,
    pub(in crate::read::export) start: Start,
    /// `None` if its cell is empty.
    pub(in crate::read::export) size: Option<u16>,
    pub(in crate::read::export) status: Status,
    pub(in crate::read::export) stage: Option<Stage>,
    pub(in crate::read::export) source: Option<SourceKind>,
    pub(in crate::read::export) is_void: bool,
    /// Whether its sheet has times of seating, it has none, and nothing else says what became of it.
    pub(in crate::read::export) is_unseated: bool,
    /// From its start until it sat down.
    pub(in crate::read::export) seated_after: Option<Millis>,
    pub(in crate::read::export) stay: Option<Millis>,
    /// From its start until it gave up.
    pub(in crate::read::export) gave_up_after: Option<Millis>,
    pub(in crate::read::export) spend: Option<f64>,
    /// Why it is no party, if it was read only for its amount.
    pub(in crate::read::export) aside: Option<Reason>,
    /// More than one where a till gave each check of the party a number of its own.
    pub(in crate::read::export) orders: u16,
    pub(in crate::read::export) booked_on: Option<Date>,
    pub(in crate::read::export) quoted: Option<Millis>,
    /// The cells in which the party's other rows name other tables.
    pub(in crate::read::export) more_tables: Vec<&'a str>,
}

impl<'a> Entry<'a> {
    fn bare(columns: &'a Columns<'a>, row: Row<'a>, place: Place, start: Start) -> Self {
        Self {
            columns,
            row,
            place,
            start,
            size: None,
            status: Status::Live,
            stage: None,
            source: None,
            is_void: false,
            is_unseated: false,
            seated_after: None,
            stay: None,
            gave_up_after: None,
            spend: None,
            aside: None,
            orders: 1,
            booked_on: None,
            quoted: None,
            more_tables: Vec::new(),
        }
    }

    pub(in crate::read::export) fn text(&self, field: Field) -> &'a str {
        self.columns.cell(self.row, field)
    }

    /// The cells that name its tables.
    pub(in crate::read::export) fn table_cells(&self) -> impl Iterator<Item = &'a str> + '_ {
        [self.text(Field::Tables)]
            .into_iter()
            .chain(self.more_tables.iter().copied())
            .filter(|cell| !cell.is_empty())
    }

    pub(in crate::read::export) fn sat_at(&self) -> Millis {
        self.start.instant() + self.seated_after.unwrap_or_default()
    }

    pub(in crate::read::export) fn left_at(&self) -> Option<Millis> {
        self.stay.map(|stay| self.sat_at() + stay)
    }

    /// From sitting down to leaving, where its stay is known.
    pub(in crate::read::export) fn sitting(&self) -> Option<Span> {
        Some(Span::new(self.sat_at(), self.left_at()?))
    }

    /// Whether it is a till's check that has an amount and has not been paid.
    pub(in crate::read::export) fn is_unpaid(&self) -> bool {
        let columns = self.columns;
        columns.is_till && !columns.has_items && self.stay.is_none() && self.spend > Some(0.0)
    }

    /// Its site, section and tables. Tables of one name in two rooms are different tables.
    pub(in crate::read::export) fn seat(&self) -> [&'a str; 3] {
        [Field::Site, Field::Section, Field::Tables].map(|field| self.text(field))
    }

    /// Such as `march.csv line 4`.
    pub(in crate::read::export) fn whereabouts(&self) -> String {
        format!(
            "{} line {}",
            self.columns.sheet.origin.label(),
            self.place.line
        )
    }

    pub(in crate::read::export) fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.columns.sheet.fault_at(self.place.line, message)
    }
}

/// Reads the rows of one sheet.
pub(super) struct EntryReader<'a> {
    pub(super) columns: &'a Columns<'a>,
    pub(super) times: Times<'a>,
    pub(super) fates: Fates<'a>,
    pub(super) measures: Measures,
    /// What the user says became of the parties that were never seated.
    pub(super) unseated: Option<Meaning>,
    /// Whether most tables have names such as "Mar 1", which are then no dates.
    pub(super) has_datelike_tables: bool,
}

impl<'a> EntryReader<'a> {
    /// `Err` says why the row cannot be used. A cell that the party can do without is only doubted.
    pub(super) fn read(
        &self,
        row: Row<'a>,
        place: Place,
        start: Start,
        oddities: &mut Oddities,
    ) -> Result<Entry<'a>, String> {
        let cell = |field| self.columns.cell(row, field);
        let size = measures::size(self.columns, row)?;
        if !self.has_datelike_tables && looks_like_date(cell(Field::Tables)) {
            let table = quote(cell(Field::Tables));
            return Err(format!(
                "the table {table} looks like a date; a spreadsheet does that to 11/12, so type it again as 11+12"
            ));
        }
        let seated = self.optional_moment(row, Field::Seated, start.date, place, oddities);
        let left = self.optional_moment(row, Field::Left, start.date, place, oddities);
        let mut entry = Entry {
            size,
            status: self.fates.status(row, seated.is_some() || left.is_some())?,
            stage: self.fates.stage(row)?,
            source: self.fates.source(row)?,
            is_void: self.fates.tick(row, Field::Voided)? >= Tick::Timed,
            seated_after: seated.and_then(|seated| self.times.since(start, seated)),
            booked_on: self.times.day(cell(Field::Created), Field::Created),
            quoted: self.measures.quote(cell(Field::Quoted)),
            spend: self.spend(row, place, oddities),
            ..Entry::bare(self.columns, row, place, start)
        };
        if self.fates.word(row).is_some_and(|word| word.is_doubtful) {
            oddities.note_cell(Oddity::Unconfirmed, place, cell(Field::Status));
        }
        self.mark_unseated(&mut entry, left, oddities);
        self.time_giving_up(&mut entry, left);
        if entry.status != Status::GaveUp {
            entry.stay = self.stay(&entry, seated, left, oddities);
        }
        Ok(entry)
    }

    /// An order that is no party for some `reason`, and whose amount still counts among the sales.
    pub(super) fn read_aside(
        &self,
        row: Row<'a>,
        place: Place,
        start: Start,
        reason: Reason,
        oddities: &mut Oddities,
    ) -> Entry<'a> {
        let spend = self.spend(row, place, oddities);
        Entry {
            is_void: self
                .fates
                .tick(row, Field::Voided)
                .is_ok_and(|tick| tick >= Tick::Timed)
                || self.fates.status(row, true) == Ok(Status::Cancelled)
                || meanings::is_absence(self.columns.cell(row, Field::Status)),
            spend: match reason {
                Reason::Refund => spend.map(|amount| -amount.abs()),
                _ => spend,
            },
            aside: Some(reason),
            ..Entry::bare(self.columns, row, place, start)
        }
    }

    fn spend(&self, row: Row<'a>, place: Place, oddities: &mut Oddities) -> Option<f64> {
        let cell = Some(self.columns.cell(row, Field::Spend)).filter(|cell| !cell.is_empty())?;
        let amount = self.measures.amount(cell);
        amount
            .map_err(|oddity| oddities.note_cell(oddity, place, cell))
            .ok()
    }

    /// The start of a row, or why it has none. A further line of an order may leave it to the line above.
    pub(super) fn start(
        &self,
        row: Row<'a>,
        date: &Result<Option<RowDate>, String>,
        above: Option<&Entry<'a>>,
    ) -> Result<Start, String> {
        let id = self.columns.cell(row, Field::Id);
        let of_same_order = above.filter(|above| !id.is_empty() && above.text(Field::Id) == id);
        let start = self
            .times
            .start(row, date)?
            .or(of_same_order.map(|above| above.start));
        start.ok_or_else(|| expected(A_TIME, ""))
    }

    fn optional_moment(
        &self,
        row: Row<'a>,
        field: Field,
        near: Option<Date>,
        place: Place,
        oddities: &mut Oddities,
    ) -> Option<Moment> {
        let cell = self.columns.cell(row, field);
        self.times.moment(cell, field, near).unwrap_or_else(|_| {
            oddities.note_cell(Oddity::Unreadable(field), place, cell);
            None
        })
    }

    /// From sitting to leaving where both were clocked, or else the length that the row gives.
    fn stay(
        &self,
        entry: &Entry<'a>,
        seated: Option<Moment>,
        left: Option<Moment>,
        oddities: &mut Oddities,
    ) -> Option<Millis> {
        let length = entry.text(Field::Stay);
        if let Some(left) = left.filter(|_| seated.is_some() || length.is_empty()) {
            let stay = self
                .times
                .until(seated.unwrap_or(entry.start.into()), left)?;
            if stay < Millis::ZERO {
                oddities.note(Oddity::LeftBeforeSeated, entry.place);
            }
            return Some(stay).filter(|stay| *stay >= Millis::ZERO);
        }
        if length.is_empty() {
            return None;
        }
        let stay = self.measures.stay(length);
        if stay.is_none() {
            oddities.note_cell(Oddity::Unreadable(Field::Stay), entry.place, length);
        }
        stay
    }

    /// A party gave up if a log of the door never has it seated.
    fn mark_unseated(&self, entry: &mut Entry<'a>, left: Option<Moment>, oddities: &mut Oddities) {
        let has_tables = !entry.text(Field::Tables).is_empty();
        let has_sat = !entry.text(Field::Seated).is_empty();
        let has_eaten = !entry.text(Field::Spend).is_empty() || (left.is_some() && has_tables);
        let is_said_live = self
            .fates
            .word(entry.row)
            .is_some_and(|word| !word.is_departure);
        if entry.status != Status::Live
            || has_sat
            || has_eaten
            || is_said_live
            || !self.would_show_seating()
        {
            return;
        }
        let is_door_log = self.columns.speaks_of(Field::Time, &[Concept::Arrival])
            || self.columns.is_named(Field::Seated);
        let has_come = entry
            .source
            .map_or(is_door_log, |source| source == SourceKind::WalkIn);
        if let Some(meaning) = self.unseated {
            entry.status = meaning.status;
            entry.stage = meaning.stage;
        } else if has_come && (self.columns.is_queue() || !has_tables) {
            entry.status = Status::GaveUp;
            // The log may have been saved while it stood there.
            entry.stage.get_or_insert(Stage::Waiting);
            if !self.columns.is_queue() {
                oddities.note(Oddity::TakenToGiveUp, entry.place);
            }
        } else {
            entry.is_unseated = true;
        }
    }

    /// Finds how long a party waited before it gave up. A walk-in that was cancelled soon after it came did so too.
    fn time_giving_up(&self, entry: &mut Entry<'a>, left: Option<Moment>) {
        let is_cancelled_walk_in =
            entry.status == Status::Cancelled && entry.source == Some(SourceKind::WalkIn);
        if entry.status != Status::GaveUp && !is_cancelled_walk_in {
            return;
        }
        let mut end = None;
        for field in [Field::QueueEnd, Field::Cancelled] {
            for &position in self.columns.positions(field) {
                if end.is_none() && self.columns.all[position].sample.has_clocks() {
                    end = self
                        .times
                        .moment(entry.row.cell(position), field, entry.start.date)
                        .unwrap_or(None);
                }
            }
        }
        let end = end.or(left.filter(|_| entry.status == Status::GaveUp));
        let wait = end.and_then(|end| self.times.since(entry.start, end));
        entry.gave_up_after = wait.filter(|wait| (Millis::ZERO..LONGEST_STAY).contains(wait));
        if entry.status == Status::GaveUp || entry.gave_up_after.is_some() {
            entry.status = Status::GaveUp;
            entry.source.get_or_insert(SourceKind::WalkIn);
        }
    }

    /// Whether a party that sat would have a time of seating beside that of its arrival.
    fn would_show_seating(&self) -> bool {
        self.columns.has_values(Field::Seated)
            && self.columns.has(Field::Time)
            && !self.columns.speaks_of(Field::Seated, &[Concept::Opened])
    }
}
