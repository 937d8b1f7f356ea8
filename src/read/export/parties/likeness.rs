//! What makes two rows the same, or of the same order.

use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;

use crate::read::export::columns::Columns;
use crate::read::export::meanings::is_walk_in;
use crate::read::export::rows::Entry;
use crate::read::model::{Field, Reason};
use crate::read::values::{Stamp, plain, yes_or_no};

/// One order or booking. Its id may come again on another day, or at another site.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct OrderKey<'a> {
    id: &'a str,
    site: &'a str,
    day: Option<Date>,
    /// Sheets without dates may each be another day.
    undated_origin: Option<usize>,
    /// As is what a party takes away, or gets back.
    is_no_part_of_a_meal: bool,
}

impl<'a> OrderKey<'a> {
    /// `None` for a row without an id. Some systems give all walk-ins the id 0.
    pub(super) fn of(entry: &Entry<'a>) -> Option<Self> {
        let id = bare_number(entry.text(Field::Id));
        if id.is_empty() || (id.starts_with(char::is_alphabetic) && is_walk_in(id)) {
            return None;
        }
        let day = entry.start.service_day();
        Some(Self {
            id,
            site: entry.text(Field::Site),
            day,
            undated_origin: day.is_none().then_some(entry.place.origin),
            is_no_part_of_a_meal: matches!(
                entry.aside,
                Some(Reason::EatenElsewhere | Reason::Refund)
            ),
        })
    }
}

/// Without the zeros that a spreadsheet adds or drops.
pub(super) fn bare_number(text: &str) -> &str {
    text.strip_suffix(".0")
        .unwrap_or(text)
        .trim_start_matches('0')
}

/// A digest of all that was read of a row.
pub(super) fn digest_of_reading(entry: &Entry<'_>) -> u64 {
    let mut digest = DefaultHasher::new();
    (
        entry.start.service_day(),
        entry.start.instant() + entry.start.offset.unwrap_or_default(),
    )
        .hash(&mut digest);
    (
        entry.size,
        entry.status,
        entry.source,
        entry.is_void,
        entry.seated_after,
        entry.stay,
    )
        .hash(&mut digest);
    entry.spend.map(f64::to_bits).hash(&mut digest);
    for field in [
        Field::Id,
        Field::Check,
        Field::Tables,
        Field::Section,
        Field::Site,
        Field::Name,
        Field::Note,
    ] {
        hash_value(entry.text(field), &mut digest);
    }
    digest.finish()
}

/// Hashes a cell so that saving it again, as a spreadsheet would, changes nothing.
fn hash_value(cell: &str, digest: &mut DefaultHasher) {
    let is_numeral = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',');
    if !cell.is_empty() && cell.chars().all(is_numeral) {
        let digits = if cell.contains(['.', ',']) {
            cell.trim_end_matches('0')
        } else {
            cell
        };
        plain(digits).trim_start_matches('0').hash(digest);
    } else if let Some(flag) = yes_or_no(cell).filter(|_| cell.len() > 2) {
        flag.hash(digest);
    } else {
        plain(cell).hash(digest);
    }
}

/// The servers and the unread columns that help to tell two rows apart: those that every sheet has, and that keep their values from one
/// export to the next.
pub(super) struct Witnesses {
    /// For each sheet, in one order of headers.
    positions: Vec<Vec<usize>>,
}

impl Witnesses {
    pub(super) fn of(sheets: &[Columns<'_>]) -> Self {
        let mut positions = vec![Vec::new(); sheets.len()];
        let unread = sheets[0].unread().map(|(_, column)| column);
        for candidate in unread.chain(sheets[0].get(Field::Server)) {
            let reliable_position = |columns: &Columns<'_>| {
                columns
                    .find(&candidate.header.text)
                    .filter(|&position| is_reliable(columns, position))
            };
            if let Some(found) = sheets
                .iter()
                .map(reliable_position)
                .collect::<Option<Vec<usize>>>()
            {
                for (positions, position) in positions.iter_mut().zip(found) {
                    positions.push(position);
                }
            }
        }
        Self { positions }
    }

    /// A digest of the whole row.
    pub(super) fn digest(&self, entry: &Entry<'_>) -> u64 {
        let mut digest = DefaultHasher::new();
        digest_of_reading(entry).hash(&mut digest);
        for &position in &self.positions[entry.place.origin] {
            hash_value(entry.row.cell(position), &mut digest);
        }
        digest.finish()
    }
}

/// Times are spelled anew by each program, and row numbers start again in each export.
fn is_reliable(columns: &Columns<'_>, position: usize) -> bool {
    let sample = &columns.all[position].sample;
    !holds_row_numbers(columns, position)
        && !sample.has_spoiled_ids()
        && !sample.cells().any(Stamp::is_spelled_out)
        && !sample.has_dates()
}

/// Whether the first rows count up from 0 or 1.
fn holds_row_numbers(columns: &Columns<'_>, position: usize) -> bool {
    let first_rows = columns.sheet.body().take(3);
    let mut numbers = first_rows.map(|row| row.cell(position).parse::<usize>());
    let Some(Ok(first @ (0 | 1))) = numbers.next() else {
        return false;
    };
    numbers
        .zip(first + 1..)
        .all(|(number, next)| number == Ok(next))
}
