//! What became of a row's party, and how it came: from its status, its flags and its times.

use rustc_hash::FxHashMap;

use crate::error::{Diagnostic, Diagnostics, Remedy, Result, Setting, quote};
use crate::guests::SourceKind;
use crate::read::container::Row;
use crate::read::export::columns::{Columns, Concept};
use crate::read::export::hints::Hints;
use crate::read::export::meanings::{self, Meaning};
use crate::read::export::oddities::unreadable;
use crate::read::export::vendors::Vendor;
use crate::read::model::{Field, Stage, Status};
use crate::read::values::{Stamp, plain, yes_or_no};

/// What one word of the status column says.
#[derive(Clone, Copy)]
pub(super) struct StatusWord {
    meaning: Meaning,
    is_walk_in: bool,
    /// Whether it means a booking in some systems and none in others.
    pub(super) is_doubtful: bool,
    /// Whether it is "Left", which says nothing of whether the party sat first.
    pub(super) is_departure: bool,
}

impl StatusWord {
    fn of(meaning: Meaning) -> Self {
        Self {
            meaning,
            is_walk_in: false,
            is_doubtful: false,
            is_departure: false,
        }
    }
}

/// What a column of flags says of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tick {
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
        let mut faults = Diagnostics::new(&columns.sheet.origin.file);
        for row in rows {
            for cell in status_cells(columns, row) {
                statuses.entry(cell).or_insert_with(|| {
                    status_word(cell, columns, hints).unwrap_or_else(|| {
                        faults.push(unknown_status(columns, row, cell));
                        StatusWord::of(Meaning::of(Status::Live))
                    })
                });
            }
        }
        faults.finish()?;
        Ok(Self {
            columns,
            statuses,
            usual_source: hints.source.or_else(|| implied_source(columns)),
        })
    }

    /// Of a row's statuses, the first that calls the party off, or else the one by which it has come furthest.
    pub(super) fn word(&self, row: Row<'_>) -> Option<StatusWord> {
        let words = || status_cells(self.columns, row).filter_map(|cell| self.statuses.get(cell));
        let absence = words().find(|word| word.meaning.status != Status::Live);
        let word = absence.or_else(|| words().max_by_key(|word| word.meaning.stage))?;
        Some(StatusWord {
            is_walk_in: words().any(|word| word.is_walk_in),
            ..*word
        })
    }

    pub(super) fn stage(&self, row: Row<'_>) -> Result<Option<Stage>, String> {
        let stage = self.word(row).and_then(|word| word.meaning.stage);
        let has_left_the_list =
            stage == Some(Stage::Waitlisted) && self.tick(row, Field::Cancelled)? >= Tick::Timed;
        let has_gone = stage == Some(Stage::Paid)
            && self.columns.has(Field::Seated)
            && self.columns.speaks_of(Field::Left, &[Concept::Left])
            && !self.columns.cell(row, Field::Left).is_empty();
        Ok(match stage {
            _ if has_gone => Some(Stage::Finished),
            _ if has_left_the_list => None,
            stage => stage,
        })
    }

    /// `has_sat` says that the row has a time of seating or leaving.
    pub(super) fn status(&self, row: Row<'_>, has_sat: bool) -> Result<Status, String> {
        let said = self
            .word(row)
            .map_or(Status::Live, |word| word.meaning.status);
        // A booking that was cancelled and then restored keeps the time of its cancellation.
        let was_restored = has_sat && said == Status::Live && self.word(row).is_some();
        let holds = |tick: Tick| tick == Tick::Yes || (tick == Tick::Timed && !was_restored);
        let no_show = self.tick(row, Field::NoShow)?;
        let cancelled = self.tick(row, Field::Cancelled)?;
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
        let flag = self.tick(row, Field::WalkIn)?;
        let is_walk_in = flag == Tick::Yes
            || self.word(row).is_some_and(|word| word.is_walk_in)
            || (!cell.is_empty() && meanings::is_walk_in(cell));
        Ok(if is_walk_in {
            Some(SourceKind::WalkIn)
        } else if flag == Tick::No || !cell.is_empty() {
            Some(SourceKind::Booked)
        } else {
            self.usual_source
        })
    }

    /// The strongest that any of the field's columns says.
    pub(super) fn tick(&self, row: Row<'_>, field: Field) -> Result<Tick, String> {
        let mut strongest = Tick::Absent;
        for &position in self.columns.positions(field) {
            let header = &self.columns.all[position].header;
            if header.is_of_notes() {
                if meanings::calls_off(row.cell(position)) {
                    strongest = Tick::Yes;
                }
                continue;
            }
            let is_opposite = match field {
                Field::NoShow => {
                    !header.has(Concept::NoShow)
                        && header.has_any(&[Concept::Showed, Concept::Arrival, Concept::Seated])
                }
                Field::WalkIn => !header.has(Concept::WalkIn) && header.speaks_of_reservations(),
                Field::Cancelled => !header.has(Concept::Cancelled) && header.has(Concept::Active),
                _ => false,
            };
            let tick = match (read_tick(row.cell(position), field), is_opposite) {
                (None, _) => {
                    return Err(unreadable(
                        &format!("yes or no under {}", quote(&header.text)),
                        row.cell(position),
                    ));
                }
                (Some(Tick::No), true) => Tick::Yes,
                (Some(Tick::Yes | Tick::Timed), true) => Tick::No,
                // Where only walk-ins are ticked, the others booked.
                (Some(Tick::Absent), false)
                    if field == Field::WalkIn && !self.columns.all[position].sample.is_empty() =>
                {
                    Tick::No
                }
                (Some(tick), _) => tick,
            };
            strongest = strongest.max(tick);
        }
        Ok(strongest)
    }
}

/// A further column may say that it has nothing to add.
fn status_cells<'r>(columns: &Columns<'_>, row: Row<'r>) -> impl Iterator<Item = &'r str> {
    let is_blank = |cell: &str| {
        let mut blanks = ["unknown", "none", "n/a", "-"].into_iter();
        blanks.any(|blank| cell.eq_ignore_ascii_case(blank))
    };
    let positions = columns.positions(Field::Status).iter().enumerate();
    positions.filter_map(move |(rank, &position)| {
        let cell = row.cell(position);
        let says_nothing = cell.is_empty() || (rank > 0 && is_blank(cell));
        (!says_nothing).then_some(cell)
    })
}

fn unknown_status(columns: &Columns<'_>, row: Row<'_>, cell: &str) -> Diagnostic {
    let mut remedy = Remedy::new("say what it means", Setting::Status);
    for (name, _) in Meaning::NAMED {
        remedy = remedy.value(format!("{cell}={name}"));
    }
    let problem = format!("unknown status {}", quote(cell));
    columns.sheet.fault_at(row.line, problem).remedy(remedy)
}

fn read_tick(cell: &str, field: Field) -> Option<Tick> {
    let of = |is_set: bool| if is_set { Tick::Yes } else { Tick::No };
    if cell.is_empty() {
        return Some(Tick::Absent);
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
            Tick::No
        } else {
            Tick::Timed
        });
    }
    match field {
        Field::WalkIn => meanings::is_walk_in(cell)
            .then_some(Tick::Yes)
            .or(meanings::is_booked(cell).then_some(Tick::No)),
        Field::NoShow => meanings::status(cell).map(|status| of(status == Status::NoShow)),
        _ => meanings::status(cell).map(|status| of(status == Status::Cancelled)),
    }
}

fn status_word(cell: &str, columns: &Columns<'_>, hints: &Hints) -> Option<StatusWord> {
    let lower = cell.to_lowercase();
    let word = plain(cell);
    let said = |meaning| StatusWord {
        is_walk_in: meanings::is_walk_in(cell) && word != "waitlist",
        ..StatusWord::of(meaning)
    };
    let known = meanings::meaning(cell);
    let given = hints
        .statuses
        .iter()
        .rfind(|(given, _)| *given == lower || (!word.is_empty() && plain(given) == word));
    if let Some(&(_, given)) = given {
        // That a known word is live takes nothing from what else it says.
        let is_just_live = given == Meaning::of(Status::Live);
        let fuller = known.filter(|known| is_just_live && known.status == Status::Live);
        return Some(said(fuller.unwrap_or(given)));
    }
    Some(match word.as_str() {
        "unconfirmed" | "locked" if Vendor::of(columns) == Some(Vendor::ResDiary) => {
            said(Meaning::of(Status::Cancelled))
        }
        // A till locks an order once it is paid.
        "locked" if columns.is_till => said(Meaning::at(Stage::Paid)),
        "open" if columns.is_till => said(Meaning::at(Stage::Seated)),
        "unconfirmed" => StatusWord {
            is_doubtful: true,
            ..said(known?)
        },
        "left" | "departed" => StatusWord {
            is_departure: true,
            ..said(known?)
        },
        _ => said(known?),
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
