//! Which night a row falls on, where its columns give different dates.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::vocabulary::{Concept, Concepts};
use super::{Column, Columns};
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::read::model::Field;
use crate::read::values::{DateOrder, Stamp};
use crate::time::Millis;

/// Two columns are compared on about this many rows.
const ROWS_COMPARED: usize = 2000;
/// Two columns that differ on fewer than one row in this many agree.
const TOLERANCE: usize = 20;
/// A time before this on the next day may still be the same night's.
const NOON: Millis = Millis::HALF_DAY;

/// The headers of times that come after a visit's start, or have nothing to do with it.
const NO_START: [Concept; 9] = [
    Concept::Created,
    Concept::Aside,
    Concept::Cancelled,
    Concept::NoShow,
    Concept::Voided,
    Concept::Left,
    Concept::Paid,
    Concept::Payment,
    Concept::Closed,
];

/// A cell that has a date.
struct Dated {
    day: Date,
    /// Whether its time may be of the night before.
    is_small_hours: bool,
}

impl Dated {
    fn of(cell: &str, order: DateOrder) -> Option<Self> {
        let stamp = Stamp::parse(cell)?;
        Some(Self {
            day: stamp.day?.read(order)?,
            is_small_hours: stamp
                .clock
                .is_some_and(|clock| clock > Millis::ZERO && clock < NOON),
        })
    }
}

/// How the dates of one column stand to those of another.
#[derive(Default)]
struct DateComparison {
    same: usize,
    earlier: usize,
    later: usize,
    own_days: BTreeSet<Date>,
    other_days: BTreeSet<Date>,
}

impl DateComparison {
    fn of(columns: &Columns<'_>, order: DateOrder, own: usize, other: usize) -> Self {
        let mut comparison = Self::default();
        let step = columns.all[own].sample.filled / ROWS_COMPARED + 1;
        for row in columns.sheet.body().step_by(step) {
            let Some(own) = Dated::of(row.cell(own), order) else {
                continue;
            };
            let Some(other) = Dated::of(row.cell(other), order) else {
                continue;
            };
            match own.day.duration_since(other.day).as_hours() / 24 {
                0 => comparison.same += 1,
                1 if own.is_small_hours => comparison.same += 1,
                -1 if other.is_small_hours => comparison.same += 1,
                1.. => comparison.later += 1,
                _ => comparison.earlier += 1,
            }
            comparison.own_days.insert(own.day);
            comparison.other_days.insert(other.day);
        }
        comparison
    }

    fn agrees(&self) -> bool {
        (self.earlier + self.later) * TOLERANCE <= self.same
    }

    /// As a visit is to the making of its booking.
    fn is_always_later(&self) -> bool {
        !self.agrees() && self.earlier * TOLERANCE <= self.later
    }

    /// Whether the own dates are all one, as where a program gave every time of day the day on which it ran.
    fn is_constant(&self) -> bool {
        // The times after midnight may have been moved on by a day.
        let span = self.own_days.first().zip(self.own_days.last());
        span.is_some_and(|(first, last)| last.duration_since(*first).as_hours() <= 24)
            && self.own_days.len() < self.other_days.len().max(2)
    }

    /// Some databases date every time of day to 1 January 2000.
    fn is_placeholder(&self) -> bool {
        self.is_constant()
            && self
                .own_days
                .first()
                .is_some_and(|day| day.day_of_year() == 1 && day.year() <= 2001)
    }
}

/// Decides between columns that disagree on the date, or asks. It returns what the user should know of the decision.
pub(crate) fn settle_dates(columns: &mut Columns<'_>, order: DateOrder) -> Result<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    prefer_later_date(columns, order)?;
    drop_time_of_booking(columns, order);
    for field in [Field::Time, Field::Seated, Field::Left, Field::QueueEnd] {
        warnings.extend(reconcile(columns, order, field)?);
    }
    require_dates_read(columns)?;
    Ok(warnings)
}

/// The position of the column that dates a row, if any does.
fn dating_column(columns: &Columns<'_>) -> Option<(Field, usize)> {
    [Field::Date, Field::Time, Field::Seated]
        .into_iter()
        .find_map(|field| {
            let position = columns.position(field)?;
            columns.all[position]
                .sample
                .has_dates()
                .then_some((field, position))
        })
}

/// Whether the rows are dated by a column whose header says that it is the visit's.
pub(super) fn is_dated_by_visit(columns: &Columns<'_>) -> bool {
    dating_column(columns).is_some_and(|(field, _)| columns.speaks_of(field, &[Concept::Visit]))
}

/// Whether the dates of a column are no later than the visits', as those on which bookings were made.
pub(super) fn is_never_later(columns: &Columns<'_>, order: DateOrder, position: usize) -> bool {
    dating_column(columns).is_some_and(|(_, visits)| {
        let comparison = DateComparison::of(columns, order, position, visits);
        comparison.later * TOLERANCE <= comparison.same + comparison.earlier
    })
}

/// A booking is made before its visit. So if an unread column is always later than the one that dates the rows, it
/// may well be the visit's.
fn prefer_later_date(columns: &mut Columns<'_>, order: DateOrder) -> Result<()> {
    let Some((field, chosen)) = dating_column(columns) else {
        return Ok(());
    };
    let is_sure = columns.speaks_of(
        field,
        &[
            Concept::Visit,
            Concept::Business,
            Concept::Opened,
            Concept::Seated,
        ],
    );
    if is_sure || columns.is_named(field) || columns.is_named(Field::Date) {
        return Ok(());
    }
    let later = columns.unread().find(|(position, column)| {
        column.sample.has_dates()
            && (column.sample.has_plain_stamps() || column.header.has(Concept::Date))
            && !column.header.has_any(&NO_START)
            && DateComparison::of(columns, order, *position, chosen).is_always_later()
    });
    let Some((position, rival)) = later else {
        return Ok(());
    };
    let could_replace = field == Field::Date || rival.sample.has_clocks();
    if could_replace && rival.is_of(&[field]) {
        columns.set(field, vec![position]);
        return Ok(());
    }
    let field = if could_replace { field } else { Field::Date };
    Err(disagreement(columns, field, position, chosen).into())
}

/// Beside a "Booking Date" that has turned out to be no visit's, the "Booking Time" is none either.
fn drop_time_of_booking(columns: &mut Columns<'_>, order: DateOrder) {
    let (Some(time), Some(dates)) = (columns.get(Field::Time), columns.position(Field::Date))
    else {
        return;
    };
    let as_date = time
        .header
        .concepts
        .without(Concepts::of(&[Concept::Time]))
        .with(Concepts::of(&[Concept::Date]));
    let is_its_date = |(position, column): (usize, &Column<'_>)| {
        column.header.concepts == as_date
            && DateComparison::of(columns, order, dates, position).is_always_later()
    };
    if columns.is_named(Field::Time) || !columns.unread().any(is_its_date) {
        return;
    }
    let other = columns
        .unread()
        .find(|(_, column)| column.is_of(&[Field::Time]) && column.sample.has_clocks());
    if let Some((position, _)) = other {
        columns.set(Field::Time, vec![position]);
    }
}

/// What to do about a column of times whose dates are not those of the date column.
enum DateRuling {
    KeepBoth,
    /// The times have a placeholder for a date.
    DropDatesOfTimes,
    /// Likewise, most probably.
    DoubtDatesOfTimes,
    /// The column says when the booking was made.
    Drop(Field),
    Ask,
}

fn judge(columns: &Columns<'_>, field: Field, comparison: &DateComparison) -> DateRuling {
    let is_start = columns.start_fields().first() == Some(&field);
    let is_date_sure =
        columns.is_named(Field::Date) || columns.speaks_of(Field::Date, &[Concept::Business]);
    let is_time_sure = columns.is_named(field) || columns.speaks_of(field, &[Concept::Visit]);
    let is_date_of_booking =
        columns.speaks_of(Field::Date, &[Concept::Reservation, Concept::Booking]);

    let is_constant = comparison.is_constant();
    if comparison.agrees() {
        DateRuling::KeepBoth
    } else if comparison.is_placeholder() || (is_date_sure && (is_start || is_constant)) {
        DateRuling::DropDatesOfTimes
    } else if is_constant && comparison.other_days.len() > 1 && !is_date_of_booking {
        DateRuling::DoubtDatesOfTimes
    } else if is_date_sure || !matches!(field, Field::Time | Field::Seated) {
        DateRuling::KeepBoth
    } else if is_time_sure
        || (is_date_of_booking && is_start && comparison.is_always_later() && !is_constant)
    {
        DateRuling::Drop(Field::Date)
    } else if field == Field::Time && columns.has_clocks(Field::Date) && comparison.later == 0 {
        DateRuling::Drop(Field::Time)
    } else {
        DateRuling::Ask
    }
}

fn reconcile(
    columns: &mut Columns<'_>,
    order: DateOrder,
    field: Field,
) -> Result<Option<Diagnostic>> {
    let (Some(dates), Some(times)) = (columns.position(Field::Date), columns.position(field))
    else {
        return Ok(None);
    };
    let comparison = DateComparison::of(columns, order, times, dates);
    match judge(columns, field, &comparison) {
        DateRuling::KeepBoth => {}
        DateRuling::DropDatesOfTimes => columns.dateless.push(field),
        DateRuling::DoubtDatesOfTimes => {
            columns.dateless.push(field);
            let dates = &columns.all[dates];
            let times = &columns.all[times];
            let doubt = format!(
                "all times of {} have one date, so the dates were taken from {}",
                times.quoted(),
                dates.quoted()
            );
            return Ok(Some(
                columns
                    .fault(doubt)
                    .remedy(times.remedy("keep their own date", Field::Date)),
            ));
        }
        DateRuling::Drop(field) => columns.set(field, Vec::new()),
        DateRuling::Ask => return Err(disagreement(columns, Field::Date, times, dates).into()),
    }
    Ok(None)
}

fn disagreement(columns: &Columns<'_>, field: Field, one: usize, other: usize) -> Diagnostic {
    let one = &columns.all[one];
    let other = &columns.all[other];
    let problem = format!(
        "{} and {} give different dates, and either could be the visit's",
        one.quoted(),
        other.quoted()
    );
    let remedy = one.remedy("say which", field).value(other.naming(field));
    columns.fault(problem).remedy(remedy)
}

/// With no dates read, every row would fall on one night.
fn require_dates_read(columns: &Columns<'_>) -> Result<()> {
    if dating_column(columns).is_some() || columns.is_named(Field::Date) {
        return Ok(());
    }
    for (_, column) in columns.unread() {
        // Other numbers that could be dates are as likely to be amounts or phone numbers.
        let is_compact = column.sample.mostly(|cell| cell.len() == "20260313".len());
        let is_serial =
            column.sample.has_numbers() && !is_compact && !column.header.has(Concept::Date);
        if column.sample.has_dates() && !is_serial && !column.header.has_any(&NO_START) {
            let problem = format!(
                "{} holds dates, and without them every row would fall on one night",
                column.quoted()
            );
            let fault = columns
                .refusal(problem)
                .remedy(column.remedy("read them", Field::Date));
            return Err(fault
                .remedy(Remedy::new("or leave them unread", Setting::Column).value("date="))
                .into());
        }
    }
    Ok(())
}
