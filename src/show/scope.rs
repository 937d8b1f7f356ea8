//! What was tested and what was not, in words.

use serde::Serialize;

use super::words::{counted, faulty_rows, listed};
use crate::study::{Scope, Tested, Untested};

/// The keys `tested` and `not_tested` of a JSON document.
#[derive(Serialize)]
pub(super) struct ScopeJson {
    tested: Vec<String>,
    not_tested: Vec<String>,
}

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
    pub(super) fn json(&self) -> ScopeJson {
        ScopeJson {
            tested: self.tested.iter().copied().map(tested).collect(),
            not_tested: self.untested.iter().copied().map(untested).collect(),
        }
    }

    /// For a result that makes no other claim of what was tested.
    pub(super) fn crew_left_out(&self) -> Option<String> {
        let gaps = self.untested.iter().copied();
        let crew = gaps.filter(|gap| matches!(gap, Untested::Kitchen | Untested::Servers));
        let crew: Vec<String> = crew.map(untested).collect();
        (!crew.is_empty()).then(|| format!("These figures leave out {}.", listed(&crew)))
    }

    pub(super) fn sentences(&self) -> [String; 2] {
        let ScopeJson { tested, not_tested } = self.json();
        [
            format!("The test looked at {}.", listed(&tested)),
            format!("It did not look at {}.", not_tested.join(", nor at ")),
        ]
    }
}
