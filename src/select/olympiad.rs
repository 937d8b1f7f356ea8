//! National teams, by the rules of Eolymp's "Who made it through?".

use serde::Serialize;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Participant {
    pub(crate) id: u64,
    pub(crate) is_female: bool,
    pub(crate) grade: u64,
    pub(crate) age: u64,
    pub(crate) score: u64,
}

/// Who may enter an olympiad, and how many.
pub(crate) struct Olympiad {
    pub(crate) name: &'static str,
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

pub(crate) const OLYMPIADS: [Olympiad; 7] = [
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

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Team {
    pub(crate) olympiad: &'static str,
    pub(crate) ids: Vec<u64>,
}

/// The result of [`olympiad`](crate::olympiad): a team for each olympiad asked for.
#[derive(Clone, Debug)]
pub struct Teams(pub(crate) Vec<Team>);

impl Olympiad {
    /// The eligible with the highest scores. A tie across the cut is an error, since no rule breaks it.
    pub(crate) fn select(&self, participants: &[Participant]) -> Result<Team, String> {
        let admits = |one: &&Participant| {
            (one.is_female || !self.only_female)
                && one.age <= self.highest_age
                && one.grade <= self.highest_grade
        };
        let mut eligible: Vec<&Participant> = participants.iter().filter(admits).collect();
        eligible.sort_by_key(|one| (std::cmp::Reverse(one.score), one.id));
        if let Some([last, _]) = eligible
            .get(self.places - 1..=self.places)
            .filter(|pair| pair[0].score == pair[1].score)
        {
            let tied: Vec<String> = eligible
                .iter()
                .filter(|one| one.score == last.score)
                .take(20)
                .map(|one| format!("{:07}", one.id))
                .collect();
            return Err(format!(
                "the last place for {} is tied at {} between {}",
                self.name,
                last.score,
                tied.join(", ")
            ));
        }
        let mut ids: Vec<u64> = eligible
            .iter()
            .take(self.places)
            .map(|one| one.id)
            .collect();
        ids.sort_unstable();
        Ok(Team {
            olympiad: self.name,
            ids,
        })
    }
}
