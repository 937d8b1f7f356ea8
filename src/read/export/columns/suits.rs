//! Whether a column's values bear out what its header says.

use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::read::export::{meanings, order_types};
use crate::read::model::Field;
use crate::read::values::whole;

/// A "turn time" below this many minutes is the time to reset a table, as in ResDiary.
const SHORTEST_TURN: f64 = 31.0;

/// Whether the values of a column whose header speaks of `field` bear that out.
pub(super) fn suits(columns: &Columns<'_>, column: &Column<'_>, field: Field) -> bool {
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
            (!header.has(Concept::Type) && sample.has_only_flags())
                || sample.has_kind(order_types::is_eaten_elsewhere)
                || sample.has_kind(order_types::is_eaten_in)
                || sample.has_kind(order_types::is_refund)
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
        Field::Name
        | Field::Note
        | Field::Server
        | Field::Created
        | Field::Quoted
        | Field::WishedSection
        | Field::WishedKind
        | Field::ShutTables => false,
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
    let starts = [Field::Time, Field::Seated, Field::Date];
    let mut all = columns.all.iter();
    all.any(|column| column.is_of(&starts) && column.sample.has_numbers())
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
