//! What may be wrong with single rows, counted so that each kind makes one note however many rows it has.
//!
//! An oddity is a guess that is right for every ordinary file, or that changes neither who counts nor when. Any other
//! guess is not made: the reading stops, and names the setting that decides.

use std::collections::BTreeMap;

use super::hints::UNSEATED;
use crate::error::{Remedy, Result, Setting, expected, quote};
use crate::guests::Place;
use crate::numerals::counted;
use crate::read::model::{Account, Field};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Oddity {
    /// The cell was dropped and its party kept.
    Unreadable(Field),
    OpenDecimalMark,
    LeftBeforeSeated,
    NeverClosed,
    DateFromAbove,
    FewerCells,
    Unconfirmed,
    TakenToGiveUp,
    DiffersBetweenFiles,
    IdOfTwoParties,
    StatusesDiffer,
    LinesAdded,
    MistypedCount,
    UnlikelyCount,
    NoMeridiem,
    TakenAsAfternoon,
}

struct Occurrences {
    count: usize,
    first: Place,
    /// The cell of the first, which is of a column that was read.
    cell: String,
}

#[derive(Default)]
pub(super) struct Oddities(BTreeMap<Oddity, Occurrences>);

impl Oddities {
    pub(super) fn note(&mut self, oddity: Oddity, place: Place) {
        self.note_cell(oddity, place, "");
    }

    pub(super) fn note_cell(&mut self, oddity: Oddity, place: Place, cell: &str) {
        let tally = self.0.entry(oddity).or_insert_with(|| Occurrences {
            count: 0,
            first: place,
            cell: cell.to_owned(),
        });
        tally.count += 1;
        if place < tally.first {
            tally.first = place;
            cell.clone_into(&mut tally.cell);
        }
    }

    /// To count the amounts under 1,000 and drop those above would make every average too low.
    pub(super) fn refuse_open_amounts(&self, account: &Account) -> Result<()> {
        let Some(tally) = self.0.get(&Oddity::OpenDecimalMark) else {
            return Ok(());
        };
        let problem = format!(
            "the amount {} could have thousands or decimals",
            quote(&tally.cell)
        );
        let fault = account.fault_at(tally.first, problem);
        Err(fault.remedy(give_decimal_mark()).into())
    }

    /// Adds a note for each kind, at its first row.
    pub(super) fn report(self, account: &mut Account) {
        for (oddity, tally) in self.0 {
            let mut message = oddity.describe(&quote(&tally.cell));
            if tally.count > 1 {
                message += &format!(" (and so on {})", counted(tally.count - 1, "more row"));
            }
            let mut fault = account.fault_at(tally.first, message);
            fault.remedies.extend(oddity.remedy(&tally.cell));
            account.warnings.push(fault.into_note());
        }
    }
}

/// What a cell of the size should hold.
pub(super) const A_SIZE: &str = "one party size, up to 1,000";

/// Complains of a cell that costs its row. A name or a phone number may have slipped into it from another column, so it
/// is quoted only if it looks like neither.
pub(super) fn unreadable(what: &str, cell: &str) -> String {
    const FEWEST_PHONE_DIGITS: usize = 9;
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    let is_phone = digits >= FEWEST_PHONE_DIGITS && !cell.contains(':');
    if !cell.is_empty() && (digits == 0 || is_phone || cell.contains('@')) {
        return format!(
            "expected {what}, found something else; check that the row's cells have not shifted"
        );
    }
    expected(what, cell)
}

/// The advice for an id that joins the rows of different parties.
pub(super) fn keep_rows_apart() -> Remedy {
    Remedy::new("make each row a party", Setting::Column).value("id=")
}

fn give_decimal_mark() -> Remedy {
    Remedy::new("give the decimal mark", Setting::Decimal)
        .value(",")
        .value(".")
}

impl Oddity {
    fn describe(self, cell: &str) -> String {
        let words = match self {
            Self::Unreadable(Field::Spend) => {
                return format!("{cell} is no amount, so the party counts without it");
            }
            Self::Unreadable(Field::Stay) => {
                return format!("{cell} is no length of stay, so the party counts without it");
            }
            Self::Unreadable(_) => {
                return format!("{cell} is no time, so the party counts without it");
            }
            Self::OpenDecimalMark => {
                return format!(
                    "the amount {cell} could have thousands or decimals, so the party counts without it"
                );
            }
            Self::Unconfirmed => {
                return format!("the status {cell} was taken for a booking that holds its table");
            }
            Self::LeftBeforeSeated => {
                "the party left before it sat down, so it counts without its stay"
            }
            Self::NeverClosed => {
                "a stay of over 6 hours was taken as never closed, so the party counts without it"
            }
            Self::DateFromAbove => "the date is missing, and was taken from the rows around it",
            Self::FewerCells => {
                "the row has fewer cells than the header, and the missing ones were taken to be the last"
            }
            Self::TakenToGiveUp => {
                "the party came and has no time of seating, so it was taken to have given up"
            }
            Self::DiffersBetweenFiles => {
                "another file has this order or booking with other values, and the newer was taken"
            }
            Self::IdOfTwoParties => {
                "this row was joined to the party of its id, though its time or table is far from it"
            }
            Self::StatusesDiffer => {
                "the rows of this booking have different statuses, and the last was taken"
            }
            Self::LinesAdded => {
                "the lines of this order have different amounts, which were added up"
            }
            Self::MistypedCount => {
                "the guest count fits neither its table nor its bill, so the party was set aside"
            }
            Self::UnlikelyCount => {
                "the party is far larger than the usual one, and counts as it stands"
            }
            Self::NoMeridiem => "the time has no am or pm, and was read as it stands",
            Self::TakenAsAfternoon => {
                "the time has no am or pm, and was taken to be the one that suits the service"
            }
        };
        words.to_owned()
    }

    fn remedy(self, cell: &str) -> Option<Remedy> {
        let remedy = match self {
            Self::OpenDecimalMark => give_decimal_mark(),
            Self::Unconfirmed => Remedy::new("if it holds none, say so", Setting::Status)
                .value(format!("{cell}=cancelled")),
            Self::TakenToGiveUp => Remedy::new("if such parties sat, say so", Setting::Status)
                .value(format!("{UNSEATED}=live")),
            Self::IdOfTwoParties => keep_rows_apart(),
            _ => return None,
        };
        Some(remedy)
    }
}
