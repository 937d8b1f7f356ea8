//! National teams, by the rules of Eolymp's "Who made it through?".

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use crate::error::{Diagnostics, Result};

/// How many tied participants a message lists.
const MOST_TIED: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Participant {
    pub(super) id: u64,
    pub(super) is_female: bool,
    pub(super) grade: u64,
    pub(super) age: u64,
    pub(super) score: u64,
}

/// Who may enter an olympiad, and how many.
#[derive(Clone, Copy, Debug)]
pub(super) struct Olympiad {
    pub(super) name: &'static str,
    places: usize,
    only_female: bool,
    highest_age: u64,
    highest_grade: u64,
}

const OPEN: Olympiad = Olympiad {
    name: "",
    places: 4,
    only_female: false,
    highest_age: u64::MAX,
    highest_grade: 11,
};

pub(super) const OLYMPIADS: [Olympiad; 7] = [
    Olympiad {
        name: "IOI",
        ..OPEN
    },
    Olympiad {
        name: "CEOI",
        ..OPEN
    },
    Olympiad {
        name: "EGOI",
        only_female: true,
        ..OPEN
    },
    Olympiad {
        name: "EJOI",
        highest_age: 15,
        ..OPEN
    },
    Olympiad {
        name: "BaltOI",
        places: 6,
        ..OPEN
    },
    Olympiad {
        name: "BalkOI",
        highest_grade: 10,
        ..OPEN
    },
    Olympiad {
        name: "JBOI",
        highest_grade: 9,
        ..OPEN
    },
];

/// The results of a national round, and the teams to pick from them.
#[derive(Clone, Debug)]
pub(super) struct Round {
    /// What messages call the input.
    pub(super) file: String,
    pub(super) participants: Vec<Participant>,
    pub(super) wanted: Vec<WantedTeam>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WantedTeam {
    pub(super) olympiad: Olympiad,
    /// The line that asks for it.
    pub(super) line: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Team {
    pub(super) olympiad: &'static str,
    pub(super) ids: Vec<u64>,
}

/// The result of [`olympiad`](crate::olympiad): a team for each olympiad asked for.
#[derive(Clone, Debug)]
pub struct Teams(pub(super) Vec<Team>);

pub(super) fn teams(round: &Round) -> Result<Teams> {
    let mut faults = Diagnostics::new(&round.file);
    // An olympiad may be asked for any number of times, and is worked out once.
    let mut selections = HashMap::new();
    let mut teams = Vec::new();
    for WantedTeam { olympiad, line } in &round.wanted {
        let selection = selections
            .entry(olympiad.name)
            .or_insert_with(|| olympiad.select(&round.participants));
        teams.extend(faults.check(*line, selection.clone()));
    }
    faults.finish()?;
    Ok(Teams(teams))
}

impl Olympiad {
    /// In any letter case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let mut all = OLYMPIADS.into_iter();
        all.find(|olympiad| olympiad.name.eq_ignore_ascii_case(name))
    }

    fn admits(&self, one: &Participant) -> bool {
        (one.is_female || !self.only_female)
            && one.age <= self.highest_age
            && one.grade <= self.highest_grade
    }

    /// The eligible with the highest scores. A tie across the cut is an error, since no rule breaks it.
    fn select(&self, participants: &[Participant]) -> Result<Team, String> {
        let mut eligible: Vec<_> = participants.iter().filter(|one| self.admits(one)).collect();
        eligible.sort_by_key(|one| (Reverse(one.score), one.id));
        let (chosen, others) = eligible.split_at(self.places.min(eligible.len()));
        if let (Some(last), Some(next)) = (chosen.last(), others.first())
            && last.score == next.score
        {
            let tied = eligible.iter().filter(|one| one.score == last.score);
            let ids: Vec<String> = tied
                .take(MOST_TIED)
                .map(|one| format!("{:07}", one.id))
                .collect();
            return Err(format!(
                "the last place for {} is tied at {} between {}",
                self.name,
                last.score,
                ids.join(", ")
            ));
        }
        let mut ids: Vec<u64> = chosen.iter().map(|one| one.id).collect();
        ids.sort_unstable();
        Ok(Team {
            olympiad: self.name,
            ids,
        })
    }
}
