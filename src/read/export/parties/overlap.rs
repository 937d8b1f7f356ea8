//! Files that overlap: a row that another file also has counts once.

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::Verdicts;
use super::likeness::{OrderKey, Witnesses, bare_number, digest_of_reading};
use crate::history::{Field, Reason};
use crate::read::export::doubts::{Doubt, Doubts};
use crate::read::export::rows::Entry;
use crate::time::Millis;

/// The sheets of a workbook are one file.
pub(super) struct Files {
    /// By origin: the position of its file.
    pub(super) of_origin: Vec<usize>,
}

impl Files {
    fn of(&self, entry: &Entry<'_>) -> usize {
        self.of_origin[entry.place.origin]
    }

    /// By file.
    fn recency(&self, entries: &[Entry<'_>]) -> Vec<Recency> {
        let mut recency: Vec<Recency> = (0..self.of_origin.len())
            .map(|file| Recency {
                last_day: None,
                file,
            })
            .collect();
        for entry in entries {
            let own = &mut recency[self.of(entry)];
            own.last_day = own.last_day.max(entry.start.service_day());
        }
        recency
    }
}

/// The file that was exported last has the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Recency {
    last_day: Option<Date>,
    file: usize,
}

pub(super) fn drop_repeats(
    entries: &[Entry<'_>],
    files: &Files,
    witnesses: &Witnesses,
    verdicts: &mut Verdicts,
    doubts: &mut Doubts,
) {
    let digests: Vec<u64> = entries
        .iter()
        .map(|entry| witnesses.digest(entry))
        .collect();
    drop_outdated(entries, files, &digests, verdicts, doubts);
    drop_copies(entries, files, &digests, verdicts);
    doubt_near_copies(entries, verdicts, doubts);
}

/// An order may change between two exports, as when it is paid or cancelled. The newer file is right.
fn drop_outdated(
    entries: &[Entry<'_>],
    files: &Files,
    digests: &[u64],
    verdicts: &mut Verdicts,
    doubts: &mut Doubts,
) {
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
    let recency = files.recency(entries);
    for rows in versions.into_values().filter(|rows| rows.len() > 1) {
        let recency_of = |position: &usize| recency[files.of(&entries[*position])];
        let newest = rows.iter().map(recency_of).max();
        let (current, older): (Vec<usize>, Vec<usize>) = rows
            .iter()
            .partition(|position| Some(recency_of(position)) == newest);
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
                doubts.note(Doubt::DiffersBetweenFiles, entries[position].place);
            }
            verdicts[position] = Some(Reason::InAnotherFile(entries[current[0]].place));
        }
    }
}

/// Like rows of one file are separate parties, so of each sort as many stay as the file that has the most.
fn drop_copies(entries: &[Entry<'_>], files: &Files, digests: &[u64], verdicts: &mut Verdicts) {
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
        let file = files.of(entry);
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
fn doubt_near_copies(entries: &[Entry<'_>], verdicts: &Verdicts, doubts: &mut Doubts) {
    let mut first_origins = FxHashMap::default();
    for (entry, verdict) in entries.iter().zip(verdicts) {
        if verdict.is_some() || OrderKey::of(entry).is_some() || entry.start.date.is_none() {
            continue;
        }
        let party = (entry.start.instant(), entry.size, entry.text(Field::Site));
        let first_origin = *first_origins.entry(party).or_insert(entry.place.origin);
        if first_origin != entry.place.origin {
            doubts.note(Doubt::LikeAnotherFile, entry.place);
        }
    }
}
