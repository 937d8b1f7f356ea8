//! Gives each field its column: the one that the user named, or else the best whose header and values both suit.

use super::patterns::Rank;
use super::refusals::refuse_unusable;
use super::suits::suits;
use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::error::Result;
use crate::history::Field;
use crate::read::export::hints::Hints;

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
    refuse_unusable(columns)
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
            let choice = first.remedy("choose", field).value(rival.naming(field));
            return Err(columns.fault(problem).remedy(choice).into());
        }
    }
    Ok(candidates
        .first()
        .map(|(_, position)| *position)
        .into_iter()
        .collect())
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
