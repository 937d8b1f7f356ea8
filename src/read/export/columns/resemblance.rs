//! The field that an unread column looks like.

use rustc_hash::FxHashMap;

use super::dating::is_dated_by_visit;
use super::repeats::{Repeats, id_repeats};
use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::read::export::{meanings, order_types};
use crate::read::model::{Field, LONGEST_STAY, Status};
use crate::read::values::{Stamp, yes_or_no};
use crate::stats::median;
use crate::time::Millis;

/// So many rows show whether a column's times follow the parties' own.
const ROWS_TRIED: usize = 200;
/// A time that follows a party's by less than this is more likely its seating than its leaving.
const SHORTEST_MEAL: Millis = Millis::minutes(20);

pub(super) struct Resemblance {
    pub(super) field: Field,
    /// Such as "dates".
    pub(super) content: &'static str,
    /// Whether leaving it unread would change which rows count.
    pub(super) is_decisive: bool,
}

impl Resemblance {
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
pub(super) fn resemblance(columns: &Columns<'_>, position: usize) -> Option<Resemblance> {
    let column = &columns.all[position];
    let Column { header, sample } = column;
    if header.counts_children() && sample.has_counts() {
        return Some(Resemblance::of(Field::Size, "children"));
    }
    if sample.has_only_flags() && !is_count_of_one(column) {
        return flag_resemblance(columns, column);
    }
    if sample.has_plain_stamps()
        && !header.has_any(&[Concept::Id, Concept::Number, Concept::Duration])
    {
        return time_resemblance(columns, position);
    }
    let by_words = word_resemblance(columns, position);
    if by_words.is_some() || header.has(Concept::Aside) {
        return by_words;
    }
    place_resemblance(columns, column)
        .or_else(|| missing_field_resemblance(columns, column))
        .or_else(|| id_resemblance(columns, position))
}

/// A column in which nothing is ever ticked changes nothing.
fn flag_resemblance(columns: &Columns<'_>, column: &Column<'_>) -> Option<Resemblance> {
    let Column { header, sample } = column;
    let field = flag_field(column);
    let is_of_absence = header.has_any(&ABSENCES)
        && !header.has_any(&[Concept::Aside, Concept::Payment, Concept::Item]);
    let is_told_otherwise = columns.has(field) || columns.has(Field::Status);
    let resemblance =
        Resemblance::of(field, "yes or no").decisive_if(is_of_absence && !is_told_otherwise);
    sample
        .has_kind(|cell| yes_or_no(cell) == Some(true))
        .then_some(resemblance)
}

/// A column of statuses, order types or sources.
fn word_resemblance(columns: &Columns<'_>, position: usize) -> Option<Resemblance> {
    let column = &columns.all[position];
    let Column { header, sample } = column;
    if header.is_of_notes() {
        adds_absences(columns, position, meanings::calls_off).then(|| {
            Resemblance::of(Field::Cancelled, "notes that call some parties off").decisive_if(true)
        })
    } else if has_statuses(column) && (header.has(Concept::Status) || !header.has(Concept::Aside)) {
        let is_of_money = header.has_any(&[Concept::Payment, Concept::Aside]);
        let is_decisive = !is_of_money && adds_absences(columns, position, meanings::is_absence);
        Some(Resemblance::of(Field::Status, "statuses").decisive_if(is_decisive))
    } else if !columns.has(Field::OrderType)
        && sample.mostly(is_short)
        && sample.has_kind(is_just_eaten_elsewhere)
    {
        let is_free_text = header.has_any(&[Concept::Aside, Concept::Name, Concept::Item]);
        Some(
            Resemblance::of(Field::OrderType, "take-out and delivery orders")
                .decisive_if(!is_free_text),
        )
    } else if !columns.has(Field::Source)
        && !header.has(Concept::Order)
        && sample.has_kind(meanings::is_walk_in)
    {
        Some(Resemblance::of(Field::Source, "sources"))
    } else {
        None
    }
}

/// A column of sections or of sites.
fn place_resemblance(columns: &Columns<'_>, column: &Column<'_>) -> Option<Resemblance> {
    let Column { header, sample } = column;
    let varies = sample.kind_count() != Some(1) && !sample.has_money_marks();
    if sample.mostly(meanings::is_room)
        || (varies && header.has_any(&[Concept::Section, Concept::RevenueCentre]))
    {
        return Some(Resemblance::of(Field::Section, "sections"));
    }
    let is_plain_name = header.has_any(&[Concept::Id, Concept::Name, Concept::Number])
        && !header.has(Concept::Guest);
    let resemblance = Resemblance::of(Field::Site, "sites")
        .decisive_if(is_plain_name && !columns.has(Field::Site));
    (varies && header.has(Concept::Site)).then_some(resemblance)
}

fn id_resemblance(columns: &Columns<'_>, position: usize) -> Option<Resemblance> {
    let column = &columns.all[position];
    let repeats = id_repeats(columns, position);
    let resemblance = Resemblance::of(Field::Id, "order or booking ids")
        .decisive_if(repeats == Some(Repeats::WithinParties));
    (repeats.is_some() || (has_id_header(column) && !column.sample.has_spoiled_ids()))
        .then_some(resemblance)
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

fn time_resemblance(columns: &Columns<'_>, position: usize) -> Option<Resemblance> {
    let column = &columns.all[position];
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
    } else if let Some(delay) = usual_delay(columns, position) {
        if delay < SHORTEST_MEAL {
            Field::Seated
        } else {
            Field::Left
        }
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
    let knows_ends = columns.has(Field::Left) || (columns.is_till && columns.has(Field::Stay));
    if field == Field::Left && knows_ends {
        return None;
    }
    let content = if field == Field::Date {
        "dates"
    } else {
        "times"
    };
    let is_plain_cancellation =
        header.has(Concept::Cancelled) && !header.has(Concept::Aside) && !header.has_unknown_word;
    Some(
        Resemblance::of(field, content)
            .decisive_if(is_plain_cancellation && !columns.has(Field::Status)),
    )
}

/// How long after the party's own time a column's usually is, if nearly all of them fall within the visit.
fn usual_delay(columns: &Columns<'_>, position: usize) -> Option<Millis> {
    let Column { header, sample } = &columns.all[position];
    if !sample.has_clocks() || header.has_any(&[Concept::Wait, Concept::Created, Concept::Aside]) {
        return None;
    }
    let start = *columns.start_fields().first()?;
    let mut delays = Vec::new();
    let mut strays = 0;
    for row in columns.sheet.body().take(ROWS_TRIED) {
        let stamps = Stamp::parse(columns.cell(row, start)).zip(Stamp::parse(row.cell(position)));
        let Some((start, own)) = stamps else { continue };
        let Some((began, clock)) = start.clock.zip(own.clock) else {
            continue;
        };
        let day = start
            .day
            .or_else(|| Stamp::day_in(columns.cell(row, Field::Date)));
        let is_same_night = own.day.is_none() || own.day == day || clock < began;
        let delay = Millis((clock - began).0.rem_euclid(Millis::DAY.0));
        if is_same_night && delay <= LONGEST_STAY {
            delays.push(delay);
        } else {
            strays += 1;
        }
    }
    median(&mut delays).filter(|_| 9 * strays <= delays.len())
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
    order_types::is_eaten_elsewhere(cell) && cell.split(' ').count() <= 3
}

/// Whether the column calls off a party that the status, if there is one, does not.
fn adds_absences(columns: &Columns<'_>, position: usize, is_absence: fn(&str) -> bool) -> bool {
    let mut verdicts: FxHashMap<[&str; 2], bool> = FxHashMap::default();
    columns.sheet.body().any(|row| {
        let own = row.cell(position);
        let read = columns.cell(row, Field::Status);
        let is_live = || read.is_empty() || meanings::status(read) == Some(Status::Live);
        *verdicts
            .entry([own, read])
            .or_insert_with(|| is_short(own) && is_absence(own) && is_live())
    })
}

fn has_id_header(column: &Column<'_>) -> bool {
    let header = &column.header;
    let is_of_party = header.speaks_of_reservations()
        || header.has_any(&[Concept::Order, Concept::Check, Concept::Bill]);
    let is_id = header.has_any(&[Concept::Id, Concept::Number]);
    is_id && (is_of_party || header.rank_as(Field::Id).is_some()) && column.sample.has_ids()
}

/// A column whose header speaks of a field that the sheet lacks, but which was passed over for its words or values.
fn missing_field_resemblance(columns: &Columns<'_>, column: &Column<'_>) -> Option<Resemblance> {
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
        Some(Resemblance::of(Field::Stay, "lengths of time"))
    } else if !columns.has(Field::Spend) && is_of_money && !is_for_each && sample.has_money() {
        Some(Resemblance::of(Field::Spend, "amounts"))
    } else if !columns.has(Field::Tables) && header.has(Concept::Table) && header.has_unknown_word {
        Some(Resemblance::of(Field::Tables, "tables"))
    } else {
        None
    }
}
