//! The built-in rules for who sits next, which a scenario names as its `queue`.
//!
//! The auditor and the naive simulator keep their own version of each, and their tests fail until they have one.

use crate::time::Millis;

/// How a scenario names a rule and sets it up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queue {
    pub(crate) word: &'static str,
    /// Its own keys under `[seating]`, each with its default.
    pub(crate) durations: &'static [(&'static str, Millis)],
    /// From the values of those keys, in their order.
    pub(crate) build: fn(&[Millis]) -> QueueRule,
}

/// The first is the default.
pub(crate) const QUEUES: &[Queue] = &[
    Queue {
        word: "first-fit",
        durations: &[],
        build: |_| QueueRule::FirstFit,
    },
    Queue {
        word: "first-come",
        durations: &[],
        build: |_| QueueRule::FirstCome,
    },
    Queue {
        word: "largest-first",
        durations: &[],
        build: |_| QueueRule::LargestFirst,
    },
    Queue {
        word: "blended",
        durations: &[("blend_after", Millis::minutes(15))],
        build: |durations| QueueRule::Blended {
            after: durations[0],
        },
    },
];

/// An order in which the host goes down the waitlist. Holds are given out in that order too.
///
/// Of walk-ins with one size and wish, only the earliest is looked at, so no rule may prefer a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QueueRule {
    FirstFit,
    /// A party that cannot sit keeps those behind it off every table that it could use.
    FirstCome,
    LargestFirst,
    Blended {
        after: Millis,
    },
}

impl QueueRule {
    /// A party with a lower rank goes first, and the earlier on a tie. Booked parties go ahead of all walk-ins.
    #[inline]
    pub(crate) fn rank(self, size: u16, waited: Millis) -> i32 {
        match self {
            Self::FirstFit | Self::FirstCome => 0,
            Self::Blended { after } if waited >= after => -i32::from(u16::MAX),
            Self::LargestFirst | Self::Blended { .. } => -i32::from(size),
        }
    }

    /// As a sentence for a report.
    pub(crate) fn describe(self) -> String {
        self.sentence("The host seats")
    }

    /// As an instruction to the host.
    pub(crate) fn instruct(self) -> String {
        self.sentence("Seat")
    }

    fn sentence(self, seats: &str) -> String {
        match self {
            Self::FirstFit => format!("{seats} the earliest waiting party that fits."),
            Self::FirstCome => "No party takes a table that an earlier one could use.".to_owned(),
            Self::LargestFirst => format!("{seats} the largest waiting party that fits."),
            Self::Blended { after } => format!(
                "{seats} the largest waiting party that fits, but first any that has waited {after} min."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Input, Options, Scenario, simulate_guests};

    const ONE_TABLE: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = "1-4", stay = 30 }]
tables = [{ ids = [1], seats = 4 }]
seating = { queue = "blended" }
"#;

    /// When each sits down. At minute 30 the single has waited 20 minutes, the pair 18 and the four 10.
    fn seated(settings: &[&str]) -> Vec<f64> {
        let scenario = Scenario::from_toml("one table", ONE_TABLE)
            .unwrap()
            .with(settings)
            .unwrap();
        let guests =
            Input::read("guests", "time,size\n0,2\n10,1\n12,2\n20,4\n".as_bytes()).unwrap();
        let result = simulate_guests(&scenario, &guests, &Options::default().runs(1)).unwrap();
        result
            .records()
            .map(|record| record.unwrap().seated.unwrap())
            .collect()
    }

    #[test]
    fn those_who_have_waited_long_go_first_by_arrival() {
        assert_eq!(seated(&[]), [0.0, 30.0, 60.0, 90.0]);
    }

    #[test]
    fn a_wait_of_just_blend_after_is_long() {
        assert_eq!(seated(&["seating.blend_after=20"]), [0.0, 30.0, 60.0, 90.0]);
        assert_eq!(seated(&["seating.blend_after=21"]), [0.0, 60.0, 90.0, 30.0]);
    }

    #[test]
    fn until_then_the_larger_party_goes_first() {
        assert_eq!(
            seated(&["seating.blend_after=600"]),
            [0.0, 90.0, 60.0, 30.0]
        );
    }
}
