//! What became of a row's party, and how it came: from its status, its flags and its times.

use rustc_hash::FxHashMap;

use crate::error::{Fault, Faults, Remedy, Result, Setting, quote};
use crate::guests::SourceKind;
use crate::history::{Field, Status};
use crate::read::container::Row;
use crate::read::export::columns::{Columns, Concept};
use crate::read::export::doubts::unreadable;
use crate::read::export::hints::Hints;
use crate::read::export::meanings;
use crate::read::export::vendors::Vendor;
use crate::read::values::{Stamp, plain, yes_or_no};

/// What one word of the status column says.
#[derive(Clone, Copy)]
pub(super) struct StatusWord {
    pub(super) status: Status,
    is_walk_in: bool,
    /// Whether it means a booking in some systems and none in others.
    pub(super) is_doubtful: bool,
    /// Whether it is "Left", which says nothing of whether the party sat first.
    pub(super) is_departure: bool,
}

impl StatusWord {
    fn of(status: Status) -> Self {
        Self {
            status,
            is_walk_in: false,
            is_doubtful: false,
            is_departure: false,
        }
    }
}

/// What a column of flags says of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Absent,
    No,
    /// A date or a time, where an empty cell is no.
    Timed,
    Yes,
}

pub(super) struct Fates<'c> {
    columns: &'c Columns<'c>,
    statuses: FxHashMap<&'c str, StatusWord>,
    /// The source of a party whose row does not say.
    usual_source: Option<SourceKind>,
}

impl<'c> Fates<'c> {
    /// `rows` are those that may be parties. Each of their statuses must be known.
    pub(super) fn new(
        columns: &'c Columns<'c>,
        rows: impl Iterator<Item = Row<'c>>,
        hints: &Hints,
    ) -> Result<Self> {
        let mut statuses = FxHashMap::default();
        let mut faults = Faults::new(&columns.sheet.origin.file);
        for row in rows {
            let cell = columns.cell(row, Field::Status);
            if cell.is_empty() || statuses.contains_key(cell) {
                continue;
            }
            let word = status_word(cell, columns, hints).unwrap_or_else(|| {
                faults.push(unknown_status(columns, row));
                StatusWord::of(Status::Live)
            });
            statuses.insert(cell, word);
        }
        faults.finish()?;
        Ok(Self {
            columns,
            statuses,
            usual_source: hints.source.or_else(|| implied_source(columns)),
        })
    }

    pub(super) fn word(&self, row: Row<'_>) -> Option<StatusWord> {
        self.statuses
            .get(self.columns.cell(row, Field::Status))
            .copied()
    }

    /// `has_sat` says that the row has a time of seating or leaving.
    pub(super) fn status(&self, row: Row<'_>, has_sat: bool) -> Result<Status, String> {
        let said = self.word(row).map_or(Status::Live, |word| word.status);
        // A booking that was cancelled and then restored keeps the time of its cancellation.
        let was_restored = has_sat && said == Status::Live && self.word(row).is_some();
        let holds = |mark: Mark| mark == Mark::Yes || (mark == Mark::Timed && !was_restored);
        let no_show = self.mark(row, Field::NoShow)?;
        let cancelled = self.mark(row, Field::Cancelled)?;
        // "Did not show up" is true of the cancelled too.
        let is_only_absent = self.columns.speaks_of(Field::NoShow, &[Concept::Showed])
            && (said != Status::Live || holds(cancelled));
        Ok(match said {
            Status::Live | Status::Cancelled if holds(no_show) && !is_only_absent => Status::NoShow,
            Status::Live if holds(cancelled) => Status::Cancelled,
            said => said,
        })
    }

    pub(super) fn source(&self, row: Row<'_>) -> Result<Option<SourceKind>, String> {
        let cell = self.columns.cell(row, Field::Source);
        let flag = self.mark(row, Field::WalkIn)?;
        let is_walk_in = flag == Mark::Yes
            || self.word(row).is_some_and(|word| word.is_walk_in)
            || (!cell.is_empty() && meanings::is_walk_in(cell));
        Ok(if is_walk_in {
            Some(SourceKind::WalkIn)
        } else if flag == Mark::No || !cell.is_empty() {
            Some(SourceKind::Booked)
        } else {
            self.usual_source
        })
    }

    /// The strongest that any of the field's columns says.
    pub(super) fn mark(&self, row: Row<'_>, field: Field) -> Result<Mark, String> {
        let mut strongest = Mark::Absent;
        for &position in self.columns.positions(field) {
            let header = &self.columns.all[position].header;
            let is_opposite = match field {
                Field::NoShow => {
                    !header.has(Concept::NoShow)
                        && header.has_any(&[Concept::Showed, Concept::Arrival, Concept::Seated])
                }
                Field::WalkIn => !header.has(Concept::WalkIn) && header.speaks_of_reservations(),
                Field::Cancelled => !header.has(Concept::Cancelled) && header.has(Concept::Active),
                _ => false,
            };
            let mark = match (read_mark(row.cell(position), field), is_opposite) {
                (None, _) => {
                    return Err(unreadable(
                        &format!("yes or no under {}", quote(&header.text)),
                        row.cell(position),
                    ));
                }
                (Some(Mark::No), true) => Mark::Yes,
                (Some(Mark::Yes | Mark::Timed), true) => Mark::No,
                // Where only walk-ins are ticked, the others booked.
                (Some(Mark::Absent), false)
                    if field == Field::WalkIn && !self.columns.all[position].sample.is_empty() =>
                {
                    Mark::No
                }
                (Some(mark), _) => mark,
            };
            strongest = strongest.max(mark);
        }
        Ok(strongest)
    }
}

fn unknown_status(columns: &Columns<'_>, row: Row<'_>) -> Fault {
    let cell = columns.cell(row, Field::Status);
    let mut remedy = Remedy::new("say what it means", Setting::Status);
    for status in Status::ALL {
        remedy = remedy.value(format!("{cell}={}", status.name()));
    }
    let fault = columns
        .sheet
        .fault(format!("unknown status {}", quote(cell)));
    fault.on_line(row.line).remedy(remedy)
}

fn read_mark(cell: &str, field: Field) -> Option<Mark> {
    let of = |is_set: bool| if is_set { Mark::Yes } else { Mark::No };
    if cell.is_empty() {
        return Some(Mark::Absent);
    }
    if let Some(is_set) = yes_or_no(cell) {
        return Some(of(is_set));
    }
    if let Some(stamp) = Stamp::parse(cell) {
        // Unix time 0, in whichever zone.
        let is_epoch = cell
            .split(|c: char| !c.is_ascii_digit())
            .any(|run| matches!(run, "1969" | "1970"));
        return Some(if stamp.is_void() || is_epoch {
            Mark::No
        } else {
            Mark::Timed
        });
    }
    match field {
        Field::WalkIn => meanings::is_walk_in(cell)
            .then_some(Mark::Yes)
            .or(meanings::is_booked(cell).then_some(Mark::No)),
        Field::NoShow => meanings::status(cell).map(|status| of(status == Status::NoShow)),
        _ => meanings::status(cell).map(|status| of(status == Status::Cancelled)),
    }
}

fn status_word(cell: &str, columns: &Columns<'_>, hints: &Hints) -> Option<StatusWord> {
    let lower = cell.to_lowercase();
    let word = plain(cell);
    let meaning = |status| StatusWord {
        is_walk_in: meanings::is_walk_in(cell) && word != "waitlist",
        ..StatusWord::of(status)
    };
    let given = hints
        .statuses
        .iter()
        .rfind(|(given, _)| *given == lower || (!word.is_empty() && plain(given) == word));
    if let Some(&(_, status)) = given {
        return Some(meaning(status));
    }
    Some(match word.as_str() {
        "unconfirmed" if Vendor::of(columns) == Some(Vendor::ResDiary) => {
            meaning(Status::Cancelled)
        }
        "unconfirmed" => StatusWord {
            is_doubtful: true,
            ..meaning(Status::Live)
        },
        "left" | "departed" => StatusWord {
            is_departure: true,
            ..meaning(Status::Live)
        },
        _ => meaning(meanings::status(cell)?),
    })
}

/// Headers that speak of reservations mean booked, and those of a queue mean walk-ins.
fn implied_source(columns: &Columns<'_>) -> Option<SourceKind> {
    if columns.is_till {
        None
    } else if columns.speak_of_reservations() && !columns.is_queue() {
        Some(SourceKind::Booked)
    } else {
        columns.is_queue().then_some(SourceKind::WalkIn)
    }
}
