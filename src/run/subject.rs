//! What a job is about, as text that can be compared and sent elsewhere.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::error::Error;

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
    /// The shift that was picked from that week, if one was.
    pub(super) shift: Option<String>,
    pub(super) roster_json: String,
    /// If so, the TOML leaves the policy out, and does not stand for the scenario.
    pub(super) has_custom_policy: bool,
}

impl WrittenPlan {
    pub(super) fn of(plan: &Plan) -> Self {
        Self {
            scenario_toml: plan.scenario.to_toml(),
            shift: plan.scenario.as_shift().map(|shift| shift.name.clone()),
            roster_json: serde_json::to_string(&plan.first().roster)
                .expect("plain data always serialises"),
            has_custom_policy: plan.scenario.has_custom_policy(),
        }
    }
}

pub(super) fn policy_cannot_travel() -> Error {
    Error::new(
        "a custom policy is code, which cannot be sent to another machine; \
         run this study without a cluster",
    )
}
