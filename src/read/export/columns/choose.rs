//! Gives each field its column: the one that the user named, or else the best whose header and values both suit.

use super::patterns::Rank;
use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::error::{Remedy, Result, Setting};
use crate::history::Field;
use crate::read::export::hints::Hints;
use crate::read::export::meanings;
use crate::read::values::{among, plain, whole};

/// A column that suits two fields goes to the earlier.
const ORDER: [Field; 20] = [
    Field::Size,
    Field::Seated,
    Field::Time,
    Field::Date,
    Field::QueueEnd,
    Field::Left,
    Field::Stay,
    Field::Status,
    Field::Tables,
    Field::Cancelled,
    Field::NoShow,
    Field::Voided,
    Field::WalkIn,
    Field::OrderType,
    Field::Source,
    Field::Section,
    Field::Site,
    Field::Id,
    Field::Check,
    Field::Spend,
];

/// A "turn time" below this many minutes is the time to reset a table, as in ResDiary.
const SHORTEST_TURN: f64 = 31.0;
/// A refusal offers this many columns for a missing field.
const MOST_OFFERED: usize = 4;

/// `spoiled` has the headers of ids that cannot be trusted in one of the files.
pub(in crate::read::export) fn choose(
    columns: &mut Columns<'_>,
    hints: &Hints,
    spoiled: &[String],
) -> Result<()> {
    take_named(columns, hints);
    for field in ORDER {
        if !columns.is_named(field) {
            let positions = guess(columns, field, spoiled)?;
            columns.set(field, positions);
        }
    }
    add_children(columns);
    take_creation_as_opening(columns);
    columns.is_till = columns.lists_orders();
    columns.has_items = columns.lists_items();
    refuse_uncomputed(columns)?;
    refuse_scattered_times(columns)?;
    require_size_and_time(columns)
}

/// Of several names for a field, the last that this sheet has counts. So files of two shapes can be read together.
fn take_named(columns: &mut Columns<'_>, hints: &Hints) {
    for naming in &hints.columns {
        if let Some(positions) = naming.positions(columns) {
            columns.set(naming.field, positions);
            columns.named.push(naming.field);
        }
    }
}

/// The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_empty: bool,
    /// Whether it has only numbers for times.
    is_bare: bool,
    rank: Rank,
}

fn guess(columns: &Columns<'_>, field: Field, spoiled: &[String]) -> Result<Vec<usize>> {
    let mut candidates: Vec<(Merit, usize)> = Vec::new();
    for (position, column) in columns.unread() {
        let Some(rank) = column.header.rank_as(field) else {
            continue;
        };
        let is_spoiled =
            matches!(field, Field::Id | Field::Check) && spoiled.contains(&column.header.text);
        if suits(columns, column, field) && !is_spoiled {
            let is_bare = field == Field::Time && !column.sample.has_clocks();
            candidates.push((
                Merit {
                    is_empty: column.sample.is_empty(),
                    is_bare,
                    rank,
                },
                position,
            ));
        }
    }
    candidates.sort_unstable();
    if matches!(field, Field::Cancelled | Field::NoShow | Field::Voided) {
        return Ok(candidates
            .into_iter()
            .map(|(_, position)| position)
            .collect());
    }
    if let [(merit, first), (rival_merit, rival), ..] = candidates[..] {
        let is_decisive = !matches!(
            field,
            Field::Id | Field::Check | Field::Section | Field::Site | Field::OrderType
        );
        let differ = || {
            columns
                .sheet
                .body()
                .any(|row| row.cell(first) != row.cell(rival))
        };
        if merit == rival_merit && is_decisive && !columns.all[first].sample.is_empty() && differ()
        {
            let first = &columns.all[first];
            let rival = &columns.all[rival];
            let problem = format!(
                "both {} and {} could be the {}",
                first.quoted(),
                rival.quoted(),
                field.name()
            );
            let choice = first.remedy("choose", field).value(format!(
                "{}={}",
                field.name(),
                rival.header.text
            ));
            return Err(columns.fault(problem).remedy(choice).into());
        }
    }
    Ok(candidates
        .first()
        .map(|(_, position)| *position)
        .into_iter()
        .collect())
}

/// Whether the values of a column whose header speaks of `field` bear that out.
fn suits(columns: &Columns<'_>, column: &Column<'_>, field: Field) -> bool {
    let Column { header, sample } = column;
    if sample.is_empty() {
        return suits_when_empty(column, field);
    }
    match field {
        Field::Date => sample.has_dates(),
        Field::Time => sample.has_clocks() || has_bare_times(column),
        Field::Seated if header.has(Concept::Time) => {
            sample.has_clocks() || has_clocks_in_digits(column)
        }
        Field::Seated => sample.has_clocks() && (sample.has_plain_stamps() || is_bare(columns)),
        Field::Left | Field::QueueEnd => suits_as_end(columns, column),
        Field::Size => sample.has_counts(),
        Field::Stay if header.has(Concept::Turn) => sample.median_length() >= Some(SHORTEST_TURN),
        Field::Stay if header.has(Concept::Time) && !header.has(Concept::Duration) => {
            sample.has_numbers()
                && sample
                    .median_length()
                    .is_some_and(|minutes| (SHORTEST_TURN..600.0).contains(&minutes))
        }
        Field::Stay => sample.has_lengths(),
        Field::Status => {
            header.has(Concept::Status) || sample.has_kind(|cell| meanings::status(cell).is_some())
        }
        Field::Tables => {
            !sample.has_only_flags()
                || sample.has_numbers()
                || sample.mostly(|cell| cell.len() == 1)
        }
        Field::Spend => sample.has_money(),
        Field::Cancelled | Field::NoShow | Field::Voided => {
            let is_status = |cell: &str| meanings::status(cell).is_some();
            sample.has_flags()
                || sample.has_plain_stamps()
                || sample.has_dates()
                || sample.mostly(is_status)
        }
        Field::WalkIn => {
            sample.has_flags()
                || (header.has(Concept::WalkIn) && sample.has_kind(meanings::is_walk_in))
        }
        Field::OrderType => {
            sample.has_kind(meanings::is_eaten_elsewhere) || sample.has_kind(meanings::is_eaten_in)
        }
        Field::Source if header.has_any(&[Concept::Source, Concept::Channel]) => true,
        Field::Source => sample.has_kind(meanings::is_walk_in),
        Field::Section if header.has_any(&[Concept::Section, Concept::RevenueCentre]) => {
            // The rooms of a hotel's guests are many, and have numbers.
            sample.kind_count().is_some()
                && !sample.mostly(|cell| whole(cell) >= Some(100) && !header.has(Concept::Id))
        }
        Field::Section => sample.mostly(meanings::is_room),
        Field::Site => true,
        // A bare "Code" may be a promotion's.
        Field::Id if header.concepts.count() == 1 => sample.has_ids() && sample.has_digits(),
        Field::Id | Field::Check => {
            sample.has_ids() && !sample.has_only_flags() || sample.has_numbers()
        }
        Field::Name | Field::Note => false,
    }
}

/// An empty column is read only where its header leaves no doubt.
fn suits_when_empty(column: &Column<'_>, field: Field) -> bool {
    let header = &column.header;
    match field {
        Field::Time => header.has_any(&[
            Concept::Time,
            Concept::Arrival,
            Concept::Start,
            Concept::Queue,
        ]),
        Field::WalkIn => header.has(Concept::WalkIn),
        Field::Section => header.has_any(&[Concept::Section, Concept::RevenueCentre]),
        Field::Source | Field::OrderType => !header.has(Concept::Type),
        _ => true,
    }
}

/// Numbers such as `1930`, or minutes after opening.
fn has_bare_times(column: &Column<'_>) -> bool {
    let is_of_time = column.header.has_any(&[Concept::Time, Concept::Start])
        || (column.header.has(Concept::Arrival) && !column.sample.has_only_flags());
    is_of_time && column.sample.has_numbers()
}

/// Numbers such as `1802`, which no wait in minutes reaches.
fn has_clocks_in_digits(column: &Column<'_>) -> bool {
    column.sample.mostly(|cell| {
        whole(cell).is_some_and(|number| (1000..2400).contains(&number) && number % 100 < 60)
    })
}

/// Whether some column of times is written as numbers alone, such as `18.30`.
fn is_bare(columns: &Columns<'_>) -> bool {
    let is_start = |column: &&Column<'_>| {
        [Field::Time, Field::Seated, Field::Date]
            .iter()
            .any(|&field| column.header.rank_as(field).is_some())
    };
    columns
        .all
        .iter()
        .filter(is_start)
        .any(|column| column.sample.has_numbers())
}

/// `20.00` under "Paid" is money, and under "End" it is a time.
fn suits_as_end(columns: &Columns<'_>, column: &Column<'_>) -> bool {
    let Column { header, sample } = column;
    if !sample.has_numbers() || sample.has_plain_stamps() {
        return sample.has_clocks()
            || (sample.has_clocks_or_midnights() && !header.has(Concept::Date));
    }
    if header.has_any(&[Concept::Paid, Concept::Payment])
        && !header.has_any(&[Concept::Time, Concept::Date])
    {
        return sample.has_dates() && sample.has_clocks() && is_bare(columns);
    }
    sample.has_clocks() || (is_bare(columns) && !sample.has_only_flags())
}

/// Where the file counts adults and children apart, a party is both.
fn add_children(columns: &mut Columns<'_>) {
    if columns.is_named(Field::Size) || !columns.speaks_of(Field::Size, &[Concept::Adults]) {
        return;
    }
    let is_children = |column: &Column<'_>| {
        column.header.counts_children() && (column.sample.has_counts() || column.sample.is_empty())
    };
    let children = columns
        .unread()
        .filter(|(_, column)| is_children(column))
        .map(|(position, _)| position);
    let children: Vec<usize> = children.collect();
    columns.set(
        Field::Size,
        [columns.positions(Field::Size), &children].concat(),
    );
}

/// An order that is later paid or closed was opened when it was created. A booking was not.
fn take_creation_as_opening(columns: &mut Columns<'_>) {
    let ends_as_order = columns.speaks_of(
        Field::Left,
        &[Concept::Paid, Concept::Payment, Concept::Closed],
    );
    if ends_as_order && columns.start_fields().is_empty() && !columns.speak_of_reservations() {
        let created = columns
            .unread()
            .find(|(_, column)| column.header.has(Concept::Created) && column.sample.has_clocks());
        if let Some((position, _)) = created {
            columns.set(Field::Seated, vec![position]);
        }
    }
}

fn refuse_uncomputed(columns: &Columns<'_>) -> Result<()> {
    for &position in columns.read.iter().flatten() {
        let column = &columns.all[position];
        if let Some(line) = column.sample.uncomputed {
            let problem = format!(
                "{} holds a formula whose result was not saved; open the workbook in a spreadsheet, recalculate it and \
                 save it again",
                column.quoted()
            );
            return Err(columns.sheet.fault(problem).on_line(line).into());
        }
    }
    Ok(())
}

/// An "hour" beside a "minute" would be taken for a time and a stay, and a "month" beside a "day" would be missed.
fn refuse_scattered_times(columns: &Columns<'_>) -> Result<()> {
    let has = |names: &str| {
        columns
            .all
            .iter()
            .any(|column| among(names, &plain(&column.header.text)) && column.sample.has_counts())
    };
    let has_dates = columns.all.iter().any(|column| column.sample.has_dates());
    let has_clocks = columns.all.iter().any(|column| column.sample.has_clocks());
    let is_date_scattered =
        !has_dates && has("day tag jour dia giorno dag") && has("month monat mois mes mese maand");
    let is_time_scattered =
        !has_clocks && has("hour stunde heure hora ora uur") && has("minute minuto minuut");
    if (is_date_scattered && !columns.is_named(Field::Date))
        || (is_time_scattered && !columns.is_named(Field::Time))
    {
        let problem = "the date or the time is spread over several columns; \
                       join them into one, such as 2026-03-13 19:30";
        return Err(columns.fault(problem).into());
    }
    Ok(())
}

fn require_size_and_time(columns: &Columns<'_>) -> Result<()> {
    let has_rows = columns.all.iter().any(|column| !column.sample.is_empty());
    let has_time = !columns.start_fields().is_empty() || (!has_rows && columns.has(Field::Date));
    let has_span = columns.has(Field::Left) || columns.has(Field::Stay);
    let is_midnights = |column: &Column<'_>| {
        column.is_of(&[Field::Time, Field::Seated]) && column.sample.has_clocks_or_midnights()
    };
    let problem = match (columns.has(Field::Size), has_time) {
        (true, true) => return Ok(()),
        (true, false) if columns.unread().any(|(_, column)| is_midnights(column)) => {
            "its times are all midnight, as bare dates are"
        }
        (true, false) => "no column gives the time of day",
        (false, false) => "no column gives the time or the guest count",
        (false, true) if has_span => "the file has no guest count, so it cannot say who sat",
        (false, true) => {
            "the file has one timestamp a row and no guest count, so it cannot say who sat or for how long"
        }
    };
    let mut fault = columns.refusal(problem);
    if !has_time {
        let is_time = |column: &Column<'_>| {
            (column.sample.has_clocks() && column.sample.has_plain_stamps()) || is_midnights(column)
        };
        fault = fault.remedy(offer(
            columns,
            Field::Time,
            "name the column of times",
            is_time,
        ));
    }
    if !columns.has(Field::Size) {
        let action = "export bookings or orders that have the number of guests, or name its column";
        fault = fault.remedy(offer(columns, Field::Size, action, could_be_sizes));
    }
    Err(fault.into())
}

/// Whole numbers that are mostly those of a table's party.
fn could_be_sizes(column: &Column<'_>) -> bool {
    let is_small = |cell: &str| whole(cell).is_some_and(|count| (1..=12).contains(&count));
    column.sample.mostly(is_small)
        && !column
            .header
            .has_any(&[Concept::Id, Concept::Item, Concept::Aside])
}

/// The advice to name a column, with those whose values would do.
fn offer(
    columns: &Columns<'_>,
    field: Field,
    action: &str,
    would_do: impl Fn(&Column<'_>) -> bool,
) -> Remedy {
    let mut remedy = Remedy::new(action, Setting::Column);
    let offers = columns
        .unread()
        .map(|(_, column)| column)
        .filter(|column| would_do(column));
    for column in offers.take(MOST_OFFERED) {
        remedy = remedy.value(format!("{}={}", field.name(), column.header.text));
    }
    if remedy.values.is_empty() {
        remedy.value(format!("{}=HEADER", field.name()))
    } else {
        remedy
    }
}
