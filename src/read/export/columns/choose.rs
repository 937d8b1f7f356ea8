//! Gives each field its column: the one that the user named, or else the best whose header and values both suit.

use super::patterns::HeaderRank;
use super::refusals::{refuse_sheet_of_absences, refuse_unusable};
use super::suits::suits;
use super::vocabulary::Concept;
use super::{Column, Columns, Header};
use crate::error::{Result, quote, unknown};
use crate::read::container::Sheet;
use crate::read::export::hints::{Hints, Naming};
use crate::read::export::meanings;
use crate::read::model::{Account, Field};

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

pub(crate) fn choose_columns<'a>(
    sheets: &'a [Sheet],
    hints: &Hints,
    account: &mut Account,
) -> Result<Vec<Columns<'a>>> {
    let mut surveyed: Vec<Columns<'a>> =
        sheets.iter().map(Columns::survey).collect::<Result<_>>()?;
    for naming in &hints.columns {
        if surveyed
            .iter()
            .all(|columns| positions_named(columns, naming).is_none())
        {
            let problem = format!(
                "the {} cannot be read from an {}",
                naming.field.name(),
                unknown("header", &naming.header, surveyed[0].headers())
            );
            return Err(surveyed[0].fault(problem).into());
        }
    }
    // An id that is spoiled in one file would not match its fellow in another.
    let spoiled: Vec<String> = surveyed.iter().flat_map(Columns::spoiled_ids).collect();
    for columns in &mut surveyed {
        choose(columns, hints, &spoiled)?;
        if hints.sheets.is_empty() {
            refuse_sheet_of_absences(columns, sheets)?;
        }
    }
    if let Some(header) = spoiled
        .first()
        .filter(|_| surveyed.iter().any(|columns| !columns.has(Field::Id)))
    {
        let problem = format!(
            "a spreadsheet has rounded the long ids under {}, so they were not read; \
             use the export as it came",
            quote(header)
        );
        account.warn_of_files(problem);
    }
    Ok(surveyed)
}

/// `spoiled` has the headers of ids that cannot be trusted in one of the files.
fn choose(columns: &mut Columns<'_>, hints: &Hints, spoiled: &[String]) -> Result<()> {
    take_named(columns, hints);
    take_own_columns(columns);
    for field in ORDER {
        if !columns.is_named(field) {
            let positions = guess(columns, field, spoiled)?;
            columns.set(field, positions);
        }
    }
    take_id_as_site(columns, hints);
    add_children(columns);
    keep_own_remarks(columns);
    take_creation_as_opening(columns);
    columns.is_till = columns.lists_orders();
    columns.has_items = columns.lists_items();
    prefer_length_to_closing(columns);
    add_progress(columns);
    refuse_unusable(columns)
}

/// Of several names for a field, the last that this sheet has counts. So files of two shapes can be read together.
fn take_named(columns: &mut Columns<'_>, hints: &Hints) {
    for naming in &hints.columns {
        if let Some(positions) = positions_named(columns, naming) {
            columns.set(naming.field, positions);
            columns.named.push(naming.field);
        }
    }
}

/// `None` if the sheet has no such header, and none at all if the field is to stay unread.
fn positions_named(columns: &Columns<'_>, naming: &Naming) -> Option<Vec<usize>> {
    if naming.header.is_empty() {
        return Some(Vec::new());
    }
    if let Some(position) = columns.find(&naming.header) {
        return Some(vec![position]);
    }
    if naming.field != Field::Size {
        return None;
    }
    let parts = naming.header.split('+');
    parts.map(|part| columns.find(part.trim())).collect()
}

/// The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_empty: bool,
    /// Whether it has only numbers for times.
    is_bare: bool,
    rank: HeaderRank,
}

/// Of two with one merit, the further left is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedColumn {
    merit: Merit,
    position: usize,
}

fn guess(columns: &Columns<'_>, field: Field, spoiled: &[String]) -> Result<Vec<usize>> {
    let mut candidates = Vec::new();
    for (position, column) in columns.unread() {
        let Some(rank) = column.header.rank_as(field) else {
            continue;
        };
        let is_spoiled =
            matches!(field, Field::Id | Field::Check) && spoiled.contains(&column.header.text);
        if suits(columns, column, field) && !is_spoiled {
            let is_bare = field == Field::Time && !column.sample.has_clocks();
            let merit = Merit {
                is_empty: column.sample.is_empty(),
                is_bare,
                rank,
            };
            candidates.push(RankedColumn { merit, position });
        }
    }
    candidates.sort_unstable();
    let reads_all = matches!(
        field,
        Field::Cancelled | Field::NoShow | Field::Voided | Field::OrderType
    );
    if !reads_all {
        if let [best, rival, ..] = candidates[..] {
            refuse_tie(columns, field, best, rival)?;
        }
        candidates.truncate(1);
    }
    Ok(candidates
        .iter()
        .map(|candidate| candidate.position)
        .collect())
}

/// Asks which of two columns to read, if neither is the better and the choice matters.
fn refuse_tie(
    columns: &Columns<'_>,
    field: Field,
    best: RankedColumn,
    rival: RankedColumn,
) -> Result<()> {
    let either_will_do = matches!(
        field,
        Field::Id | Field::Check | Field::Section | Field::Site
    );
    if either_will_do || best.merit != rival.merit || best.merit.is_empty {
        return Ok(());
    }
    let mut rows = columns.sheet.body();
    if rows.all(|row| row.cell(best.position) == row.cell(rival.position)) {
        return Ok(());
    }
    let best = &columns.all[best.position];
    let rival = &columns.all[rival.position];
    let problem = format!(
        "both {} and {} could be the {}",
        best.quoted(),
        rival.quoted(),
        field.name()
    );
    let choice = best.remedy("choose", field).value(rival.naming(field));
    Err(columns.fault(problem).remedy(choice).into())
}

/// A bare "ID" whose few values each have many rows is a restaurant's, if they say so or the user picks one of them.
fn take_id_as_site(columns: &mut Columns<'_>, hints: &Hints) {
    let Some(position) = columns.position(Field::Id) else {
        return;
    };
    let Column { header, sample } = &columns.all[position];
    let is_open =
        !columns.has(Field::Site) && !columns.is_named(Field::Site) && !columns.is_named(Field::Id);
    let is_picked = hints.site.is_some()
        || hints
            .filters
            .iter()
            .any(|wanted| header.is_like(&wanted.header));
    if is_open
        && header.concepts.count() == 1
        && sample.has_a_few_common_values()
        && (is_picked || sample.mostly(|cell| Header::new(cell).has(Concept::Site)))
    {
        columns.set(Field::Id, Vec::new());
        columns.set(Field::Site, vec![position]);
    }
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

/// Beside the status of a booking, a file may have those of its arrival and of its meal.
fn add_progress(columns: &mut Columns<'_>) {
    use Concept::{Arrival, Aside, Item, Paid, Payment, Seated, State, Status};
    if columns.is_named(Field::Status) || columns.is_till {
        return;
    }
    let mut positions = columns.positions(Field::Status).to_vec();
    for (position, Column { header, sample }) in columns.unread() {
        let is_of_statuses =
            header.has_any(&[Status, State]) && !header.has_any(&[Payment, Paid, Aside, Item]);
        let is_of_arrivals =
            header.has_any(&[Arrival, Seated]) && !sample.is_empty() && !sample.has_clocks();
        if is_of_statuses && (is_of_arrivals || sample.has_kind(meanings::is_presence)) {
            positions.push(position);
        }
    }
    columns.set(Field::Status, positions);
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

/// A till closes many orders long after their parties left, so any length that it gives is the better.
fn prefer_length_to_closing(columns: &mut Columns<'_>) {
    if columns.has_values(Field::Stay)
        && columns.ends_at_closing()
        && !columns.is_named(Field::Left)
    {
        columns.set(Field::Left, Vec::new());
    }
}

/// maitre writes these. They go by their exact names, since a vendor's "Preference" is seldom binding.
fn take_own_columns(columns: &mut Columns<'_>) {
    for field in [Field::WishedSection, Field::WishedKind, Field::ShutTables] {
        if !columns.is_named(field) {
            columns.set(field, Vec::from_iter(columns.find(field.name())));
        }
    }
}

/// A book that `reseat` wrote has names and notes only if the user asked for them, and the next one must keep them.
fn keep_own_remarks(columns: &mut Columns<'_>) {
    if columns.find("original line").is_none() {
        return;
    }
    for field in [Field::Name, Field::Note] {
        if !columns.is_named(field) {
            columns.set(field, Vec::from_iter(columns.find(field.name())));
        }
    }
}
