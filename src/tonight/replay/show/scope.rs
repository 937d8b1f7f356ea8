//! What was tested and what was not, in words.

use crate::numerals::counted;
use crate::show::words::{faulty_rows, listed};
use crate::tonight::replay::scope::{Scope, Tested, Untested};

fn tested(rule: Tested) -> String {
    let words = match rule {
        Tested::Hours => "the hours",
        Tested::Sittings => "the sittings",
        Tested::LargestParties => "the largest party of each table",
        Tested::ClosedTables => "closed tables",
        Tested::Pacing => "pacing",
        Tested::Sizes => "table sizes",
        Tested::WalkInTables => "tables kept for walk-ins",
        Tested::Blocks => "blocks",
        Tested::Resets => "resets",
        Tested::Clashes => "clashes between planned stays",
        Tested::Choice => "the book's choice of time and tables",
    };
    words.to_owned()
}

fn untested(gap: Untested) -> String {
    match gap {
        Untested::FaultyRows(count) => faulty_rows(count),
        Untested::OtherDates => "clashes with the dates that were left out".to_owned(),
        Untested::Waits(count) => format!(
            "the booked times of {} that sat at another time, since the time of sitting down was checked",
            counted(count, "party")
        ),
        Untested::HoursAndPacing => "the hours and pacing".to_owned(),
        Untested::Sittings => "the sittings".to_owned(),
        Untested::Overbooking => {
            "overbooking, since every party was required to have a table".to_owned()
        }
        Untested::Kitchen => "the kitchen".to_owned(),
        Untested::Servers => "the servers".to_owned(),
        Untested::Chance => "late guests, longer stays and walk-ins yet to come".to_owned(),
    }
}

impl Scope {
    pub(crate) fn tested_in_words(&self) -> Vec<String> {
        self.tested.iter().copied().map(tested).collect()
    }

    pub(crate) fn untested_in_words(&self) -> Vec<String> {
        self.untested.iter().copied().map(untested).collect()
    }

    /// For a result that makes no other claim of what was tested.
    pub(super) fn crew_left_out(&self) -> Option<String> {
        let gaps = self.untested.iter().copied();
        let crew = gaps.filter(|gap| matches!(gap, Untested::Kitchen | Untested::Servers));
        let crew: Vec<String> = crew.map(untested).collect();
        (!crew.is_empty()).then(|| format!("These figures leave out {}.", listed(&crew)))
    }

    pub(crate) fn sentences(&self) -> [String; 2] {
        let tested = self.tested_in_words();
        let not_tested = self.untested_in_words();
        [
            format!("The test looked at {}.", listed(&tested)),
            format!("It did not look at {}.", not_tested.join(", nor at ")),
        ]
    }
}
