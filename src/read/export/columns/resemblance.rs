//! The field that an unread column looks like.

use rustc_hash::FxHashMap;

use super::dating::is_dated_by_visit;
use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::history::{Field, Status};
use crate::read::export::meanings;
use crate::read::values::{Stamp, yes_or_no};

/// So many rows show whether a column ties rows together.
const ROWS_TRIED: usize = 5000;
/// Fewer repeats than one for this many values may be chance.
const FEW_REPEATS: usize = 50;

pub(super) struct Likeness {
    pub(super) field: Field,
    /// Such as "dates".
    pub(super) content: &'static str,
    /// Whether leaving it unread would change which rows count.
    pub(super) is_decisive: bool,
}

impl Likeness {
    fn of(field: Field, content: &'static str) -> Self {
        Self {
            field,
            content,
            is_decisive: false,
        }
    }

    fn decisive_if(self, is_decisive: bool) -> Self {
        Self {
            is_decisive,
            ..self
        }
    }
}

/// By its values first, and then by its header.
pub(super) fn likeness(columns: &Columns<'_>, position: usize) -> Option<Likeness> {
    let column = &columns.all[position];
    let Column { header, sample } = column;
    if header.counts_children() && sample.has_counts() {
        return Some(Likeness::of(Field::Size, "children"));
    }
    if sample.has_only_flags() && !is_count_of_one(column) {
        return flag_likeness(columns, column);
    }
    if sample.has_plain_stamps()
        && !header.has_any(&[Concept::Id, Concept::Number, Concept::Duration])
    {
        return time_likeness(columns, column);
    }
    let by_words = word_likeness(columns, position);
    if by_words.is_some() || header.has(Concept::Aside) {
        return by_words;
    }
    place_likeness(columns, column)
        .or_else(|| missing_field_likeness(columns, column))
        .or_else(|| id_likeness(columns, position))
}

/// A column in which nothing is ever ticked changes nothing.
fn flag_likeness(columns: &Columns<'_>, column: &Column<'_>) -> Option<Likeness> {
    let Column { header, sample } = column;
    let field = flag_field(column);
    let is_of_absence = header.has_any(&ABSENCES)
        && !header.has_any(&[Concept::Aside, Concept::Payment, Concept::Item]);
    let is_told_otherwise = columns.has(field) || columns.has(Field::Status);
    let likeness =
        Likeness::of(field, "yes or no").decisive_if(is_of_absence && !is_told_otherwise);
    sample
        .has_kind(|cell| yes_or_no(cell) == Some(true))
        .then_some(likeness)
}

/// A column of statuses, order types or sources.
fn word_likeness(columns: &Columns<'_>, position: usize) -> Option<Likeness> {
    let column = &columns.all[position];
    let Column { header, sample } = column;
    if has_statuses(column) && header.has(Concept::Aside) && !header.has(Concept::Status) {
        Some(Likeness::of(
            Field::Note,
            "notes that call some parties off",
        ))
    } else if has_statuses(column) {
        let is_of_money = header.has_any(&[Concept::Payment, Concept::Aside]);
        Some(
            Likeness::of(Field::Status, "statuses")
                .decisive_if(!is_of_money && adds_absences(columns, position)),
        )
    } else if !columns.has(Field::OrderType)
        && sample.mostly(is_short)
        && sample.has_kind(is_just_eaten_elsewhere)
    {
        let is_free_text = header.has_any(&[Concept::Aside, Concept::Name, Concept::Item]);
        Some(
            Likeness::of(Field::OrderType, "take-out and delivery orders")
                .decisive_if(!is_free_text),
        )
    } else if !columns.has(Field::Source)
        && !header.has(Concept::Order)
        && sample.has_kind(meanings::is_walk_in)
    {
        Some(Likeness::of(Field::Source, "sources"))
    } else {
        None
    }
}

/// A column of sections or of sites.
fn place_likeness(columns: &Columns<'_>, column: &Column<'_>) -> Option<Likeness> {
    let Column { header, sample } = column;
    let varies = sample.kind_count() != Some(1) && !sample.has_money_marks();
    if sample.mostly(meanings::is_room)
        || (varies && header.has_any(&[Concept::Section, Concept::RevenueCentre]))
    {
        return Some(Likeness::of(Field::Section, "sections"));
    }
    let is_plain_name = header.has_any(&[Concept::Id, Concept::Name, Concept::Number])
        && !header.has(Concept::Guest);
    let likeness =
        Likeness::of(Field::Site, "sites").decisive_if(is_plain_name && !columns.has(Field::Site));
    (varies && header.has(Concept::Site)).then_some(likeness)
}

fn id_likeness(columns: &Columns<'_>, position: usize) -> Option<Likeness> {
    let column = &columns.all[position];
    let repeats = id_repeats(columns, position);
    let likeness = Likeness::of(Field::Id, "order or booking ids")
        .decisive_if(repeats == Some(Repeats::LikeRows));
    (repeats.is_some() || (has_id_header(column) && !column.sample.has_spoiled_ids()))
        .then_some(likeness)
}

const ABSENCES: [Concept; 4] = [
    Concept::Cancelled,
    Concept::NoShow,
    Concept::Showed,
    Concept::Voided,
];

fn flag_field(column: &Column<'_>) -> Field {
    let header = &column.header;
    if header.has_any(&[
        Concept::NoShow,
        Concept::Showed,
        Concept::Arrival,
        Concept::Seated,
    ]) {
        Field::NoShow
    } else if header.has(Concept::Voided) {
        Field::Voided
    } else if header.has_any(&[Concept::WalkIn, Concept::Queue]) {
        Field::WalkIn
    } else {
        Field::Cancelled
    }
}

/// A column of nothing but 1 is a quantity, unless its header says otherwise.
fn is_count_of_one(column: &Column<'_>) -> bool {
    let counts = [
        Concept::Item,
        Concept::Count,
        Concept::Number,
        Concept::Id,
        Concept::Check,
    ];
    column.sample.has_numbers()
        && !column.header.has_any(&ABSENCES)
        && column.header.has_any(&counts)
}

fn time_likeness(columns: &Columns<'_>, column: &Column<'_>) -> Option<Likeness> {
    let Column { header, sample } = column;
    let field = if header.has_any(&ABSENCES) {
        flag_field(column)
    } else if header.has_any(&[Concept::Left, Concept::Paid, Concept::Closed])
        && sample.has_clocks()
    {
        Field::Left
    } else if header.has_any(&[Concept::Seated, Concept::Arrival, Concept::Opened])
        && sample.has_clocks()
    {
        Field::Seated
    } else if sample.has_dates() {
        let is_of_booking = header.has_any(&[Concept::Created, Concept::Booking]);
        if is_of_booking && is_dated_by_visit(columns) {
            return None;
        }
        Field::Date
    } else if header.has_any(&[Concept::Wait, Concept::Created, Concept::Aside]) {
        return None;
    } else if columns.has(Field::Left) {
        Field::Seated
    } else {
        Field::Left
    };
    let content = if sample.has_dates() { "dates" } else { "times" };
    let is_plain_cancellation =
        header.has(Concept::Cancelled) && !header.has(Concept::Aside) && !header.has_unknown_word;
    Some(
        Likeness::of(field, content)
            .decisive_if(is_plain_cancellation && !columns.has(Field::Status)),
    )
}

fn has_statuses(column: &Column<'_>) -> bool {
    let Column { header, sample } = column;
    let is_status = |cell: &str| meanings::status(cell).is_some() && !meanings::is_walk_in(cell);
    let is_few = sample.kind_count().is_some();
    is_few
        && (header.has(Concept::Status)
            || sample.mostly(is_status)
            || (sample.mostly(is_short) && sample.has_kind(meanings::is_absence)))
}

fn is_short(cell: &str) -> bool {
    cell.len() <= 30
}

/// "Delivery", but not a note that mentions one.
fn is_just_eaten_elsewhere(cell: &str) -> bool {
    meanings::is_eaten_elsewhere(cell) && cell.split(' ').count() <= 3
}

/// Whether the column calls off a party that the status, if there is one, does not.
fn adds_absences(columns: &Columns<'_>, position: usize) -> bool {
    if !columns.all[position].sample.has_kind(meanings::is_absence) {
        return false;
    }
    let mut verdicts: FxHashMap<[&str; 2], bool> = FxHashMap::default();
    columns.sheet.body().any(|row| {
        let own = row.cell(position);
        let read = columns.cell(row, Field::Status);
        let is_live = || read.is_empty() || meanings::status(read) == Some(Status::Live);
        *verdicts
            .entry([own, read])
            .or_insert_with(|| meanings::is_absence(own) && is_live())
    })
}

fn has_id_header(column: &Column<'_>) -> bool {
    let header = &column.header;
    let is_of_party = header.speaks_of_reservations()
        || header.has_any(&[Concept::Order, Concept::Check, Concept::Bill]);
    let is_id = header.has_any(&[Concept::Id, Concept::Number]);
    is_id && (is_of_party || header.rank_as(Field::Id).is_some()) && column.sample.has_ids()
}

/// Where the values of a column come again within a day.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Repeats {
    Nowhere,
    /// At one table, as an order's id does on its split checks.
    OneTable,
    /// With the time, the size and the tables, as an order's id does on its item lines.
    LikeRows,
}

/// `None` unless the sheet lacks the ids of its orders, and the column's values behave as those would.
fn id_repeats(columns: &Columns<'_>, position: usize) -> Option<Repeats> {
    let Column { header, sample } = &columns.all[position];
    let has_better =
        columns.has(Field::Id) && !columns.speaks_of(Field::Id, &[Concept::Check, Concept::Bill]);
    let is_other_thing = header.has_any(&[
        Concept::Guest,
        Concept::Item,
        Concept::Table,
        Concept::Amount,
        Concept::Total,
    ]);
    if has_better
        || is_other_thing
        || !sample.has_ids()
        || !sample.has_digits()
        || sample.has_money_marks()
        || sample.has_spoiled_ids()
    {
        return None;
    }
    let start = *columns.start_fields().first()?;
    let mut first_rows = FxHashMap::default();
    let mut repeats = Vec::new();
    for row in columns
        .sheet
        .body()
        .take(ROWS_TRIED)
        .filter(|row| !row.cell(position).is_empty())
    {
        let day_in = |field| Stamp::parse(columns.cell(row, field))?.day;
        let first = *first_rows
            .entry((row.cell(position), day_in(Field::Date).or(day_in(start))))
            .or_insert(row);
        let is_same = |field| columns.cell(row, field) == columns.cell(first, field);
        if first.line == row.line {
            continue;
        } else if [start, Field::Size, Field::Tables].into_iter().all(is_same) {
            repeats.push(Repeats::LikeRows);
        } else if columns.has(Field::Tables) && is_same(Field::Tables) {
            repeats.push(Repeats::OneTable);
        } else {
            return None;
        }
    }
    let is_common = first_rows.len() > 1 && repeats.len() * FEW_REPEATS >= first_rows.len();
    match repeats.into_iter().min() {
        Some(repeats) if is_common => Some(repeats),
        _ if !columns.has(Field::Id) && sample.mostly(|cell| cell.len() >= 3) => {
            Some(Repeats::Nowhere)
        }
        _ => None,
    }
}

/// A column whose header speaks of a field that the sheet lacks, but which was passed over for its words or values.
fn missing_field_likeness(columns: &Columns<'_>, column: &Column<'_>) -> Option<Likeness> {
    let Column { header, sample } = column;
    let has_stays = columns.has(Field::Stay) || columns.has(Field::Left);
    let is_of_money = header.has_any(&[
        Concept::Paid,
        Concept::Spend,
        Concept::Amount,
        Concept::Total,
        Concept::Bill,
    ]);
    let is_for_each = header.has_any(&[
        Concept::Guest,
        Concept::Guests,
        Concept::Visit,
        Concept::Count,
    ]);
    if !has_stays && header.has_any(&[Concept::Duration, Concept::Turn]) && sample.has_lengths() {
        Some(Likeness::of(Field::Stay, "lengths of time"))
    } else if !columns.has(Field::Spend) && is_of_money && !is_for_each && sample.has_money() {
        Some(Likeness::of(Field::Spend, "amounts"))
    } else if !columns.has(Field::Tables) && header.has(Concept::Table) && header.has_unknown_word {
        Some(Likeness::of(Field::Tables, "tables"))
    } else {
        None
    }
}
