//! Files that overlap: a row that another file also has counts once.

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use super::likeness::{OrderKey, Witnesses, bare_number, digest_of_reading};
use super::{Verdicts, standing};
use crate::error::Result;
use crate::read::export::oddities::{Oddities, Oddity, keep_rows_apart};
use crate::read::export::rows::Entry;
use crate::read::export::spots::table_names;
use crate::read::model::{Field, Reason, Status};
use crate::stats::grown_to;
use crate::time::Millis;

/// The position of its file, which all sheets of a workbook share.
fn file_of(entry: &Entry<'_>) -> usize {
    entry.columns.sheet.input
}

/// By file.
fn last_days(entries: &[Entry<'_>]) -> Vec<Option<Date>> {
    let mut last_days = Vec::new();
    for entry in entries {
        let own = grown_to(&mut last_days, file_of(entry));
        *own = entry.start.service_day().max(*own);
    }
    last_days
}

/// Of two rows for one order, the one that was exported later has the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Recency {
    last_day_of_file: Option<Date>,
    is_called_off: bool,
    has_sat: bool,
    has_stay: bool,
    has_tables: bool,
}

impl Recency {
    fn of(entry: &Entry<'_>, last_day_of_file: Option<Date>) -> Self {
        Self {
            last_day_of_file,
            is_called_off: entry.is_void || entry.status != Status::Live,
            has_sat: entry.seated_after.is_some(),
            has_stay: entry.stay.is_some(),
            has_tables: !entry.text(Field::Tables).is_empty(),
        }
    }
}

pub(super) fn drop_repeats(
    entries: &[Entry<'_>],
    witnesses: &Witnesses,
    verdicts: &mut Verdicts,
    oddities: &mut Oddities,
) -> Result<()> {
    let digests: Vec<u64> = entries
        .iter()
        .map(|entry| witnesses.digest(entry))
        .collect();
    drop_outdated(entries, &digests, verdicts, oddities)?;
    drop_copies(entries, &digests, verdicts);
    refuse_near_copies(entries, verdicts)?;
    refuse_book_beside_till(entries, verdicts)
}

/// An order may change between two exports, as when it is paid or cancelled. The newer file is right.
fn drop_outdated(
    entries: &[Entry<'_>],
    digests: &[u64],
    verdicts: &mut Verdicts,
    oddities: &mut Oddities,
) -> Result<()> {
    let mut versions: FxHashMap<(OrderKey<'_>, &str, Option<Millis>), Vec<usize>> =
        FxHashMap::default();
    for (position, entry) in entries.iter().enumerate() {
        // Item lines are many to a check, and a file may end among them.
        let Some(order) = OrderKey::of(entry).filter(|_| !entry.columns.has_items) else {
            continue;
        };
        let check = bare_number(entry.text(Field::Check));
        let opening = (check.is_empty() && entry.columns.is_till).then(|| entry.start.instant());
        versions
            .entry((order, check, opening))
            .or_default()
            .push(position);
    }
    let last_days = last_days(entries);
    let file_at = |position: usize| file_of(&entries[position]);
    let recency = |position: usize| Recency::of(&entries[position], last_days[file_at(position)]);
    for rows in versions.into_values().filter(|rows| rows.len() > 1) {
        let newest = rows.iter().copied().max_by_key(|&row| recency(row));
        let newest = newest.unwrap_or(rows[0]);
        let (current, older): (Vec<usize>, Vec<usize>) = rows
            .iter()
            .partition(|&&row| file_at(row) == file_at(newest));
        for position in older {
            if current
                .iter()
                .any(|&other| digests[other] == digests[position])
            {
                continue;
            }
            let reading = digest_of_reading(&entries[position]);
            if !current
                .iter()
                .any(|&other| digest_of_reading(&entries[other]) == reading)
            {
                if recency(position) == recency(newest) {
                    require_same_visit(&entries[position], &entries[newest])?;
                }
                oddities.note(Oddity::DiffersBetweenFiles, entries[position].place);
            }
            verdicts[position] = Some(Reason::InAnotherFile(entries[current[0]].place));
        }
    }
    Ok(())
}

/// Where neither of two rows is known to be the newer, it must not matter which is taken.
fn require_same_visit<'a>(one: &Entry<'a>, other: &Entry<'a>) -> Result<()> {
    let visit = |row: &Entry<'a>| (row.start.instant(), row.size, table_names(row));
    if visit(one) == visit(other) || one.status != Status::Live {
        return Ok(());
    }
    let problem = format!(
        "{} has this party with another time, size or table, and nothing shows which file is the newer; \
         give only that one",
        other.whereabouts()
    );
    Err(one.fault(problem).into())
}

/// Like rows of one file are separate parties, so of each sort as many stay as the file that has the most.
fn drop_copies(entries: &[Entry<'_>], digests: &[u64], verdicts: &mut Verdicts) {
    struct Sort {
        kept: Vec<usize>,
        /// The file in hand, and how many such rows it has had so far.
        file: usize,
        seen: usize,
    }
    let mut sorts: FxHashMap<u64, Sort> = FxHashMap::default();
    for (position, entry) in entries.iter().enumerate() {
        if verdicts[position].is_some() {
            continue;
        }
        let file = file_of(entry);
        let sort = sorts.entry(digests[position]).or_insert(Sort {
            kept: Vec::new(),
            file,
            seen: 0,
        });
        if sort.file != file {
            sort.file = file;
            sort.seen = 0;
        }
        match sort.kept.get(sort.seen) {
            Some(&kept) => verdicts[position] = Some(Reason::InAnotherFile(entries[kept].place)),
            None => sort.kept.push(position),
        }
        sort.seen += 1;
    }
}

/// Without ids, a row that changed between two exports cannot be told from another party's.
fn refuse_near_copies(entries: &[Entry<'_>], verdicts: &Verdicts) -> Result<()> {
    let mut rooms = Rooms::of(entries);
    let mut firsts = FxHashMap::default();
    for (_, entry) in standing(entries, verdicts) {
        if entry.start.date.is_none() || entry.aside.is_some() || entry.columns.keeps_rows_apart() {
            continue;
        }
        let party = (entry.start.instant(), entry.size, entry.text(Field::Site));
        let first = *firsts.entry(party).or_insert(entry);
        let origins = [first.place.origin, entry.place.origin];
        if origins[0] != origins[1] && !are_two_parties(first, entry) && !rooms.differ(origins) {
            let problem = format!(
                "{} has a party of this date, time and size, and nothing says whether it is the same; \
                 give files that do not overlap",
                first.whereabouts()
            );
            return Err(entry.fault(problem).remedy(keep_rows_apart()).into());
        }
    }
    Ok(())
}

/// The tables that each origin names.
#[derive(Default)]
struct Rooms<'a> {
    tables: FxHashMap<usize, FxHashSet<&'a str>>,
    verdicts: FxHashMap<[usize; 2], bool>,
}

impl<'a> Rooms<'a> {
    fn of(entries: &[Entry<'a>]) -> Self {
        let mut rooms = Self::default();
        for entry in entries {
            let own = rooms.tables.entry(entry.place.origin).or_default();
            own.extend(entry.table_cells());
        }
        rooms
    }

    /// Whether each names several tables, and none of the other's.
    fn differ(&mut self, origins: [usize; 2]) -> bool {
        let [one, other] = origins.map(|origin| &self.tables[&origin]);
        let differ = || one.len().min(other.len()) > 1 && one.is_disjoint(other);
        *self.verdicts.entry(origins).or_insert_with(differ)
    }
}

fn are_two_parties(one: &Entry<'_>, other: &Entry<'_>) -> bool {
    let sections = [one, other].map(|row| row.text(Field::Section));
    let sources = one.source.zip(other.source);
    (OrderKey::of(one).is_some() && OrderKey::of(other).is_some())
        || (!sections.contains(&"") && !sections[0].eq_ignore_ascii_case(sections[1]))
        || sources.is_some_and(|(one, other)| one != other)
}

/// A party that booked is in the till as well, at a slightly different time and under another id.
fn refuse_book_beside_till(entries: &[Entry<'_>], verdicts: &Verdicts) -> Result<()> {
    let mut firsts = FxHashMap::default();
    for (_, entry) in standing(entries, verdicts) {
        let Some(day) = entry.start.service_day() else {
            continue;
        };
        let first: &Entry<'_> = firsts.entry(day).or_insert(entry);
        let is_till = entry.columns.is_till;
        if first.columns.is_till != is_till && file_of(entry) != file_of(first) {
            let (till, book) = if is_till {
                (entry, first)
            } else {
                (first, entry)
            };
            let problem = format!(
                "{} has the till's orders of this day too, so its parties would count twice; \
                 give the bookings or the orders",
                till.columns.sheet.origin.label()
            );
            return Err(book.fault(problem).into());
        }
    }
    Ok(())
}
