//! The names that a study's charts may have, which must be known before its work.

const OF_A_SERVICE: [&str; 7] = [
    "wait-by-time",
    "wait-distribution",
    "wait-by-size",
    "wait-by-source",
    "occupancy",
    "floor-plan",
    "timeline",
];
const OF_A_SHIFT: [&str; 3] = ["-wait-by-time", "-occupancy", "-timeline"];

/// The study whose charts a folder is claimed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChartSet {
    /// Those of [`simulate`](crate::simulate).
    Simulate,
    /// Those of [`replay`](crate::replay).
    Replay,
    /// Those of [`compare`](crate::compare).
    Compare,
    /// Those of [`sweep`](crate::sweep).
    Sweep,
    /// Those of [`optimize`](crate::optimize).
    Optimize,
    /// Those of [`fit`](crate::fit).
    Fit,
    /// Those of [`advise`](crate::advise).
    Advise,
    /// Those of [`tune`](crate::tune).
    Tune,
    /// Those of [`quote`](crate::quote).
    Quote,
    /// Those of [`reseat`](crate::reseat).
    Reseat,
}

impl ChartSet {
    /// `name` has no ending.
    pub(super) fn may_have(self, name: &str) -> bool {
        match self {
            Self::Simulate => {
                matches!(name, "wait-causes" | "shifts")
                    || Self::Replay.may_have(name)
                    || is_of_a_shift(name)
            }
            Self::Replay => OF_A_SERVICE.contains(&name),
            Self::Compare | Self::Tune => matches!(
                name,
                "differences" | "differences-by-size" | "differences-by-shift"
            ),
            Self::Sweep => matches!(name, "capacity" | "heat-map"),
            Self::Optimize => matches!(name, "finalists" | "differences-by-shift"),
            Self::Fit => matches!(name, "history-and-model" | "held-out"),
            Self::Advise => name == "actions" || Self::Fit.may_have(name),
            Self::Quote => name == "waits",
            Self::Reseat => name == "timeline",
        }
    }
}

/// Such as `shift-01-lunch-timeline`.
fn is_of_a_shift(name: &str) -> bool {
    name.strip_prefix("shift-").is_some_and(|rest| {
        rest.starts_with(|first: char| first.is_ascii_digit())
            && OF_A_SHIFT.iter().any(|chart| rest.ends_with(chart))
    })
}
