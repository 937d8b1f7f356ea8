//! What a job is about, as text that can be compared and sent elsewhere.

use serde::{Deserialize, Serialize};

use super::plan::Plan;

/// All of a job but its runs. Tallies of the same subject can be added up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Subject {
    pub(super) version: String,
    pub(super) seed: u64,
    pub(super) by_time: bool,
    pub(super) plans: Vec<WrittenPlan>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WrittenPlan {
    pub(super) scenario_toml: String,
    pub(super) roster_json: String,
}

impl WrittenPlan {
    pub(super) fn of(plan: &Plan) -> Self {
        Self {
            scenario_toml: plan.scenario.to_toml(),
            roster_json: serde_json::to_string(&plan.roster).expect("plain data always serialises"),
        }
    }
}
